// Package api is the HTTP door: it turns requests into calls on the core, and
// errors into statuses.
package api

import (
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
	s.routes()
	return s, s.manageRoute()
}

func (s *Server) routes() {
	// A customer's chat.
	s.runRoutes()
	s.chatRoutes()

	// Staff at work.
	s.inboxRoutes()
	s.ticketRoutes()
	s.eventRoutes()

	// What an agent knows and may do.
	s.agentRoutes()
	s.versionRoutes()
	s.agentFileRoutes()
	s.knowledgeRoutes()
	s.intentRoutes()
	s.toolRoutes()
	s.orderRoutes()
	s.policyRoutes()

	// How well it does.
	s.logRoutes()
	s.logExportRoutes()
	s.logTailRoutes()
	s.overviewRoutes()
	s.improveRoutes()
	s.evaluationRoutes()
	s.guardRoutes()

	// Outside agents, and those who watch over them.
	s.authorizeRoutes()
	s.gateRoutes()
	s.gateRunRoutes()
	s.callRoutes()
	s.securityRoutes()
	s.receiptRoutes()
	s.plannerRoutes()
	s.contextRoutes()
	s.traceRoutes()
	s.upstreamRoutes()
	s.mcpRoutes()

	// Language models.
	s.providerRoutes()
	s.promptRoutes()
	s.usageRoutes()
	s.proxyRoutes()

	// The installation.
	s.sessionRoutes()
	s.userRoutes()
	s.keyRoutes()
	s.auditRoutes()
	s.privacyRoutes()
	s.webhookRoutes()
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
