package api

import (
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/maypok86/otter/v2"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/secret"
)

// monitorRoutes serves what supervisors, load balancers and Prometheus ask.
func (s *Server) monitorRoutes() {
	ok := func(c *gin.Context) { c.Data(http.StatusOK, "application/json", []byte(`{"status":"ok"}`)) }
	probes := []string{http.MethodGet, http.MethodHead}
	s.Match(probes, "/healthz", ok)
	s.Match(probes, "/readyz", func(c *gin.Context) {
		if err := s.Ready(); err != nil {
			fail(c, err)
			return
		}
		ok(c)
	})
	s.GET("/metrics", s.scrape())
}

// scraperMemory is several of Prometheus's intervals.
const scraperMemory = 5 * time.Minute

// scrape serves the metrics. They are wanted most when the database is down and
// no key can be checked, so a key that has been scraping may then go on.
func (s *Server) scrape() gin.HandlerFunc {
	scrapers := otter.Must(&otter.Options[string, struct{}]{
		MaximumSize:      100,
		ExpiryCalculator: otter.ExpiryAccessing[string, struct{}](scraperMemory),
	})
	return func(c *gin.Context) {
		key := c.GetHeader("Authorization")
		digest := string(secret.Digest(key))
		// It takes no room, so that a busy server can be seen to be busy.
		_, err := s.checkCaller(c, auth.Metrics)
		switch {
		case err == nil && key != "": // and not a person's cookie
			scrapers.Set(digest, struct{}{})
		case fault.Is(err, fault.CodeUnauthorized):
			scrapers.Invalidate(digest)
		case fault.Is(err, fault.CodeUnavailable):
			if _, known := scrapers.GetIfPresent(digest); known {
				err = nil
			}
		}
		if err != nil {
			fail(c, err)
			return
		}
		s.Metrics.ServeHTTP(c.Writer, c.Request)
	}
}

// observeRequests counts and logs each request under its route's pattern. The
// path and the query may name a customer, and stay out of both.
func (s *Server) observeRequests() gin.HandlerFunc {
	const runPath = "/api/run"
	runRoute, epoch := s.Metrics.Requests.Route(http.MethodPost, runPath), time.Now()
	return func(c *gin.Context) {
		began := time.Since(epoch) // reads one clock, where time.Now reads two
		c.Next()
		route, status, elapsed := runRoute, c.Writer.Status(), time.Since(epoch)-began
		if c.FullPath() != runPath || c.Request.Method != http.MethodPost {
			route = s.Metrics.Requests.Route(c.Request.Method, countedAs(c.FullPath()))
		}
		route.Observe(status, elapsed)
		if ctx := c.Request.Context(); slog.Default().Enabled(ctx, slog.LevelDebug) {
			slog.DebugContext(ctx, "request", "route", route.Name, "status", status, "seconds", elapsed.Seconds(), "client", c.ClientIP())
		}
	}
}

// countedAs puts the dashboard's and the widget's files together, since each is a route.
func countedAs(pattern string) string {
	switch first, _, _ := strings.Cut(strings.TrimPrefix(pattern, "/"), "/"); first {
	case "api", "v1", "mcp", "healthz", "readyz", "metrics":
		return pattern
	}
	if pattern == "" {
		return ""
	}
	return "pages"
}
