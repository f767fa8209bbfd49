package pipeline

import (
	"context"

	"sahayak/internal/ticket"
)

// act is stage 7: answer, call a tool through the gate, or hand over.
func (t *turn) act(ctx context.Context) error {
	talk := &t.talk
	t.engageModel()
	if err := talk.Respond(ctx); err != nil {
		return err
	}
	t.draftWording(ctx)
	if !talk.State.Ticketed || len(talk.Reply.Invocations) == 0 && t.model == nil || t.request.Test {
		return nil
	}
	// A tool or a model may be slow, and staff may have taken over meanwhile.
	unresolved, err := t.Store.UnresolvedTickets(ctx, t.record.Run.ConversationID)
	if ticket.OwnerOf(unresolved) == ticket.WithPerson {
		talk.Silence()
	}
	return err
}
