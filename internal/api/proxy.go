package api

import (
	"github.com/gin-gonic/gin"

	"sahayak/internal/auth"
	"sahayak/internal/proxy"
)

// proxyRoutes mounts the proxy, which shares the API's keys and rate limits.
func (s *Server) proxyRoutes() {
	door := &proxy.Proxy{Models: s.Models, Store: s.Store, Admit: func(c *gin.Context, scope auth.Scope) (auth.Principal, error) {
		caller, err := s.admit(c, scope)
		return caller.Principal, err
	}}
	door.Mount(s.Engine)
}
