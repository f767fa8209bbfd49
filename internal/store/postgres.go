package store

import (
	"cmp"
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

// How many connections a server's pools open at most. It has two more, for its
// session and for listening.
const (
	postgresWriters = 4
	postgresReaders = 8
)

const connectTimeout = 3 * time.Second

var postgresDialect = dialect{
	name:     "postgres",
	goose:    goose.DialectPostgres,
	jobs:     func(pool *sql.DB) riverdriver.Driver[*sql.Tx] { return riverdatabasesql.New(pool) },
	shared:   true,
	rowID:    "ctid",
	like:     "ILIKE",
	bind:     numberPlaceholders,
	takeTurn: func(tx *gorm.DB) error { return tx.Exec("SELECT pg_advisory_xact_lock(?, 0)", writerLock).Error },
}

// The kinds of advisory lock that have two keys. Those with one key are Store.Lock's.
const (
	writerLock = 0x5a4a0001 + iota
	serverLock
)

func (s *Store) connectPostgres(url string) error {
	s.dialect = &postgresDialect
	config, err := parsePostgresURL(url)
	if err != nil {
		return err
	}
	if s.peers, err = joinPeers(config, s.notices); err != nil {
		return err
	}
	s.notices, config = s.peers, s.peers.line.over(config)
	open := func(config *pgx.ConnConfig, connections int, setUp string) (*gorm.DB, error) {
		return openPool(postgres.New(postgres.Config{Conn: sql.OpenDB(newConnector(config, setUp))}), connections)
	}
	// A server that freezes in the middle of a write is cut off before the others give up.
	const limits = "SET idle_in_transaction_session_timeout = '10s'; SET lock_timeout = '15s'"
	if s.writer, err = open(config, postgresWriters, limits); err != nil {
		return err
	}
	// A search is planned for its own values: the plan that suits a common intent
	// would read the whole log for a rare one. None runs long enough to repay compiling.
	config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	s.reader, err = open(config, postgresReaders, "SET jit = off")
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
