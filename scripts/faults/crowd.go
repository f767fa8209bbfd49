package main

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"sync"
	"time"
)

// crowd is many clients that each have a connection of their own, and send
// whatever bytes they are given.
type crowd struct {
	address  string
	outcomes tally
	ctx      context.Context
	cancel   context.CancelFunc
	members  sync.WaitGroup
}

func (l *lab) newCrowd(ctx context.Context) *crowd {
	c := &crowd{address: l.first().Address}
	c.ctx, c.cancel = context.WithCancel(ctx)
	return c
}

// disperse closes every connection.
func (c *crowd) disperse() {
	c.cancel()
	c.members.Wait()
}

// visit connects, and hangs up once use has returned or the crowd disperses.
func (c *crowd) visit(use func(net.Conn)) {
	conn, err := new(net.Dialer).DialContext(c.ctx, "tcp", c.address)
	if err != nil {
		c.note("not connected")
		return
	}
	defer conn.Close()
	defer context.AfterFunc(c.ctx, func() { _ = conn.Close() })()
	use(conn)
}

func (c *crowd) note(outcome string) {
	if c.ctx.Err() == nil {
		c.outcomes.add(outcome)
	}
}

const stalled = "stalled"

// stall has clients send their bytes, and then read nothing. With drip they go on
// sending a byte a second.
func (c *crowd) stall(clients int, bytes []byte, drip bool) {
	for range clients {
		c.members.Go(func() {
			c.visit(func(conn net.Conn) {
				_, err := conn.Write(bytes)
				for c.note(stalled); pause(c.ctx, time.Second) == nil && err == nil; {
					if drip {
						_, err = conn.Write([]byte("a"))
					}
				}
			})
		})
	}
}

// flood has clients repeat a request. One that is refused waits as it is told to.
func (c *crowd) flood(clients int, request []byte) {
	for range clients {
		c.members.Go(func() {
			for c.ctx.Err() == nil {
				c.visit(func(conn net.Conn) { c.repeat(conn, request) })
				_ = pause(c.ctx, time.Second)
			}
		})
	}
}

// repeat returns at the first request that is not served.
func (c *crowd) repeat(conn net.Conn, request []byte) {
	replies := bufio.NewReader(conn)
	for used := false; ; used = true {
		// A refusal comes while a large body is still on its way.
		c.members.Go(func() { _, _ = conn.Write(request) })
		response, err := http.ReadResponse(replies, nil)
		if err != nil {
			// HTTP lets a server close a connection between requests.
			if !used {
				c.note(cutOff)
			}
			return
		}
		outcome := outcomeOf(response)
		if _, err := io.Copy(io.Discard, response.Body); err != nil {
			outcome = cutOff
		}
		_ = response.Body.Close()
		if c.note(outcome); outcome != served || response.Close {
			return
		}
	}
}
