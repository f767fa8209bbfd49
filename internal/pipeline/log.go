package pipeline

import (
	"context"
	"encoding/json"
	"slices"

	"sahayak/internal/dialogue"
	"sahayak/internal/gate"
	"sahayak/internal/guard/pii"
	"sahayak/internal/policy"
	"sahayak/internal/run"
	"sahayak/internal/ticket"
	"sahayak/internal/tool"
)

// log is stage 9. A turn that only answers is queued; one that asks or changes
// anything is committed before its reply leaves.
func (t *turn) log(ctx context.Context) (err error) {
	t.recordOutcome()
	talk, record := &t.talk, &t.record
	talk.State.Ticketed = len(talk.Tickets.Unresolved) > 0
	if t.request.Test {
		talk.State.TestTickets = talk.Tickets.Unresolved
	}
	record.State, record.Contacts = talk.State, talk.Contacts.Added
	record.Opened, record.Changed, record.Revised = talk.Tickets.Opened(), talk.Tickets.Changed(), talk.Tickets.Revised()
	record.Entries = talk.Gate.Entries
	record.Durable = t.mustOutlastACrash()

	// The stored row cannot hold the time that it takes to store it.
	lap := t.lap
	t.endLap(&record.Run.Latency.Logging)
	t.lap = lap
	if record.Replay != nil {
		response := t.response()
		if record.Replay.Response, err = json.Marshal(response); err != nil {
			return err
		}
		// The first reply and its repeats are the same, latencies included.
		if err := json.Unmarshal(record.Replay.Response, &t.kept); err != nil {
			return err
		}
	}
	// A customer who has hung up has still been heard.
	return t.Store.Append(context.WithoutCancel(ctx), record)
}

// mustOutlastACrash reports whether a later turn, or anyone else, relies on this one.
func (t *turn) mustOutlastACrash() bool {
	state, record := &t.talk.State, &t.record
	return state.Awaiting != "" || state.Ticketed || len(state.Tasks) > 0 ||
		len(record.Contacts) > 0 || record.Replay != nil || len(record.Entries) > 0 ||
		slices.ContainsFunc(t.talk.Reply.Invocations, t.hadEffect)
}

// hadEffect finds the calls that are not among the turn's entries, because the
// gate committed their record itself before it made them.
func (t *turn) hadEffect(call gate.Invocation) bool {
	return call.Verdict == policy.Allow && t.talk.Agent.Toolset[call.ToolID].Category != tool.ReadOnly
}

func (t *turn) recordOutcome() {
	reply, outcome := &t.talk.Reply, &t.record.Run.Outcome
	outcome.Action, outcome.Source, outcome.Response = reply.Action, reply.Source, reply.Text()
	outcome.FAQID, outcome.Gap = reply.FAQID, reply.Gap
	outcome.TicketID, outcome.Escalation = reply.TicketID, reply.Escalation
	outcome.Awaiting, outcome.Suggestions = t.talk.State.Awaiting, t.talk.State.Offered
	if t.model != nil {
		outcome.ModelSteps = t.model.Steps
	}
	t.record.Run.Latency.ToolExecution = milliseconds(reply.ToolTime)
	if outcome.Owner = ticket.OwnerOf(t.talk.Tickets.Unresolved); reply.Source == run.FromNobody {
		outcome.Owner = ticket.WithPerson
	}
	if last := len(reply.Invocations) - 1; last >= 0 {
		outcome.Tool, outcome.EarlierTool = &reply.Invocations[last], reply.Invocations[:last]
	}
	// "1042" or "yes" means what the request that it answers meant.
	if topic := reply.Continues; topic != nil {
		outcome.Classification.Intent, outcome.Classification.Confidence = topic.Intent, truncated(topic.Confidence)
	}
	if slices.ContainsFunc(reply.Parts, func(part dialogue.Part) bool { return part.Origin == dialogue.ToolTemplate }) {
		outcome.Response = pii.MaskText(outcome.Response)
	}
}
