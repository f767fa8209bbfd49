package run

import "sahayak/internal/ident"

// ModelStep is one thing that a chat turn asked of a language model.
type ModelStep struct {
	Purpose string      `json:"purpose" enum:"similarity,choice,wording"`
	Outcome StepOutcome `json:"outcome" enum:"used,none,rejected,failed" doc:"After rejected or failed, the turn took the local path."`
	// RunID is the model run that has the provider and the cost.
	RunID     ident.ID `json:"runId,omitempty"`
	Note      string   `json:"note,omitempty" doc:"What was chosen, or why the step came to nothing. Callers without a key are not told."`
	LatencyMS float64  `json:"latencyMs"`
}

// StepOutcome says what came of a ModelStep.
type StepOutcome string

// With NoneFits the model answered that no candidate does.
const (
	Used     StepOutcome = "used"
	NoneFits StepOutcome = "none"
	Rejected StepOutcome = "rejected"
	Failed   StepOutcome = "failed"
)
