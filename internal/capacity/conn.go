package capacity

import (
	"net"
	"slices"
	"sync/atomic"
)

// piece is how many bytes a client must send or read to count as making progress.
const piece = 32 << 10

// conn knows whether the server is waiting for the client, and since when.
type conn struct {
	net.Conn
	listener         *Listener
	reading, writing atomic.Bool
	// since is the tick of the last progress, and received what has come after it.
	since, received atomic.Int64
}

func (c *conn) Read(p []byte) (int, error) {
	// While a handler works, net/http reads into one byte to notice a hang-up.
	// Then it is the client that waits.
	if len(p) == 1 {
		return c.Conn.Read(p)
	}
	c.reading.Store(true)
	n, err := c.Conn.Read(p)
	c.reading.Store(false)
	if c.received.Add(int64(n)) >= piece {
		c.received.Store(0)
		c.progress()
	}
	return n, err
}

func (c *conn) Write(p []byte) (written int, _ error) {
	c.progress()
	c.writing.Store(true)
	defer c.writing.Store(false)
	for part := range slices.Chunk(p, piece) {
		n, err := c.Conn.Write(part)
		if written += n; err != nil {
			return written, err
		}
		c.progress()
	}
	return written, nil
}

func (c *conn) Close() error {
	c.listener.mu.Lock()
	delete(c.listener.open, c)
	c.listener.mu.Unlock()
	return c.Conn.Close()
}

// CloseWrite lets net/http deliver its answer to a request that it has not read whole.
func (c *conn) CloseWrite() error { return closeWrite(c.Conn) }

func closeWrite(c net.Conn) error {
	if tcp, ok := c.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return nil
}

func (c *conn) progress()     { c.since.Store(c.listener.clock.Load()) }
func (c *conn) waited() int64 { return c.listener.clock.Load() - c.since.Load() }

func (c *conn) shouldYield() bool {
	return (c.reading.Load() || c.writing.Load()) && c.waited() > ticksToYield
}
