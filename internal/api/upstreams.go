package api

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"

	"sahayak/internal/agent"
	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/tool"
	"sahayak/internal/upstream"
)

// oauthCallback is where a browser comes back to from an upstream's sign-in.
const oauthCallback = "/oauth/callback"

// UpstreamPath names an upstream.
type UpstreamPath struct {
	Name string `path:"name"`
}

type signInPage struct {
	URL string `json:"authorizationUrl" doc:"To open in a browser within ten minutes."`
}

func (s *Server) upstreamRoutes() {
	handle(s, route{"GET /api/upstreams", "listUpstreams", auth.Read, "List the MCP servers behind the gateway"},
		func(ctx context.Context, in *struct{ Paging }) (page[upstream.Status], error) {
			all := slices.DeleteFunc(s.Upstreams.All(), func(u upstream.Status) bool { return !callerOf(ctx).Reaches(u.AgentID) })
			return pageThrough(all, in.Paging, func(u upstream.Status) string { return u.Name }), nil
		})
	handle(s, route{"POST /api/upstreams", "createUpstream", auth.Admin, "Add a Streamable HTTP server"},
		func(ctx context.Context, in *struct{ Body upstream.Upstream }) (upstream.Status, error) {
			a, err := s.agent(ctx, in.Body.AgentID)
			if err != nil {
				return upstream.Status{}, err
			}
			in.Body.AgentID = a.ID
			return s.Upstreams.Save(ctx, in.Body, false)
		}, created)
	handle(s, route{"GET /api/upstreams/{name}", "getUpstream", auth.Read, "Get an upstream"}, s.getUpstream)
	handle(s, route{"PATCH /api/upstreams/{name}", "updateUpstream", auth.Admin, "Change the fields of an upstream that are sent"}, s.updateUpstream)
	handleEmpty(s, route{"DELETE /api/upstreams/{name}", "deleteUpstream", auth.Admin, "Delete an upstream and its tools"}, s.deleteUpstream)
	handle(s, route{"GET /api/upstreams/{name}/tools", "listUpstreamTools", auth.Manage, "Ask an upstream for its tools, and see where each stands"}, s.listOffers)
	handle(s, route{"POST /api/upstreams/{name}/tools", "categorizeUpstreamTools", auth.Manage, "Give tools a category, which lets them be called"}, s.categorize)
	handle(s, route{"POST /api/upstreams/{name}/authorize", "authorizeUpstream", auth.Admin, "Start an OAuth sign-in"},
		func(_ context.Context, in *struct {
			UpstreamPath
			Body struct {
				BaseURL string `json:"baseUrl" required:"true" pattern:"^https?://[^?#]+$" doc:"Where the browser reaches this server."`
			}
		}) (out signInPage, err error) {
			out.URL, err = s.Upstreams.BeginSignIn(in.Name, strings.TrimSuffix(in.Body.BaseURL, "/")+oauthCallback)
			return out, err
		})
	// The state in the query is the credential.
	s.GET(oauthCallback, func(c *gin.Context) {
		err := s.limitRate(c, auth.Principal{})
		if err == nil {
			err = s.Upstreams.FinishSignIn(c.Request.Context(), c.Request.URL.Query())
		}
		if err != nil {
			fail(c, err)
			return
		}
		c.String(http.StatusOK, "Sahayak is signed in to the upstream. You can close this page.")
	})
}

func (s *Server) getUpstream(ctx context.Context, in *UpstreamPath) (upstream.Status, error) {
	u, err := s.Upstreams.Get(in.Name)
	if err == nil && !callerOf(ctx).Reaches(u.AgentID) {
		return upstream.Status{}, fault.NotFound("upstream", in.Name)
	}
	return u, err
}

func (s *Server) updateUpstream(ctx context.Context, in *struct {
	UpstreamPath
	Body    upstream.Status
	RawBody []byte
}) (upstream.Status, error) {
	stored, err := s.getUpstream(ctx, &in.UpstreamPath)
	if err != nil {
		return stored, err
	}
	u, err := overlay(upstream.Upstream{}, stored.Upstream, in.RawBody)
	if err != nil {
		return stored, err
	}
	if u.Name != stored.Name || u.AgentID != stored.AgentID {
		return stored, fault.Invalid("name", "and agentId cannot be changed: add a new upstream and delete this one")
	}
	return s.Upstreams.Save(ctx, u, true)
}

func (s *Server) deleteUpstream(ctx context.Context, in *UpstreamPath) error {
	u, err := s.getUpstream(ctx, in)
	if err != nil {
		return err
	}
	if u.Transport == "stdio" {
		return upstream.ErrFixed
	}
	_, err = s.edit(ctx, u.AgentID, fmt.Sprintf("Deleted the upstream “%s”", u.Name), func(d *agent.Definition) error {
		d.Tools = slices.DeleteFunc(d.Tools, func(t tool.Definition) bool { return t.Remote != nil && t.Remote.Upstream == u.Name })
		return nil
	})
	if err != nil && !fault.Is(err, fault.CodeNotFound) { // its agent may be gone
		return err
	}
	return s.Upstreams.Delete(ctx, u.Name)
}
