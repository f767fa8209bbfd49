package metrics

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"sahayak/internal/agent"
	"sahayak/internal/run"
)

var (
	actions = [...]agent.Action{agent.Answer, agent.ToolCall, agent.Escalate, agent.Block}
	stages  = [...]string{"validate", "sanitize", "config", "knowledge", "classify", "safety", "act", "guard", "log"}
)

func stageMilliseconds(l *run.Latency) [len(stages)]float64 {
	return [...]float64{l.Validation, l.Sanitization, l.ConfigLoad, l.KnowledgeLoad, l.Classification, l.SafetyCheck, l.Action, l.Guard, l.Logging}
}

// Turns counts what the pipeline does.
type Turns struct {
	byAction [len(actions)]prometheus.Counter
	byStage  [len(stages)]prometheus.Observer
	// sampled is the millisecond in which the last timed turn ended.
	sampled atomic.Int64
}

func newTurns(factory promauto.Factory) *Turns {
	total := factory.NewCounterVec(prometheus.CounterOpts{
		Name: "sahayak_turns_total", Help: "Messages that went through all nine stages.",
	}, []string{"action"})
	seconds := factory.NewHistogramVec(prometheus.HistogramOpts{
		Name: "sahayak_stage_duration_seconds", Help: "Time in each stage, of about one turn a millisecond at most.",
		Buckets: prometheus.ExponentialBuckets(1e-6, 4, 13),
	}, []string{"stage"})
	t := &Turns{}
	for i, action := range actions {
		t.byAction[i] = total.WithLabelValues(string(action))
	}
	for i, stage := range stages {
		t.byStage[i] = seconds.WithLabelValues(stage)
	}
	return t
}

// Observe counts a turn. Nine histograms would be a fair share of a turn's own
// cost, so they take one turn from each millisecond.
func (t *Turns) Observe(action agent.Action, latency *run.Latency, ended time.Time) {
	if i := slices.Index(actions[:], action); i >= 0 {
		t.byAction[i].Inc()
	}
	if now := ended.UnixMilli(); t.sampled.Load() == now || t.sampled.Swap(now) == now {
		return
	}
	for i, milliseconds := range stageMilliseconds(latency) {
		t.byStage[i].Observe(milliseconds / 1000)
	}
}
