package store

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"sahayak/internal/live"
)

const (
	// rollCallEvery is how soon a server notices that another, or the database, has gone.
	rollCallEvery  = 500 * time.Millisecond
	reconnectPause = 200 * time.Millisecond
)

// keepListening also watches over the line, so its own connection goes beside it.
func (p *peers) keepListening(ctx context.Context, config *pgx.ConnConfig) {
	for lost := false; ; lost = true {
		heard, err := p.listen(ctx, config, lost)
		if ctx.Err() != nil {
			return
		}
		if heard {
			slog.Warn("PostgreSQL is not available: requests get 503 until it is back", "error", err)
		}
		// After a restart the pools' connections are dead too, and each would fail a request.
		if !heard || errors.Is(err, context.DeadlineExceeded) {
			p.line.cut()
		}
		select {
		case <-time.After(reconnectPause):
		case <-ctx.Done():
			return
		}
	}
}

// listen passes notices on until its connection fails, and reports whether that
// ever worked. Notices are lost while nobody listens, and when a server dies
// between a commit and its notice. So it wakes every listener at the start, and
// whenever the roll of servers changes.
func (p *peers) listen(ctx context.Context, config *pgx.ConnConfig, lost bool) (heard bool, _ error) {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return false, err
	}
	defer conn.Close(ctx)
	for known := []int32(nil); ; heard = true {
		roll, err := callRoll(ctx, conn, !heard)
		if err != nil {
			return heard, err
		}
		if !heard {
			if p.line.mend(); lost {
				slog.Info("PostgreSQL is available again")
			}
		}
		if !heard || !slices.Equal(roll, known) {
			known = roll
			p.PublishAll()
		}
		p.relay(ctx, conn)
	}
}

// callRoll lists the sessions of the servers that use the database.
func callRoll(ctx context.Context, conn *pgx.Conn, first bool) (roll []int32, err error) {
	const query = `SELECT array_agg(pid ORDER BY pid) FROM pg_locks WHERE locktype = 'advisory' AND classid = $1 AND objsubid = 2
		AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`
	ctx, cancel := context.WithTimeout(ctx, silenceLimit)
	defer cancel()
	if first {
		if _, err := conn.Exec(ctx, "LISTEN sahayak"); err != nil {
			return nil, err
		}
	}
	err = conn.QueryRow(ctx, query, serverLock).Scan(&roll)
	return roll, err
}

// relay passes notices on until the next roll call, which will meet any error again.
func (p *peers) relay(ctx context.Context, conn *pgx.Conn) {
	ctx, cancel := context.WithTimeout(ctx, rollCallEvery)
	defer cancel()
	for {
		notice, err := conn.WaitForNotification(ctx)
		if err != nil {
			return
		}
		if sender, topic, _ := strings.Cut(notice.Payload, " "); sender != p.name {
			p.Bus.Publish(live.Topic(topic))
		}
	}
}
