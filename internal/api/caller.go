package api

import (
	"cmp"
	"context"
	"strings"

	"github.com/gin-gonic/gin"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/pipeline"
)

type callerKey struct{}

// callerOf returns who made the request that ctx belongs to.
func callerOf(ctx context.Context) pipeline.Caller {
	caller, _ := ctx.Value(callerKey{}).(pipeline.Caller)
	return caller
}

// admit lets a request in if its caller may make it and there is room. It runs
// before the body is read.
func (s *Server) admit(c *gin.Context, scope auth.Scope) (pipeline.Caller, error) {
	caller, err := s.checkCaller(c, scope)
	if err == nil {
		err = s.room.enter(c, scope)
	}
	return caller, err
}

// checkCaller finds out who is calling, and holds them to a scope and to their rate.
func (s *Server) checkCaller(c *gin.Context, scope auth.Scope) (caller pipeline.Caller, err error) {
	switch scope {
	case public:
		caller.Origin = s.allowCrossOrigin(c)
	case signingIn:
		return caller, cmp.Or(requireSameOrigin(c.Request), s.limitRate(c, caller.Principal))
	}
	if caller.Principal, err = s.authenticate(c); err != nil {
		// A wrong key is as good as none, and is counted against its address.
		if limited := s.limitRate(c, auth.Principal{}); limited != nil {
			err = limited
		}
		return caller, err
	}
	if err := s.limitRate(c, caller.Principal); err != nil || scope == public {
		return caller, err
	}
	if scope == anyUser {
		return caller, caller.RequireUser()
	}
	return caller, caller.Require(scope)
}

func (s *Server) authenticate(c *gin.Context) (auth.Principal, error) {
	header := c.Request.Header["Authorization"]
	if len(header) == 0 {
		return s.signedIn(c)
	}
	scheme, token, _ := strings.Cut(header[0], " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return auth.Principal{}, fault.New(fault.CodeUnauthorized, "Authorization: must be Bearer KEY")
	}
	return s.Keys.Authenticate(c.Request.Context(), strings.TrimSpace(token))
}
