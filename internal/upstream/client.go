package upstream

import (
	"context"
	"crypto/rand"
	"errors"
	"sync/atomic"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// linger is how long a call that has had notifications waits for stragglers. The
// SDK hands over a result without waiting for those that came before it.
const linger = 20 * time.Millisecond

// Client is the MCP client on whose behalf a call is made. It hears what the
// upstream says during the call.
type Client struct {
	// Legacy means that its revision lets a server send it requests.
	Legacy bool
	// Meta goes to an upstream of the current revision.
	Meta           sdk.Meta
	InputResponses sdk.InputResponseMap
	RequestState   string

	// Progress is nil if the client wants none.
	Progress func(context.Context, sdk.ProgressNotificationParams)
	Log      func(context.Context, sdk.LoggingMessageParams)
	Sample   func(context.Context, *sdk.CreateMessageParams) (*sdk.CreateMessageResult, error)
	Elicit   func(context.Context, *sdk.ElicitParams) (*sdk.ElicitResult, error)
}

type clientKey struct{}

// WithClient returns a context whose calls are made on behalf of the client.
func WithClient(ctx context.Context, client *Client) context.Context {
	return context.WithValue(ctx, clientKey{}, client)
}

// flight is a call that has not been answered yet. Its Client may be nil.
type flight struct {
	*Client
	ctx   context.Context
	heard atomic.Bool
}

// depart completes a call's parameters, and keeps track of it until land is called.
func (s *session) depart(ctx context.Context, client *Client, params *sdk.CallToolParams) (land func()) {
	f, token := &flight{Client: client, ctx: ctx}, rand.Text()
	if client != nil {
		if params.Meta = (sdk.Meta{}); !s.isLegacy() {
			params.Meta, params.InputResponses, params.RequestState = client.Meta, client.InputResponses, client.RequestState
		}
		if client.Progress != nil {
			params.SetProgressToken(token)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls[token] = f
	return func() {
		if f.heard.Load() || client != nil && client.Progress != nil {
			time.Sleep(linger)
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.calls, token)
	}
}

var errNoClient = errors.New("the gateway cannot tell which client to ask")

// only returns the call to which a message without a token belongs. With several
// in flight, nothing says which.
func (s *session) only() *flight {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, f := range s.calls {
		if len(s.calls) == 1 && f.Client != nil {
			return f
		}
	}
	return nil
}

// options offer no roots: with them, an agent could choose a file server's folders.
func (s *session) options(legacy bool) *sdk.ClientOptions {
	options := &sdk.ClientOptions{
		Capabilities:           &sdk.ClientCapabilities{},
		MultiRoundTrip:         &sdk.MultiRoundTripOptions{Disabled: true},
		ToolListChangedHandler: func(context.Context, *sdk.ToolListChangedRequest) { s.catalog.Store(nil) },
		ProgressNotificationHandler: func(_ context.Context, r *sdk.ProgressNotificationClientRequest) {
			token, _ := r.Params.ProgressToken.(string)
			s.mu.Lock()
			f := s.calls[token]
			s.mu.Unlock()
			if f != nil && f.Client != nil && f.Progress != nil {
				f.Progress(f.ctx, *scrubbed(s.server, r.Params))
			}
		},
		LoggingMessageHandler: func(_ context.Context, r *sdk.LoggingMessageRequest) {
			if f := s.only(); f != nil {
				f.heard.Store(true)
				f.Log(f.ctx, *scrubbed(s.server, r.Params))
			}
		},
	}
	if !legacy {
		return options
	}
	options.CreateMessageHandler = func(_ context.Context, r *sdk.CreateMessageRequest) (*sdk.CreateMessageResult, error) {
		if f := s.only(); f != nil {
			return f.Sample(f.ctx, scrubbed(s.server, r.Params))
		}
		return nil, errNoClient
	}
	options.Capabilities.Elicitation = &sdk.ElicitationCapabilities{Form: &sdk.FormElicitationCapabilities{}}
	return options
}

// relayElicitation stands in for the SDK's handler, which refuses forms that
// other clients can show.
func (s *session) relayElicitation(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		r, asks := request.(*sdk.ElicitRequest)
		if !asks {
			return next(ctx, method, request)
		}
		if f := s.only(); f != nil && f.Legacy {
			return f.Elicit(f.ctx, scrubbed(s.server, r.Params))
		}
		return nil, errNoClient
	}
}
