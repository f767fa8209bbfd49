package pgtest

import (
	"context"
	"errors"
	"net/url"
	"os"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5"

	"sahayak/internal/ident"
)

// T is the part of testing.TB that this package needs. Programs that are not
// tests can therefore import it.
type T interface {
	Helper()
	Cleanup(func())
	Skip(args ...any)
	Fatal(args ...any)
}

// own keeps the shared cluster from the garbage collector, which would close its leash.
var own *Cluster

var shared = sync.OnceValues(func() (_ string, err error) {
	if given := os.Getenv("SAHAYAK_TEST_POSTGRES"); given != "" {
		return given, nil
	}
	if own, err = NewCluster("fsync=off", "max_connections=300"); err != nil {
		return "", err
	}
	return own.URL, nil
})

// Shared returns the URL of the server that this process's tests share: the one
// in SAHAYAK_TEST_POSTGRES, or else a cluster started at first use.
func Shared(t T) string {
	t.Helper()
	server, err := shared()
	check(t, err)
	return server
}

// Private returns a cluster that the test may stop and start.
func Private(t T) *Cluster {
	t.Helper()
	cluster, err := NewCluster("fsync=off")
	check(t, err)
	t.Cleanup(func() { check(t, cluster.Close()) })
	return cluster
}

// Database returns the URL of an empty database that lasts as long as the test.
func Database(t T) string {
	t.Helper()
	return Copy(t, "postgres:///template0")
}

// Template returns the URL of an empty database on the shared server, to fill
// and then Copy. It is not dropped.
func Template() (string, error) { return create("template0") }

// Copy is Database, with the contents of one that nobody is connected to.
func Copy(t T, template string) string {
	t.Helper()
	server := Shared(t)
	database, err := create(nameIn(template))
	check(t, err)
	t.Cleanup(func() { check(t, Exec(server, "DROP DATABASE "+nameIn(database)+" WITH (FORCE)")) })
	return database
}

// Exec runs statements on a connection of their own.
func Exec(database, statements string) error {
	return connected(database, func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, statements)
		return err
	})
}

// Dump returns every value in every table, unescaped.
func Dump(t T, database string) string {
	t.Helper()
	var all strings.Builder
	check(t, connected(database, func(ctx context.Context, conn *pgx.Conn) error {
		rows, _ := conn.Query(ctx, "SELECT quote_ident(tablename) FROM pg_tables WHERE schemaname = current_schema()")
		tables, err := pgx.CollectRows(rows, pgx.RowTo[string])
		for _, table := range tables {
			_, copyErr := conn.PgConn().CopyTo(ctx, &all, "COPY "+table+" TO STDOUT (FORMAT binary)")
			err = errors.Join(err, copyErr)
		}
		return err
	}))
	return all.String()
}

func create(template string) (string, error) {
	server, err := shared()
	if err != nil {
		return "", err
	}
	database, err := url.Parse(server)
	if err != nil {
		return "", errors.New("SAHAYAK_TEST_POSTGRES is not a URL")
	}
	name := ident.Random("sahayak_test")
	database.Path = "/" + name
	return database.String(), Exec(server, "CREATE DATABASE "+name+" TEMPLATE "+template)
}

func nameIn(database string) string {
	withoutOptions, _, _ := strings.Cut(database, "?")
	return withoutOptions[strings.LastIndex(withoutOptions, "/")+1:]
}

func connected(database string, do func(context.Context, *pgx.Conn) error) error {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, database)
	if err != nil {
		return err
	}
	return errors.Join(do(ctx, conn), conn.Close(ctx))
}

// check skips a test for want of PostgreSQL, except in CI.
func check(t T, err error) {
	t.Helper()
	if errors.Is(err, ErrNotInstalled) && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
}
