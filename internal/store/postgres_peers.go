package store

import (
	"context"
	"log/slog"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"sahayak/internal/ident"
	"sahayak/internal/live"
)

// noticePause merges a busy server's notices.
const noticePause = 20 * time.Millisecond

// peers is this server's place among those that share a database. As a live.Bus
// it carries notices to them all, by LISTEN and NOTIFY.
type peers struct {
	live.Bus // within this server
	line     line
	session  session
	// name marks this server's own notices.
	name string

	mu      sync.Mutex
	unsent  map[string]bool
	waiting chan struct{}

	stop    context.CancelFunc
	running sync.WaitGroup
}

func joinPeers(config *pgx.ConnConfig, local live.Bus) (*peers, error) {
	p := &peers{Bus: local, name: ident.Random("server"), unsent: map[string]bool{}, waiting: make(chan struct{}, 1)}
	p.session.config, p.session.number = p.line.over(config), rand.Int64N(ident.Servers)
	if err := p.session.use(checkClock); err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	p.stop = stop
	p.running.Go(func() { p.keepSending(ctx) })
	p.running.Go(func() { p.keepListening(ctx, config) })
	return p, nil
}

func checkClock(ctx context.Context, conn *pgx.Conn) error {
	var theirs time.Time
	err := conn.QueryRow(ctx, "SELECT clock_timestamp()").Scan(&theirs)
	if skew := time.Since(theirs); err == nil && skew.Abs() > time.Second {
		slog.Warn("this server's clock differs from the database's, so runs may be listed out of order", "by", skew.Round(time.Millisecond))
	}
	return err
}

// close sends the last notices.
func (p *peers) close() {
	p.stop()
	p.running.Wait()
	p.send()
	p.session.close()
}

// Publish implements live.Bus.
func (p *peers) Publish(topic live.Topic) {
	p.Bus.Publish(topic)
	p.mu.Lock()
	p.unsent[p.name+" "+string(topic)] = true
	p.mu.Unlock()
	select {
	case p.waiting <- struct{}{}:
	default:
	}
}

// keepSending also keeps the session alive, since it sends when there is nothing to say.
func (p *peers) keepSending(ctx context.Context) {
	for tick := time.Tick(time.Second); ; time.Sleep(noticePause) {
		select {
		case <-p.waiting:
		case <-tick:
		case <-ctx.Done():
			return
		}
		p.send()
	}
}

func (p *peers) send() {
	p.mu.Lock()
	notices := p.unsent
	p.unsent = map[string]bool{}
	p.mu.Unlock()
	err := p.session.use(func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, "SELECT pg_notify('sahayak', notice) FROM unnest($1::text[]) AS notice", slices.Collect(maps.Keys(notices)))
		return err
	})
	if err != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		maps.Copy(p.unsent, notices)
	}
}
