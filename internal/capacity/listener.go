package capacity

import (
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// ticksToYield is how long a client must have kept the server waiting before
	// a newcomer may take its place, and ticksToRead how long it may leave a reply unread.
	ticksToYield = 2
	ticksToRead  = 30

	// maxRefusing is how many connections are told at once that there is no room.
	// Further ones wait in the kernel's backlog.
	maxRefusing = 256
	// farewell is how long a refused client gets to read its answer.
	farewell = time.Second
)

// Limits says how a Listener treats its clients.
type Limits struct {
	Connections int
	// Refusal is all that is sent on a connection for which there is no room.
	Refusal []byte
	// Tick is the unit of its clock: a second, but for tests.
	Tick time.Duration
}

// Listener serves net/http a bounded number of connections. When it is full, a
// newcomer takes the place of a client that is idle or stalled, or else is refused.
type Listener struct {
	net.Listener
	limits   Limits
	refusing chan struct{}
	// clock counts ticks, which are cheaper to read than the time.
	clock atomic.Int64
	stop  func()

	mu   sync.Mutex
	open map[*conn]struct{}
	// slow are the connections that would have yielded at the last tick.
	slow []*conn
}

// Listen puts limits on a listener.
func Listen(inner net.Listener, limits Limits) *Listener {
	stopped := make(chan struct{})
	l := &Listener{
		Listener: inner, limits: limits, refusing: make(chan struct{}, maxRefusing),
		stop: sync.OnceFunc(func() { close(stopped) }), open: map[*conn]struct{}{},
	}
	go func() {
		for tick := time.Tick(limits.Tick); ; {
			select {
			case <-tick:
				l.patrol()
			case <-stopped:
				return
			}
		}
	}()
	return l
}

// Accept returns the next connection for which there is room.
func (l *Listener) Accept() (net.Conn, error) {
	for {
		inner, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		if c := l.admit(inner); c != nil {
			return c, nil
		}
		l.refusing <- struct{}{}
		go l.refuse(inner)
	}
}

// Close stops listening. It leaves the connections open.
func (l *Listener) Close() error {
	l.stop()
	return l.Listener.Close()
}

func (l *Listener) admit(inner net.Conn) *conn {
	l.mu.Lock()
	defer l.mu.Unlock()
	for len(l.open) >= l.limits.Connections {
		if len(l.slow) == 0 {
			return nil
		}
		if l.slow[0].shouldYield() {
			l.drop(l.slow[0])
		}
		l.slow = l.slow[1:]
	}
	c := &conn{Conn: inner, listener: l}
	c.since.Store(l.clock.Load())
	l.open[c] = struct{}{}
	return c
}

func (l *Listener) refuse(c net.Conn) {
	defer func() { <-l.refusing }()
	defer c.Close()
	_ = c.SetDeadline(time.Now().Add(farewell))
	if _, err := c.Write(l.limits.Refusal); err == nil {
		// Closing with the request unread would reset the connection, answer and all.
		_ = closeWrite(c)
		_, _ = io.Copy(io.Discard, c)
	}
}

// patrol drops clients that have stopped reading, and notes which would yield.
func (l *Listener) patrol() {
	l.clock.Add(1)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.slow = nil
	for c := range l.open {
		if c.writing.Load() && c.waited() > ticksToRead {
			l.drop(c)
		} else if c.shouldYield() {
			l.slow = append(l.slow, c)
		}
	}
}

func (l *Listener) drop(c *conn) {
	delete(l.open, c)
	_ = c.Conn.Close()
}
