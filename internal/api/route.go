package api

import (
	"context"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"

	"sahayak/internal/auth"
)

// maxJSONBody is enough for an intent with thousands of examples.
const maxJSONBody = 8 << 20

// public is the scope of a route that callers without a key may use.
const public auth.Scope = ""

// signingIn is the scope of a route that leads to a session. It heeds no
// credential, and no other site may call it.
const signingIn auth.Scope = "signing in"

// anyUser is the scope of a route about the caller's own session, which a key has not.
const anyUser auth.Scope = "any user"

// route is an operation, and who may call it.
type route struct {
	// pattern is a method and a path: "GET /api/agents/{id}".
	pattern string
	id      string
	scope   auth.Scope
	summary string
}

// option adjusts how an operation is served or documented.
type option func(*huma.Operation)

func created(op *huma.Operation) { op.DefaultStatus = http.StatusCreated }

type jsonReply[T any] struct{ Body T }

// handle serves a route whose reply is JSON.
func handle[In, Out any](s *Server, r route, handler func(context.Context, *In) (Out, error), options ...option) {
	register(s, r, func(ctx context.Context, in *In) (*jsonReply[Out], error) {
		out, err := handler(ctx, in)
		return &jsonReply[Out]{out}, err
	}, options...)
}

// handleEmpty serves a route that answers 204.
func handleEmpty[In any](s *Server, r route, handler func(context.Context, *In) error, options ...option) {
	register(s, r, func(ctx context.Context, in *In) (*struct{}, error) { return nil, handler(ctx, in) }, options...)
}

// register serves a route whose reply has headers or a body of its own making.
func register[In, Out any](s *Server, r route, handler func(context.Context, *In) (*Out, error), options ...option) {
	op := r.operation()
	op.Middlewares = huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
		c := humagin.Unwrap(ctx)
		c.Header("Cache-Control", "no-store")
		c.Header("X-Content-Type-Options", "nosniff")
		caller, err := s.admit(c, r.scope)
		if err != nil {
			fail(c, err)
			return
		}
		next(huma.WithValue(withChange(ctx, caller.Principal), callerKey{}, caller))
	}}
	for _, adjust := range options {
		adjust(&op)
	}
	huma.Register(s.spec, op, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handler(ctx, in)
		if err != nil {
			return nil, problemOf(ctx, err)
		}
		s.recordChange(ctx)
		return out, nil
	})
}

func (r route) operation() huma.Operation {
	method, path, _ := strings.Cut(r.pattern, " ")
	op := huma.Operation{
		OperationID:  r.id,
		Method:       method,
		Path:         path,
		Summary:      r.summary,
		Tags:         []string{strings.Split(path, "/")[2]},
		MaxBodyBytes: maxJSONBody,
		Security:     []map[string][]string{{"key": {string(r.scope)}}, {"session": {string(r.scope)}}},
	}
	switch r.scope {
	case public:
		op.MaxBodyBytes = maxPublicBody
		op.Security = []map[string][]string{{}, {"key": {string(auth.Run)}}}
	case anyUser:
		op.MaxBodyBytes, op.Security = maxPublicBody, []map[string][]string{{"session": {}}}
	case signingIn:
		op.MaxBodyBytes, op.Security = maxPublicBody, []map[string][]string{{}}
	}
	return op
}
