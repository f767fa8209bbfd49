package dialogue

import (
	"cmp"
	"strings"
	"time"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/gate"
	"sahayak/internal/reply"
	"sahayak/internal/run"
)

// Reply is what the bot says and did in a turn.
type Reply struct {
	Action      agent.Action
	Source      run.Source
	Parts       []Part
	FAQID       string
	TicketID    string
	Escalation  string
	Gap         run.Gap
	Invocations []gate.Invocation
	ToolTime    time.Duration
	// Continues is the request that the message carried on, if it made none itself.
	Continues *conversation.Topic
}

// Origin says who worded a Part, and so how it is checked.
type Origin uint8

// The origins of a Part.
const (
	// Quoted is an FAQ's answer, or a shipped line filled in from a tool's result.
	Quoted Origin = iota
	// Template is an operator's wording of an intent's reply or of a line.
	Template
	// ToolTemplate is an operator's wording of an HTTP tool's result.
	ToolTemplate
)

// Part is a stretch of a Reply, with what backs it.
type Part struct {
	Text     string
	Origin   Origin
	Evidence []string
	// paragraph starts the part on a line of its own.
	paragraph bool
}

// Text returns the whole reply.
func (r *Reply) Text() string {
	if len(r.Parts) == 1 {
		return r.Parts[0].Text
	}
	var text strings.Builder
	for i, part := range r.Parts {
		switch {
		case i == 0:
		case part.paragraph || r.Parts[i-1].paragraph:
			text.WriteByte('\n')
		default:
			text.WriteByte(' ')
		}
		text.WriteString(part.Text)
	}
	return text.String()
}

// did records an action, unless the turn has already done a weightier one.
func (r *Reply) did(action agent.Action) {
	if r.Action != agent.Escalate && (r.Action != agent.ToolCall || action == agent.Escalate) {
		r.Action = action
	}
}

func (t *Turn) add(part Part) {
	t.Reply.Parts = append(t.Reply.Parts, part)
	t.Reply.Action = cmp.Or(t.Reply.Action, agent.Answer)
	t.Reply.Source = cmp.Or(t.Reply.Source, run.FromTemplate)
}

func (t *Turn) quote(text string, paragraph bool) {
	t.add(Part{Text: text, Evidence: []string{text}, paragraph: paragraph})
}

// say adds one of the bot's lines, in the agent's own wording if it has one.
// A line is left out if a value that it needs is blank.
func (t *Turn) say(line reply.Line, values reply.Values) {
	shipped, complete := reply.Fill(reply.Shipped()[line].In(t.State.Language), values)
	own := t.Agent.Settings.Replies[line].Exactly(t.State.Language)
	switch {
	case !complete:
	case own == "" || t.plainly:
		t.quote(shipped, false)
	default:
		own, _ = reply.Fill(own, values)
		t.add(Part{Text: own, Origin: Template, Evidence: []string{shipped}})
	}
}

// sayTemplate adds an operator's text, if there is any.
func (t *Turn) sayTemplate(text reply.Text) {
	if !text.IsZero() {
		t.add(Part{Text: text.In(t.State.Language), Origin: Template})
	}
}

// ask says a line and awaits the answer to it.
func (t *Turn) ask(line reply.Line, awaiting string) {
	t.say(line, nil)
	t.State.Awaiting = awaiting
}

func (t *Turn) label(in *agent.Intent) string {
	return cmp.Or(in.Label.In(t.State.Language), strings.ReplaceAll(in.Name, "_", " "))
}
