package api

import (
	"net/http"
	"net/url"

	"github.com/gin-gonic/gin"

	"sahayak/internal/fault"
)

// allowCrossOrigin returns the site that a request comes from, or "" if it is no
// page's or our own. A preflight names no agent, so the browser is let through if
// any agent allows the site; the agent that the request names has the last word.
func (s *Server) allowCrossOrigin(c *gin.Context) (origin string) {
	if origin = c.Request.Header.Get("Origin"); origin == "" || isSameOrigin(c.Request) {
		return ""
	}
	c.Header("Vary", "Origin")
	if s.Agents.AllowsOrigin(origin) {
		c.Header("Access-Control-Allow-Origin", origin)
		c.Header("Access-Control-Expose-Headers", "Retry-After")
	}
	return origin
}

// isSameOrigin also believes the browser, since a proxy may have changed the Host.
func isSameOrigin(r *http.Request) bool {
	site, err := url.Parse(r.Header.Get("Origin"))
	return err == nil && site.Host == r.Host || r.Header.Get("Sec-Fetch-Site") == "same-origin"
}

func (s *Server) preflight(c *gin.Context) {
	if origin := s.allowCrossOrigin(c); origin != "" && !s.Agents.AllowsOrigin(origin) {
		fail(c, fault.New(fault.CodeForbidden, "Origin: this site is not among any agent's allowedOrigins"))
		return
	}
	c.Header("Access-Control-Allow-Methods", "GET, POST")
	c.Header("Access-Control-Allow-Headers", "Authorization, Content-Type, Idempotency-Key, Last-Event-ID, X-Safety-Mode, X-Session-ID")
	c.Header("Access-Control-Max-Age", "600")
	c.Status(http.StatusNoContent)
}
