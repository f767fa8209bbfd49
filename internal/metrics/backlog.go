package metrics

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
)

// queryTimeout is well within the ten seconds that Prometheus waits.
const queryTimeout = 2 * time.Second

// Database tells how much work is waiting.
type Database interface {
	// WriteQueue returns the turns that wait for a commit, and the commits that have failed.
	WriteQueue() (depth int, failures int64)
	// PendingDeliveries counts the webhooks still to be sent, and says how long the oldest has waited.
	PendingDeliveries(ctx context.Context) (count int64, longest time.Duration, err error)
}

var (
	queueDepth     = prometheus.NewDesc("sahayak_write_queue_depth", "Turns that wait to be committed.", nil, nil)
	queueFailures  = prometheus.NewDesc("sahayak_write_failures_total", "Commits of the write queue that the database refused.", nil, nil)
	webhookBacklog = prometheus.NewDesc("sahayak_webhook_backlog", "Deliveries still to be sent, by any server.", nil, nil)
	webhookAge     = prometheus.NewDesc("sahayak_webhook_backlog_age_seconds", "Age of the oldest delivery still to be sent.", nil, nil)
)

// backlog asks the Database at each scrape.
type backlog struct{ db Database }

func (backlog) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{queueDepth, queueFailures, webhookBacklog, webhookAge} {
		out <- desc
	}
}

func (b backlog) Collect(out chan<- prometheus.Metric) {
	depth, failures := b.db.WriteQueue()
	out <- prometheus.MustNewConstMetric(queueDepth, prometheus.GaugeValue, float64(depth))
	out <- prometheus.MustNewConstMetric(queueFailures, prometheus.CounterValue, float64(failures))

	ctx, cancel := context.WithTimeout(context.Background(), queryTimeout)
	defer cancel()
	pending, longest, err := b.db.PendingDeliveries(ctx)
	if err != nil {
		out <- prometheus.NewInvalidMetric(webhookBacklog, err)
		return
	}
	out <- prometheus.MustNewConstMetric(webhookBacklog, prometheus.GaugeValue, float64(pending))
	out <- prometheus.MustNewConstMetric(webhookAge, prometheus.GaugeValue, longest.Seconds())
}
