package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"gorm.io/driver/postgres"
	"gorm.io/gorm"
)

// How many connections a server opens at most, for each purpose.
const (
	postgresWriters = 4
	postgresReaders = 8
	postgresHolders = 4
)

const connectTimeout = 3 * time.Second

var postgresDialect = dialect{
	name:   "postgres",
	goose:  goose.DialectPostgres,
	jobs:   func(pool *sql.DB) riverdriver.Driver[*sql.Tx] { return riverdatabasesql.New(pool) },
	shared: true,
	rowID:  "ctid",
	like:   "ILIKE",
	bind:   numberPlaceholders,
	takeTurn: func(tx *gorm.DB) error {
		// A server that freezes during its turn is cut off before the others give up.
		return tx.Exec(`SELECT set_config('idle_in_transaction_session_timeout', '10s', true),
			set_config('lock_timeout', '15s', true), pg_advisory_xact_lock(hashtext('sahayak'), 0)`).Error
	},
}

func (s *Store) connectPostgres(url string) error {
	s.dialect = &postgresDialect
	config, err := parsePostgresURL(url)
	if err != nil {
		return err
	}
	open := func(config *pgx.ConnConfig, connections int) (*gorm.DB, error) {
		return openPool(postgres.New(postgres.Config{Conn: sql.OpenDB(newConnector(config))}), connections)
	}
	if s.writer, err = open(config, postgresWriters); err != nil {
		return err
	}
	if s.holder, err = open(config, postgresHolders); err != nil {
		return err
	}
	// A search is planned for its own values: the plan that suits a common intent
	// would read the whole log for a rare one.
	config = config.Copy()
	config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	s.reader, err = open(config, postgresReaders)
	return err
}

// postgresURL refuses a password with a bare @, / or ?, since part of it would be
// taken for a host or a database and be quoted in errors.
var postgresURL = regexp.MustCompile(`^postgres(ql)?://([^@/?#]*@)?[^@]*$`)

func parsePostgresURL(url string) (*pgx.ConnConfig, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil || !postgresURL.MatchString(url) {
		// The parser's own error quotes the URL.
		return nil, errors.New("the database must be a URL such as postgres://user:password@host:5432/name?sslmode=require, " +
			"with signs in the password percent-encoded, valid options, and any certificate files readable")
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectTimeout)
	config.RuntimeParams["application_name"] = cmp.Or(config.RuntimeParams["application_name"], "sahayak")
	return config, nil
}

func numberPlaceholders(query string) string {
	parts := strings.Split(query, "?")
	for i := 1; i < len(parts); i++ {
		parts[i] = "$" + strconv.Itoa(i) + parts[i]
	}
	return strings.Join(parts, "")
}

// advisoryLock holds a lock by keeping a transaction open, which also works
// through a pooler.
func advisoryLock(ctx context.Context, db *gorm.DB, name string) (unlock func(), err error) {
	tx := db.WithContext(context.WithoutCancel(ctx)).Begin()
	if tx.Error != nil {
		return nil, tx.Error
	}
	if err := tx.WithContext(ctx).Exec("SELECT pg_advisory_xact_lock(hashtextextended(?, 0))", name).Error; err != nil {
		tx.Rollback()
		return nil, err
	}
	return func() { tx.Rollback() }, nil
}
