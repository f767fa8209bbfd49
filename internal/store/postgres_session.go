package store

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"sahayak/internal/ident"
)

// session is the connection by which PostgreSQL knows that this server lives. It
// holds the server's number and all its locks, which therefore end with it.
type session struct {
	config *pgx.ConnConfig

	mu     sync.Mutex
	conn   *pgx.Conn
	number int64
}

// use runs do on the connection. If that turns out to be lost, it tries a new one.
func (s *session) use(do func(context.Context, *pgx.Conn) error) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), silenceLimit)
	defer cancel()
	if s.conn != nil {
		if err = do(ctx, s.conn); err == nil || !s.conn.IsClosed() {
			return explain(err)
		}
	}
	if err = s.connect(ctx); err != nil {
		return unreachable(err)
	}
	return explain(do(ctx, s.conn))
}

// connect claims the number that the server had, or else the next that is free.
func (s *session) connect(ctx context.Context) error {
	conn, err := pgx.ConnectConfig(ctx, s.config)
	if err != nil {
		return err
	}
	// The session is used every second, so a silent one is a frozen or vanished server's.
	_, err = conn.Exec(ctx, "SET idle_session_timeout = '20s'")
	for tries, claimed := 0, false; err == nil; tries++ {
		if err = conn.QueryRow(ctx, "SELECT pg_try_advisory_lock($1, $2)", serverLock, s.number).Scan(&claimed); claimed {
			s.conn = conn
			ident.SetServer(s.number)
			return nil
		}
		if s.number = (s.number + 1) % ident.Servers; tries == ident.Servers {
			err = errors.New("too many servers are using the database")
		}
	}
	return errors.Join(err, conn.Close(ctx))
}

// lock asks again and again, since waiting in the database would hold up the
// server's other locks. Only one goroutine at a time may ask for a name.
func (s *session) lock(ctx context.Context, name string) (unlock func(), err error) {
	const longestPause = 25 * time.Millisecond
	digest := sha256.Sum256([]byte(name))
	key := int64(binary.BigEndian.Uint64(digest[:]))
	for pause := time.Millisecond; ; pause = min(2*pause, longestPause) {
		var taken bool
		err := s.use(func(ctx context.Context, conn *pgx.Conn) error {
			return conn.QueryRow(ctx, "SELECT pg_try_advisory_lock($1)", key).Scan(&taken)
		})
		if err != nil {
			return nil, err
		}
		if taken {
			return func() { s.unlock(key) }, nil
		}
		select {
		case <-time.After(pause/2 + rand.N(pause)):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (s *session) unlock(key int64) {
	// It cannot fail: either the lock is let go, or the connection is.
	_ = s.use(func(ctx context.Context, conn *pgx.Conn) error {
		if _, err := conn.Exec(ctx, "SELECT pg_advisory_unlock($1)", key); err != nil {
			return errors.Join(err, conn.Close(ctx))
		}
		return nil
	})
}

func (s *session) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.conn != nil {
		_ = s.conn.Close(context.Background())
	}
}
