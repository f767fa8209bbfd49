package store

import (
	"context"
	"maps"
	"slices"

	"sahayak/internal/conversation"
	"sahayak/internal/order"
	"sahayak/internal/planner"
	"sahayak/internal/privacy"
	"sahayak/internal/receipt"
	"sahayak/internal/run"
)

// ReadSelection implements privacy.Store.
func (s *Store) ReadSelection(ctx context.Context, selection privacy.Selection) (out privacy.Records, err error) {
	db := s.read(ctx)
	r, err := reachOf(db, selection)
	if err != nil {
		return out, err
	}
	out = privacy.Records{Conversations: []privacy.Thread{}, Plans: []planner.Plan{}, Calls: r.calls, Tickets: convert(r.tickets, ticketRow.ticket)}
	return out, firstError(
		func() (err error) {
			out.Orders, err = decodeIn[order.Order](db, "SELECT body FROM orders WHERE id IN ? ORDER BY id", r.Orders)
			return err
		},
		func() (err error) {
			out.Receipts, err = decodeIn[receipt.Receipt](db, "SELECT body FROM receipts WHERE call_id IN ? ORDER BY sequence", r.callIDs())
			return err
		},
		func() error {
			rows, err := queryIn[securityEventRow](db, "SELECT * FROM security_events WHERE call_id IN ? AND call_id <> 0", r.callIDs())
			out.SecurityEvents = convert(rows, securityEventRow.event)
			return err
		},
		func() error {
			rows, err := queryIn[deliveryRow](db, "SELECT * FROM webhook_deliveries WHERE subject IN ?", r.subjects())
			out.Deliveries = convert(rows, deliveryRow.delivery)
			return err
		},
		func() error { return s.readSealed(ctx, &r, &out) },
		func() error { return s.readThreads(ctx, &r, &out) },
	)
}

// readSealed adds the real arguments of plans and held calls.
func (s *Store) readSealed(ctx context.Context, r *reach, out *privacy.Records) error {
	for i, c := range out.Calls {
		_, private, err := s.Call(ctx, c.ID)
		if err != nil {
			return err
		}
		out.Calls[i] = c.Revealed(private)
	}
	for _, row := range r.runs {
		if row.Kind == run.Plan {
			plan, err := s.Plan(ctx, row.ID)
			if err != nil {
				return err
			}
			out.Plans = append(out.Plans, plan.Plan)
		}
	}
	return nil
}

// readThreads has no limit on a conversation's length, unlike a transcript.
func (s *Store) readThreads(ctx context.Context, r *reach, out *privacy.Records) error {
	turns := map[string][]run.Run{}
	for ids := range slices.Chunk(r.runIDs(), longestList) {
		runs, err := s.findRuns(ctx, s.read(ctx).Where("id IN ? AND kind = ?", ids, run.Chat).Order("id"))
		if err != nil {
			return err
		}
		for _, turn := range runs {
			turns[turn.ConversationID] = append(turns[turn.ConversationID], turn)
		}
	}
	// Those of a ticket that was opened over MCP belong to no selected conversation.
	numbers := convert(r.tickets, func(t ticketRow) int64 { return t.Number })
	events, err := queryIn[eventRow](s.read(ctx), "SELECT * FROM ticket_events WHERE ticket_number IN ? ORDER BY id", numbers)
	if err != nil {
		return err
	}
	messages, err := queryIn[botMessageRow](s.read(ctx), "SELECT * FROM bot_messages WHERE conversation_id IN ? ORDER BY id", r.Conversations)
	staff := map[string][]conversation.Entry{}
	for _, e := range events {
		staff[e.ConversationID] = append(staff[e.ConversationID], e.entry())
	}
	for _, m := range messages {
		staff[m.ConversationID] = append(staff[m.ConversationID], m.entry())
	}
	ids := slices.AppendSeq(slices.Collect(maps.Keys(turns)), maps.Keys(staff))
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		out.Conversations = append(out.Conversations, privacy.Thread{ID: id, Turns: turns[id], Staff: staff[id]})
	}
	return err
}
