// Package load drives HTTP servers on loopback for the benchmarks. It writes
// ready-made requests to plain connections, so that it leaves as much of the
// machine as it can to the server.
package load

import (
	"bufio"
	"bytes"
	"fmt"
	"net"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const requestTimeout = 30 * time.Second

// Conn is one keep-alive connection.
type Conn struct {
	conn      net.Conn
	reader    *bufio.Reader
	body      bytes.Buffer
	latencies []time.Duration
}

// Post encodes a request with a JSON body. Each header is a whole "Name: value".
func Post(path string, body []byte, headers ...string) []byte {
	request := fmt.Appendf(nil, "POST %s HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\nContent-Length: %d\r\n", path, len(body))
	for _, header := range headers {
		request = append(append(request, header...), "\r\n"...)
	}
	return append(append(request, "\r\n"...), body...)
}

// Send makes a request, which must answer 200. The body is valid until the next Send.
func (c *Conn) Send(request []byte) ([]byte, error) {
	started := time.Now()
	if _, err := c.conn.Write(request); err != nil {
		return nil, err
	}
	response, err := http.ReadResponse(c.reader, nil)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	c.body.Reset()
	if _, err := c.body.ReadFrom(response.Body); err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("status %d: %.300s", response.StatusCode, c.body.Bytes())
	}
	c.latencies = append(c.latencies, time.Since(started))
	return c.body.Bytes(), nil
}

// Step is one unit of work, such as a request or a conversation. n counts the
// steps of all connections from 0.
type Step func(c *Conn, n int) error

// Cycle sends the requests in turn.
func Cycle(requests [][]byte) Step {
	return func(c *Conn, n int) error {
		_, err := c.Send(requests[n%len(requests)])
		return err
	}
}

// Result is what a Run measured.
type Result struct {
	Requests    int
	PerSecond   float64
	Median, P99 time.Duration
}

// Run repeats step on each of a number of connections for a while. It stops at
// the first error, and refuses any address but loopback.
func Run(address string, connections int, duration time.Duration, step Step) (Result, error) {
	target, err := net.ResolveTCPAddr("tcp", address)
	if err != nil || !target.IP.IsLoopback() {
		return Result{}, fmt.Errorf("%s is not a loopback address", address)
	}
	var (
		group   errgroup.Group
		steps   atomic.Int64
		failed  atomic.Bool
		conns   = make([]Conn, connections)
		started = time.Now()
	)
	for i := range conns {
		group.Go(func() error {
			err := conns[i].repeat(target, started.Add(duration), func(c *Conn) (bool, error) {
				return !failed.Load(), step(c, int(steps.Add(1)-1))
			})
			if err != nil {
				failed.Store(true)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return Result{}, err
	}
	return summarize(conns, time.Since(started)), nil
}

func (c *Conn) repeat(target *net.TCPAddr, until time.Time, step func(*Conn) (more bool, err error)) (err error) {
	if c.conn, err = net.DialTCP("tcp", nil, target); err != nil {
		return err
	}
	defer c.conn.Close()
	c.reader = bufio.NewReader(c.conn)
	err = c.conn.SetDeadline(until.Add(requestTimeout))
	for more := true; err == nil && more; more = more && time.Now().Before(until) {
		more, err = step(c)
	}
	return err
}

func summarize(conns []Conn, elapsed time.Duration) Result {
	var latencies []time.Duration
	for _, c := range conns {
		latencies = append(latencies, c.latencies...)
	}
	slices.Sort(latencies)
	count := len(latencies)
	if count == 0 {
		return Result{}
	}
	return Result{count, float64(count) / elapsed.Seconds(), latencies[count/2], latencies[count*99/100]}
}

// Middle returns the result with the median rate among several rounds.
func Middle(rounds []Result) Result {
	sorted := slices.SortedFunc(slices.Values(rounds), func(a, b Result) int { return int(a.PerSecond - b.PerSecond) })
	return sorted[len(sorted)/2]
}
