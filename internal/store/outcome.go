package store

import (
	"math"

	"github.com/goccy/go-json"

	"sahayak/internal/run"
)

// storedOutcome is a chat turn's outcome as its row holds it. The latencies, which by
// name would be a quarter of the row, are nanoseconds in the order of laps.
type storedOutcome struct {
	run.Outcome
	Laps [11]int64 `json:"laps"`
}

// laps fixes a stored format: add only at the end.
func laps(l *run.Latency) [11]*float64 {
	return [...]*float64{
		&l.Total, &l.Validation, &l.Sanitization, &l.ConfigLoad, &l.KnowledgeLoad, &l.Classification,
		&l.SafetyCheck, &l.Action, &l.ToolExecution, &l.Guard, &l.Logging,
	}
}

func encodeOutcome(r *run.Run) (string, error) {
	stored := storedOutcome{Outcome: r.Outcome}
	for i, milliseconds := range laps(&r.Latency) {
		stored.Laps[i] = int64(math.Round(*milliseconds * 1e6))
	}
	encoded, err := json.Marshal(&stored)
	return string(encoded), err
}

func decodeOutcome(encoded []byte, r *run.Run) error {
	var stored storedOutcome
	err := json.Unmarshal(encoded, &stored)
	r.Outcome = stored.Outcome
	for i, milliseconds := range laps(&r.Latency) {
		*milliseconds = float64(stored.Laps[i]) / 1e6
	}
	return err
}
