package outbound

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
)

// Open makes one attempt at a call whose reply is streamed, and returns once its
// headers have come. Time, size and retries are left to the caller, who must
// close the body. Errors, those of reading included, are as discreet as Do's.
func (c *Client) Open(ctx context.Context, request Request) (*http.Response, error) {
	built, err := request.build(ctx)
	if err != nil {
		return nil, err
	}
	reply, err := c.transport.RoundTrip(built)
	if err != nil {
		return nil, fmt.Errorf("call %s: %w", built.URL.Host, scrub(err))
	}
	reply.Body = scrubbedBody{reply.Body}
	return reply, nil
}

type scrubbedBody struct{ io.ReadCloser }

func (b scrubbedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = scrub(err)
	}
	return n, err
}
