package api

import (
	"io"
	"strings"

	"github.com/gin-gonic/gin"

	"sahayak/internal/auth"
	"sahayak/internal/capacity"
	"sahayak/internal/fault"
)

const (
	// smallBody is a body that costs no more than its connection does.
	smallBody  = 4 << 10
	maxImports = 2
)

var errBusy = fault.New(fault.CodeUnavailable, "the server is busy: try again shortly")

// lane bounds the requests of one kind that are in flight, and their bodies' bytes.
type lane struct{ requests, bodies capacity.Pool }

// room has a lane for each kind of caller, so that none can crowd out the others.
type room struct {
	public, models, gate, staff lane
	turns, streams, imports     capacity.Pool
}

// newRoom sizes everything by the number of connections.
func newRoom(connections int64) *room {
	eighths := func(n int64) capacity.Pool { return capacity.Pool{Size: connections * n / 8} }
	kilobytesEach := func(n int64) capacity.Pool { return capacity.Pool{Size: connections * n << 10} }
	return &room{
		public:  lane{eighths(1), kilobytesEach(4)},
		models:  lane{eighths(4), kilobytesEach(16)},
		gate:    lane{eighths(2), kilobytesEach(8)},
		staff:   lane{eighths(2), kilobytesEach(8)},
		turns:   eighths(4),
		streams: eighths(6),
		imports: capacity.Pool{Size: maxImports},
	}
}

// enter takes what a request needs, until it leaves.
func (r *room) enter(c *gin.Context, scope auth.Scope) error {
	length, l := c.Request.ContentLength, &r.staff
	switch {
	case scope == public || scope == signingIn:
		// A slow body must hold no place here, since anyone can send one.
		if l = &r.public; length != 0 {
			return takeBody(c, &l.bodies)
		}
	case strings.HasSuffix(c.FullPath(), "/import"):
		return take(c, &r.imports, 1) // the file is read as it arrives
	case scope == auth.Models:
		l = &r.models
	case scope == auth.Gate:
		l = &r.gate
	}
	if err := take(c, &l.requests, 1); err != nil {
		return err
	}
	return takeBody(c, &l.bodies)
}

func takeBody(c *gin.Context, bodies *capacity.Pool) error {
	switch length := c.Request.ContentLength; {
	case length < 0:
		c.Request.Body = &meteredBody{ReadCloser: c.Request.Body, c: c, bodies: bodies}
	case length > smallBody:
		// Alone, any body gets as far as its route's own limit.
		return take(c, bodies, min(length, bodies.Size))
	}
	return nil
}

// meteredBody takes room for a body of unknown length as it arrives.
type meteredBody struct {
	io.ReadCloser
	c           *gin.Context
	bodies      *capacity.Pool
	read, taken int64
}

func (b *meteredBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if b.read += int64(n); b.read > max(smallBody, b.taken) {
		more := min(2*b.read, b.bodies.Size) - b.taken
		if err := take(b.c, b.bodies, more); err != nil {
			return 0, err
		}
		b.taken += more
	}
	return n, err
}

// held is what a request has taken from each pool.
type held map[*capacity.Pool]int64

const heldKey = "held"

func take(c *gin.Context, pool *capacity.Pool, n int64) error {
	if !pool.Take(n) {
		return errBusy
	}
	taken, ok := c.Keys[heldKey].(held)
	if !ok {
		taken = held{}
		c.Set(heldKey, taken)
	}
	taken[pool] += n
	return nil
}

// leave gives back all that a request has taken.
func leave(c *gin.Context) {
	taken, _ := c.Keys[heldKey].(held)
	for pool, n := range taken {
		pool.Give(n)
	}
	clear(taken)
}

func leaveAfterwards(c *gin.Context) {
	defer leave(c)
	c.Next()
}
