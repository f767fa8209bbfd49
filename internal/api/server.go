// Package api is the HTTP door: it turns requests into calls on the core, and
// errors into statuses.
package api

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"sahayak/internal/agent"
	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/gate"
	"sahayak/internal/library"
	"sahayak/internal/live"
	"sahayak/internal/llm"
	"sahayak/internal/mcp"
	"sahayak/internal/metrics"
	"sahayak/internal/pipeline"
	"sahayak/internal/planner"
	"sahayak/internal/privacy"
	"sahayak/internal/store"
	"sahayak/internal/ticket"
	"sahayak/internal/upstream"
	"sahayak/internal/webhook"
)

// Config is what the API serves.
type Config struct {
	Pipeline   *pipeline.Pipeline
	Agents     *agent.Registry
	Gate       *gate.Gate
	Planner    *planner.Planner
	Desk       *ticket.Desk
	Webhooks   *webhook.Service
	Keys       *auth.Keys
	Users      *auth.Users
	Identities auth.Identities
	Models     *llm.Router
	Library    *library.Library
	Upstreams  *upstream.Pool
	MCP        *mcp.Door
	Metrics    *metrics.Metrics
	Store      *store.Store
	Retention  privacy.Retention
	Notices    live.Bus
	Now        func() time.Time

	// TrustedProxies may say who the client is, in X-Forwarded-For.
	TrustedProxies []string
	// PublicRatePerMinute limits each address that calls without a key.
	PublicRatePerMinute int
	// MaxConnections sizes the limits on what is in flight.
	MaxConnections int
	// Ready says why the server should get no requests, if it should not.
	Ready func() error
	// Stopping ends event streams, which a graceful shutdown would otherwise wait for.
	Stopping <-chan struct{}
}

// Server is the API as an http.Handler.
type Server struct {
	Config
	*gin.Engine
	spec   huma.API
	limits *limits
	room   *room
}

// New returns the API with every route in place.
func New(config Config) (*Server, error) {
	gin.SetMode(gin.ReleaseMode)
	s := &Server{Config: config, Engine: gin.New(), limits: newLimits(), room: newRoom(int64(config.MaxConnections))}
	if err := s.SetTrustedProxies(config.TrustedProxies); err != nil {
		return nil, fmt.Errorf("trusted proxies: %w", err)
	}
	s.UseRawPath, s.HandleMethodNotAllowed = true, true
	s.Use(s.observeRequests(), recoverPanic, leaveAfterwards)
	s.NoRoute(func(c *gin.Context) { fail(c, fault.New(fault.CodeNotFound, "nothing is served at this path")) })
	s.NoMethod(func(c *gin.Context) {
		c.AbortWithStatusJSON(http.StatusMethodNotAllowed, newProblem(http.StatusMethodNotAllowed, "this path does not take "+c.Request.Method))
	})
	s.monitorRoutes()
	s.spec = newSpec(s.Engine)

	s.runRoutes()
	s.chatRoutes()
	s.sessionRoutes()
	s.userRoutes()
	s.auditRoutes()
	s.eventRoutes()
	s.inboxRoutes()
	s.logExportRoutes()
	s.logTailRoutes()
	s.overviewRoutes()
	s.improveRoutes()
	s.agentRoutes()
	s.versionRoutes()
	s.agentFileRoutes()
	s.knowledgeRoutes()
	s.intentRoutes()
	s.toolRoutes()
	s.orderRoutes()
	s.orderExportRoutes()
	s.logRoutes()
	s.ticketRoutes()
	s.guardRoutes()
	s.evaluationRoutes()
	s.gateRoutes()
	s.contextRoutes()
	s.traceRoutes()
	s.modelRoutes()
	s.mcpRoutes()
	s.keyRoutes()
	s.privacyRoutes()
	s.webhookRoutes()
	return s, s.manageRoute()
}

func recoverPanic(c *gin.Context) {
	defer func() {
		switch cause := recover(); cause {
		case nil:
		case http.ErrAbortHandler:
			panic(cause)
		default:
			slog.Error("a handler panicked", "route", c.FullPath(), "cause", cause, "stack", string(debug.Stack()))
			fail(c, fault.New(fault.CodeInternal, internalMessage))
		}
	}()
	c.Next()
}

// agent returns the named agent, if the caller may use it.
func (s *Server) agent(ctx context.Context, id string) (*agent.Snapshot, error) {
	a, err := s.Agents.Get(id)
	if err != nil {
		return nil, err
	}
	return a, callerOf(ctx).RequireAgent(a.ID)
}

// agentsToList returns the agents whose runs or tickets a list covers, or nil
// for all. An agent that was deleted can still be named.
func agentsToList(ctx context.Context, id string) ([]string, error) {
	caller := callerOf(ctx)
	if id != "" {
		return []string{id}, caller.RequireAgent(id)
	}
	if len(caller.Agents) > 0 {
		return caller.Agents, nil
	}
	return nil, nil
}

// edit changes an agent in the caller's name.
func (s *Server) edit(ctx context.Context, agentID, summary string, change func(*agent.Definition) error) (*agent.Snapshot, error) {
	a, err := s.agent(ctx, agentID)
	if err != nil {
		return nil, err
	}
	changeOf(ctx).AgentID = a.ID
	return s.Agents.Edit(ctx, a.ID, revisionBy(ctx, summary), change)
}

func revisionBy(ctx context.Context, summary string) agent.Revision {
	changeOf(ctx).Summary = summary
	return agent.Revision{Author: callerOf(ctx).Name, Summary: summary}
}
