package store

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
)

// silenceLimit is how long PostgreSQL may take over a trivial query before it
// counts as gone.
const silenceLimit = 5 * time.Second

var errSilent = errors.New("PostgreSQL has stopped answering")

// line carries a server's connections. A database that vanishes without closing
// them would keep requests waiting for many minutes; cutting the line fails them
// at once. The zero value is whole.
type line struct {
	mu      sync.Mutex
	isCut   bool
	sockets map[*socket]struct{}
}

type socket struct {
	net.Conn
	line *line
}

// over returns a config whose connections go over the line.
func (l *line) over(config *pgx.ConnConfig) *pgx.ConnConfig {
	dial := config.DialFunc
	config = config.Copy()
	config.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
		l.mu.Lock()
		isCut := l.isCut
		l.mu.Unlock()
		if isCut {
			return nil, errSilent
		}
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		s := &socket{conn, l}
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.sockets == nil {
			l.sockets = map[*socket]struct{}{}
		}
		l.sockets[s] = struct{}{}
		return s, nil
	}
	return config
}

// cut closes every connection, and refuses new ones until mend.
func (l *line) cut() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for s := range l.sockets {
		_ = s.Conn.Close()
	}
	l.isCut, l.sockets = true, nil
}

func (l *line) mend() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.isCut = false
}

func (s *socket) Close() error {
	s.line.mu.Lock()
	_, open := s.line.sockets[s]
	delete(s.line.sockets, s)
	s.line.mu.Unlock()
	if !open {
		return nil
	}
	return s.Conn.Close()
}
