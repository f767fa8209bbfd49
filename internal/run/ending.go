package run

import (
	"sahayak/internal/agent"
	"sahayak/internal/ticket"
)

// Ending is how a conversation would count if a turn were its last.
type Ending string

// The endings that the overview tells apart.
const (
	Answered   Ending = "answered"
	HandedOver Ending = "handedOver"
	Abandoned  Ending = "abandoned"
)

// Ending says how the turn leaves its conversation.
func (r *Run) Ending() Ending {
	switch {
	case r.Owner == ticket.Waiting || r.Owner == ticket.WithPerson:
		return HandedOver
	case r.Awaiting != "" || r.Gap != "" || r.Action == agent.Block:
		return Abandoned
	}
	return Answered
}
