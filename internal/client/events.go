package client

import (
	"bufio"
	"context"
	"io"
	"iter"
	"strings"
	"time"
)

const (
	// maxSilence is three of the server's heartbeats.
	maxSilence    = time.Minute
	maxEventBytes = 4 << 20
)

// Event is a server-sent event.
type Event struct{ ID, Data string }

// Events yields the events of one connection. It ends without an error when the
// server closes the stream, as it does now and then: reconnecting is the caller's.
func (c *Client) Events(ctx context.Context, r Request) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		ctx, cancel := context.WithCancelCause(ctx)
		defer cancel(nil)
		silence := time.AfterFunc(maxSilence, func() { cancel(errSilent) })
		defer silence.Stop()
		response, err := c.Open(ctx, r)
		if err != nil {
			yield(Event{}, err)
			return
		}
		defer response.Body.Close()
		if err := readEvents(response.Body, func() { silence.Reset(maxSilence) }, yield); err != nil {
			yield(Event{}, c.broken(ctx, err))
		}
	}
}

// readEvents calls heard at each line. It drops an event that the stream cuts short.
func readEvents(stream io.Reader, heard func(), yield func(Event, error) bool) error {
	lines := bufio.NewScanner(stream)
	lines.Buffer(nil, maxEventBytes)
	var (
		id   string
		data strings.Builder
	)
	for lines.Scan() {
		heard()
		field, value, _ := strings.Cut(lines.Text(), ":")
		value = strings.TrimPrefix(value, " ")
		switch {
		case field == "id":
			id = value
		case field == "data" && data.Len() > maxEventBytes:
			return bufio.ErrTooLong
		case field == "data":
			data.WriteString(value + "\n")
		case len(lines.Bytes()) == 0 && data.Len() > 0:
			if !yield(Event{id, strings.TrimSuffix(data.String(), "\n")}, nil) {
				return nil
			}
			data.Reset()
		}
	}
	return lines.Err()
}
