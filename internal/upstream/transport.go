package upstream

import (
	"errors"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"

	"sahayak/internal/outbound"
)

const maxReplyBytes = 8 << 20

// delivery is what became of the HTTP requests made with one context.
type delivery struct {
	// accepted means that the server may have acted on one.
	accepted atomic.Bool
	// disowned means that it does not know the session.
	disowned atomic.Bool
}

type deliveryKey struct{}

// credentials sends an upstream's own headers and token, and never the caller's.
type credentials struct {
	pool   *Pool
	server *server
}

func (c credentials) RoundTrip(request *http.Request) (*http.Response, error) {
	response, token, err := c.send(request, "")
	if err == nil && response.StatusCode == http.StatusUnauthorized && token != "" && request.GetBody != nil {
		response.Body.Close()
		again := request.Clone(request.Context())
		again.Body, _ = request.GetBody() // a reader over bytes cannot fail
		response, _, err = c.send(again, token)
	}
	if err == nil && request.Method == http.MethodPost && !strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream") {
		response.Body = http.MaxBytesReader(nil, response.Body, maxReplyBytes)
	}
	return response, err
}

// send renews the token first if it is the one that was refused.
func (c credentials) send(request *http.Request, refused string) (_ *http.Response, token string, err error) {
	request = request.Clone(request.Context())
	for name, value := range c.server.secrets.Headers {
		request.Header.Set(name, value)
	}
	if c.server.OAuth != nil {
		if token, err = c.pool.accessToken(c.server, refused); err != nil {
			return nil, "", err
		}
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := c.pool.client.Transport.RoundTrip(request)
	if d, tracked := request.Context().Value(deliveryKey{}).(*delivery); tracked {
		switch {
		case err != nil && outbound.NeverSent(err):
		case err != nil || response.StatusCode/100 != 4:
			d.accepted.Store(true)
		// The specification says 404, and many servers answer 400.
		case response.StatusCode == http.StatusNotFound || response.StatusCode == http.StatusBadRequest:
			d.disowned.Store(request.Header.Get("Mcp-Session-Id") != "")
		}
	}
	return response, token, err
}

// explain words a failure without the upstream's address or credentials.
func (s *server) explain(err error) string {
	if quoting, ok := errors.AsType[*url.Error](err); ok {
		err = quoting.Err
	}
	message := err.Error()
	if s.URL != "" {
		message = strings.ReplaceAll(message, s.URL, s.Name)
	}
	return "upstream " + s.Name + ": " + string(s.scrub([]byte(message)))
}
