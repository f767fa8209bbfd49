package rubric

import (
	"slices"

	"sahayak/internal/agent"
	"sahayak/internal/run"
)

// EarlierTurns is how much of a conversation a judge sees before the reply.
const EarlierTurns = 6

// Exchange is all that a judge is shown. It comes from the log, so it is masked.
type Exchange struct {
	Earlier []turn `json:"earlier"`
	turn
	Evidence []evidence `json:"evidence"`

	runID, agentID string
}

type turn struct {
	Message string `json:"message"`
	Reply   string `json:"reply"`
}

type evidence struct {
	From    string `json:"from"`
	Content any    `json:"content"`
}

// ExchangeOf gathers a run, the runs before it, newest first, and its evidence.
// The definition is the agent's at that run.
func ExchangeOf(r run.Run, earlier []run.Run, definition *agent.Definition) Exchange {
	e := Exchange{turn: turn{r.Message, r.Response}, runID: r.ID.String(), agentID: r.AgentID}
	for _, before := range slices.Backward(earlier) {
		e.Earlier = append(e.Earlier, turn{before.Message, before.Response})
	}
	if faq, err := agent.FAQs.Get(definition, r.FAQID); err == nil {
		e.Evidence = append(e.Evidence, evidence{"FAQ: " + faq.Question, faq.AnswerIn(r.Classification.Language)})
	}
	for _, call := range r.Calls() {
		e.Evidence = append(e.Evidence, evidence{"tool: " + call.ToolID, call.Result})
	}
	if r.TicketID != "" {
		e.Evidence = append(e.Evidence, evidence{"ticket for staff", r.TicketID})
	}
	return e
}
