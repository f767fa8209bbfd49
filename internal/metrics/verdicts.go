package metrics

import (
	"slices"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"sahayak/internal/policy"
)

var (
	doors    = [...]policy.Door{policy.Chat, policy.Plan, policy.Outside, policy.MCP}
	verdicts = [...]policy.Verdict{policy.Allow, policy.Approve, policy.Block}
)

// Verdicts counts what the gate decides.
type Verdicts [len(doors)][len(verdicts)]prometheus.Counter

func newVerdicts(factory promauto.Factory) *Verdicts {
	total := factory.NewCounterVec(prometheus.CounterOpts{
		Name: "sahayak_gate_verdicts_total", Help: "Tool calls that the gate decided on.",
	}, []string{"door", "verdict"})
	v := &Verdicts{}
	for i, door := range doors {
		for j, verdict := range verdicts {
			v[i][j] = total.WithLabelValues(string(door), string(verdict))
		}
	}
	return v
}

// Observe counts a decision.
func (v *Verdicts) Observe(door policy.Door, verdict policy.Verdict) {
	if i, j := slices.Index(doors[:], door), slices.Index(verdicts[:], verdict); i >= 0 && j >= 0 {
		v[i][j].Inc()
	}
}
