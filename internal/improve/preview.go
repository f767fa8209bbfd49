package improve

import (
	"context"
	"slices"
	"time"

	"sahayak/internal/agent"
	"sahayak/internal/auth"
	"sahayak/internal/conversation"
	"sahayak/internal/fault"
	"sahayak/internal/pipeline"
	"sahayak/internal/run"
)

// replayedRuns is how many of the latest runs a preview replays.
const replayedRuns = 500

// Preview is what a lesson would change.
type Preview struct {
	Replayed int      `json:"replayed" doc:"How many different messages were replayed."`
	Changes  []Change `json:"changes" doc:"The lesson's own messages come first."`
}

// Change is a message that would be answered differently.
type Change struct {
	Message string `json:"message"`
	Taught  bool   `json:"taught" doc:"It is one of the lesson's messages, rather than a side effect."`
	Before  Answer `json:"before"`
	After   Answer `json:"after"`
}

// Answer is the reply to a message that opens a conversation.
type Answer struct {
	Text   string       `json:"text"`
	Intent string       `json:"intent"`
	Action agent.Action `json:"action"`
	Source run.Source   `json:"source"`
	FAQID  string       `json:"faqId,omitempty"`
	Gap    run.Gap      `json:"gap,omitempty"`
}

// Preview replays the lesson's messages and the agent's recent ones, with and
// without the lesson. Each opens a conversation of its own; no tool runs, and
// nothing is logged.
func (c Coach) Preview(ctx context.Context, current *agent.Snapshot, lesson Lesson) (Preview, error) {
	preview := Preview{Changes: []Change{}}
	taught, err := c.Agents.Preview(ctx, current, lesson.applyTo)
	if err != nil {
		return preview, err
	}
	recent, _, err := c.Store.Runs(ctx, run.Filter{Kind: run.Chat, Agents: []string{current.ID}, Test: new(false), Limit: replayedRuns})
	if err != nil {
		return preview, err
	}
	messages := slices.Clone(lesson.Messages)
	for i := range recent {
		messages = append(messages, recent[i].Message)
	}

	before, after, seen := c.rehearse(current), c.rehearse(taught), map[string]bool{}
	for i, message := range messages {
		key := agent.Sameness(message)
		if seen[key] {
			continue
		}
		seen[key] = true
		change := Change{Message: message, Taught: i < len(lesson.Messages)}
		if change.Before, err = before.answer(ctx, message); err == nil {
			change.After, err = after.answer(ctx, message)
		}
		if fault.Is(err, fault.CodeInvalid) { // masking can take a message past the length limit
			continue
		} else if err != nil {
			return preview, err
		}
		if preview.Replayed++; change.Before.Text != change.After.Text || change.Before.Action != change.After.Action {
			preview.Changes = append(preview.Changes, change)
		}
	}
	return preview, nil
}

// rehearsal is the pipeline's surroundings for one snapshot, with the effects taken out.
type rehearsal struct {
	pipeline.Store
	snapshot agent.Snapshot
	pipeline pipeline.Pipeline
}

func (c Coach) rehearse(snapshot *agent.Snapshot) *rehearsal {
	r, now := &rehearsal{Store: c.Store, snapshot: *snapshot}, c.Now()
	r.snapshot.Toolset = snapshot.Toolset.Inert()
	r.pipeline = pipeline.Pipeline{Agents: r, Store: r, Gate: c.Gate, Now: func() time.Time { return now }}
	return r
}

func (r *rehearsal) Get(string) (*agent.Snapshot, error)              { return &r.snapshot, nil }
func (r *rehearsal) Append(context.Context, *conversation.Turn) error { return nil }

var rehearser = pipeline.Caller{Principal: auth.Principal{ID: "preview", Scopes: []auth.Scope{auth.Run}}}

func (r *rehearsal) answer(ctx context.Context, message string) (Answer, error) {
	response, err := r.pipeline.Run(ctx, &pipeline.Request{Message: message, Test: true, Caller: rehearser})
	if err != nil {
		return Answer{}, err
	}
	return Answer{response.Response, response.Classification.Intent, response.Action, response.Source, response.FAQID, response.Gap}, nil
}
