package api

import (
	"net/http"
	"net/url"
	"slices"

	"github.com/gin-gonic/gin"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/mcp"
)

// mcpRoutes mounts the gateway, which shares the API's keys and rate limits.
func (s *Server) mcpRoutes() {
	s.Match([]string{http.MethodPost, http.MethodGet, http.MethodDelete}, "/mcp", func(c *gin.Context) {
		caller, err := s.admitMCP(c, auth.Gate)
		if err == nil {
			err = s.chooseAgent(&caller, c.Query("agentId"))
		}
		if err != nil {
			fail(c, err)
			return
		}
		if err := s.MCP.Serve(c.Writer, c.Request, caller); err != nil {
			fail(c, err)
		}
	})
}

// admitMCP takes keys only, and no request from a page of another host.
func (s *Server) admitMCP(c *gin.Context, scope auth.Scope) (mcp.Caller, error) {
	if err := refuseWebPages(c); err != nil {
		return mcp.Caller{}, err
	}
	caller, err := s.admit(c, scope)
	if err == nil && !caller.IsKey() {
		err = auth.Principal{}.Require(scope)
	}
	return mcp.Caller{Principal: caller.Principal}, err
}

func refuseWebPages(c *gin.Context) error {
	if origin := c.GetHeader("Origin"); origin != "" {
		if page, err := url.Parse(origin); err != nil || !slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, page.Hostname()) {
			return fault.New(fault.CodeForbidden, "Origin: web pages may not call this endpoint")
		}
	}
	return nil
}

func (s *Server) chooseAgent(caller *mcp.Caller, id string) (err error) {
	if id == "" && len(caller.Principal.Agents) == 1 {
		id = caller.Principal.Agents[0]
	}
	caller.Agent, err = s.agentFor(caller.Principal, id)
	return err
}
