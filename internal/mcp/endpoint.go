package mcp

import (
	"context"
	"net/http"

	sdkauth "github.com/modelcontextprotocol/go-sdk/auth"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"sahayak/internal/agent"
	"sahayak/internal/auth"
)

// Caller is who sent an HTTP request, as its key says, and to which agent.
type Caller struct {
	Principal auth.Principal
	Agent     *agent.Snapshot // nil at an endpoint that is about no single agent

	// away marks a session that began on another server, where its client gave this name.
	away   bool
	client string
}

type callerKey struct{}

// CallerOf returns who sent a request to an Endpoint.
func CallerOf(request sdk.Request) Caller {
	return request.GetExtra().TokenInfo.Extra["caller"].(Caller)
}

// Endpoint serves one MCP server over Streamable HTTP, in both revisions.
type Endpoint struct {
	server              *sdk.Server
	stateful, stateless http.Handler
	stopping            context.Context
}

// NewEndpoint returns an Endpoint whose standing streams end with stopping.
func NewEndpoint(stopping context.Context, server *sdk.Server) *Endpoint {
	// This is how the SDK learns whose a session is, and keeps others out of it.
	identify := sdkauth.RequireBearerToken(func(ctx context.Context, _ string, _ *http.Request) (*sdkauth.TokenInfo, error) {
		caller := ctx.Value(callerKey{}).(Caller)
		return &sdkauth.TokenInfo{UserID: caller.Principal.ID, Extra: map[string]any{"caller": caller}}, nil
	}, &sdkauth.RequireBearerTokenOptions{AllowMissingExpiration: true})
	handler := func(options sdk.StreamableHTTPOptions) http.Handler {
		// Every request needs a key, and the check of Host would refuse a local reverse proxy.
		options.DisableLocalhostProtection = true
		return identify(sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, &options))
	}
	return &Endpoint{
		server: server, stopping: stopping,
		stateful:  handler(sdk.StreamableHTTPOptions{SessionTimeout: idleLimit}),
		stateless: handler(sdk.StreamableHTTPOptions{Stateless: true, PropagateRequestCancellation: true}),
	}
}

// Serve answers a request whose key has been checked.
func (e *Endpoint) Serve(w http.ResponseWriter, r *http.Request, caller Caller) {
	ctx, cancel := context.WithCancel(context.WithValue(r.Context(), callerKey{}, caller))
	defer cancel()
	if r.Method == http.MethodGet || r.Header.Get("Mcp-Method") == "subscriptions/listen" {
		defer context.AfterFunc(e.stopping, cancel)()
	}
	// Or nginx keeps progress and questions to the client until the call is over.
	w.Header().Set("X-Accel-Buffering", "no")
	handler := e.stateful
	if caller.away || isStateless(r) {
		handler = e.stateless
	}
	handler.ServeHTTP(w, r.WithContext(ctx))
}

func isStateless(r *http.Request) bool {
	return r.Header.Get("Mcp-Protocol-Version") >= statelessRevision
}

// Close ends every session.
func (e *Endpoint) Close() {
	for session := range e.server.Sessions() {
		_ = session.Close()
	}
}
