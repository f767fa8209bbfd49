package metrics

import (
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// Requests counts HTTP requests by route.
type Requests struct {
	total   *prometheus.CounterVec
	seconds *prometheus.HistogramVec
	routes  sync.Map // *Route by routeKey
}

type routeKey struct{ method, pattern string }

func newRequests(factory promauto.Factory) *Requests {
	return &Requests{
		total: factory.NewCounterVec(prometheus.CounterOpts{
			Name: "sahayak_http_requests_total", Help: "Requests that were answered.",
		}, []string{"route", "status"}),
		seconds: factory.NewHistogramVec(prometheus.HistogramOpts{
			Name: "sahayak_http_request_duration_seconds", Help: "Time from a request's headers to the end of its reply.",
			Buckets: []float64{.0001, .0005, .0025, .01, .05, .25, 1, 5, 30},
		}, []string{"route"}),
	}
}

// Route returns the counts of a route as it was registered. Requests that matched
// none have an empty pattern, and are counted together whatever their method.
func (r *Requests) Route(method, pattern string) *Route {
	if pattern == "" {
		method = ""
	}
	key := routeKey{method, pattern}
	route, known := r.routes.Load(key)
	if !known {
		name := "unmatched"
		if pattern != "" {
			name = method + " " + pattern
		}
		route, _ = r.routes.LoadOrStore(key, &Route{Name: name, total: r.total, seconds: r.seconds.WithLabelValues(name)})
	}
	return route.(*Route)
}

// Route counts the requests of one route.
type Route struct {
	Name     string
	total    *prometheus.CounterVec
	seconds  prometheus.Observer
	byStatus [600]atomic.Pointer[prometheus.Counter]
}

// Observe counts a request. Only the first with its status looks up a label.
func (r *Route) Observe(status int, elapsed time.Duration) {
	status = min(status, len(r.byStatus)-1)
	counter := r.byStatus[status].Load()
	if counter == nil {
		counter = new(r.total.WithLabelValues(r.Name, strconv.Itoa(status)))
		r.byStatus[status].Store(counter)
	}
	(*counter).Inc()
	r.seconds.Observe(elapsed.Seconds())
}
