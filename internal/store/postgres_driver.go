package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/stdlib"

	"sahayak/internal/fault"
)

// The types here wrap pgx's driver, beneath GORM, River and plain queries alike,
// so that any text can be stored and any outage is known for what it is.

var (
	errUnreachable = fault.New(fault.CodeUnavailable, "the database is not available right now: try again shortly")
	errUnfit       = fault.New(fault.CodeInvalid, "a name or value is too large for the database")
)

func unreachable(cause error) error { return fmt.Errorf("%w: %w", errUnreachable, cause) }

// explain marks the errors that users may be told of. The cause stays attached
// for the log.
func explain(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		switch refusal.Code[:2] {
		case "22", "54": // data exception, limit exceeded
			return fmt.Errorf("%w: %w", errUnfit, err)
		case "08", "25", "40", "53", "55", "57", "58": // connection, read-only, rollback, resources, lock wait, shutdown, I/O
			return unreachable(err)
		}
		return err
	}
	_, network := errors.AsType[net.Error](err)
	if network || errors.Is(err, driver.ErrBadConn) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, pgconn.ErrConnClosed) {
		return unreachable(err)
	}
	return err
}

type pgConnector struct{ driver.Connector }

// newConnector runs setUp on each new connection.
func newConnector(config *pgx.ConnConfig, setUp string) pgConnector {
	return pgConnector{stdlib.GetConnector(*config, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		conn.TypeMap().RegisterType(&pgtype.Type{Name: "timestamptz", OID: pgtype.TimestamptzOID, Codec: &pgtype.TimestamptzCodec{ScanLocation: time.UTC}})
		_, err := conn.Exec(ctx, setUp)
		return err
	}))}
}

func (c pgConnector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, unreachable(err)
	}
	return pgConn{conn.(*stdlib.Conn)}, nil
}

type pgConn struct{ *stdlib.Conn }

// CheckNamedValue binds a value as SQLite's driver would, by its underlying type.
// NUL and invalid UTF-8, which PostgreSQL refuses in text, become U+FFFD.
func (pgConn) CheckNamedValue(v *driver.NamedValue) error {
	if plain, err := driver.DefaultParameterConverter.ConvertValue(v.Value); err == nil {
		v.Value = plain
	}
	if text, ok := v.Value.(string); ok {
		v.Value = postgresText(text)
	}
	return nil
}

func postgresText(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
}

func (c pgConn) ExecContext(ctx context.Context, query string, values []driver.NamedValue) (driver.Result, error) {
	result, err := c.Conn.ExecContext(ctx, query, values)
	return result, explain(err)
}

func (c pgConn) QueryContext(ctx context.Context, query string, values []driver.NamedValue) (driver.Rows, error) {
	rows, err := c.Conn.QueryContext(ctx, query, values)
	if err != nil {
		return nil, explain(err)
	}
	return pgRows{rows.(*stdlib.Rows)}, nil
}

func (c pgConn) BeginTx(ctx context.Context, options driver.TxOptions) (driver.Tx, error) {
	tx, err := c.Conn.BeginTx(ctx, options)
	if err != nil && c.Conn.Conn().IsClosed() && ctx.Err() == nil {
		err = driver.ErrBadConn // nothing has been done, so the pool may try another
	}
	return pgTx{tx}, explain(err)
}

type pgRows struct{ *stdlib.Rows }

func (r pgRows) Next(into []driver.Value) error { return explain(r.Rows.Next(into)) }
func (r pgRows) Close() error                   { return explain(r.Rows.Close()) }

type pgTx struct{ driver.Tx }

func (t pgTx) Commit() error { return explain(t.Tx.Commit()) }
