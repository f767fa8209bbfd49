package dialogue

import (
	"context"
	"slices"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/nlu/faq"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/nlu/text"
	"sahayak/internal/reply"
)

// takeTaskAnswer reads the message as the answer to the question of the task in
// hand. It reports false if the message is, or also holds, a new request.
func (t *Turn) takeTaskAnswer(ctx context.Context, task *conversation.Task) (bool, error) {
	if t.Reading.declined != nil {
		return false, nil
	}
	in, topic := t.Agent.Intent(task.Intent), task.Topic
	answer, rest := slot.ReadAnswer(t.Message, in.ActionWords)
	plain := len(rest.Tokens) == 0
	input, wantsInput := askedInput(task, in)
	confirming := task.Asked == conversation.AwaitConfirmation && !wantsInput

	switch {
	case plain && answer != slot.NeverMind && t.before.Awaiting != task.Asked:
		// The last question was not the task's, so neither is the answer.
		if answer == slot.Yes {
			t.say(reply.AskMore, nil)
		}
	case wantsInput && t.takeInput(task, in, input, answer):
	case answer == slot.NeverMind:
		if t.drop(task); !plain && t.turnsTo(rest, in) {
			return false, nil
		}
	case confirming && t.amendInputs(task, in, answer, rest), t.takeOrder(task, in, answer):
	case confirming && answer == slot.No:
		if t.finish(); len(t.State.Tasks) == 0 {
			t.State.Topic = nil
		}
		if t.say(reply.Dropped, nil); !plain && t.turnsTo(rest, in) {
			return false, nil
		}
	case confirming && answer == slot.Yes && t.agrees(task, in, rest):
		task.Confirmed = true
	case answer == slot.Wait && (plain || !slot.Asks(rest)):
		t.say(reply.TakeYourTime, nil)
	case answer == slot.DontKnow && !t.callsForPerson(rest), plain, !t.isOtherRequest(task, in):
		t.Reply.Continues = &topic
		return true, t.fail(ctx, task, in)
	default:
		return false, nil
	}
	t.Reply.Continues = &topic
	return true, nil
}

// drop abandons a task, and the others that the same message began.
func (t *Turn) drop(task *conversation.Task) {
	summary := task.Summary
	t.State.Tasks = slices.DeleteFunc(t.State.Tasks, func(other conversation.Task) bool { return other.Summary == summary })
	t.State.Topic, t.State.Mentioned = nil, ""
	t.say(reply.Dropped, nil)
}

// turnsTo reports whether what follows a refusal is another request, and if so
// makes it the turn's Reading.
func (t *Turn) turnsTo(rest text.Message, refused *agent.Intent) bool {
	t.Reading = Read(t.Agent, rest)
	return slices.ContainsFunc(t.Reading.requests, func(r request) bool {
		return r.inScope(t.Threshold) && r.intent != refused && !r.smallTalk() || t.hasFAQ(r)
	})
}

// fail counts a reply that did not answer the question. The second gets a person.
func (t *Turn) fail(ctx context.Context, task *conversation.Task, in *agent.Intent) error {
	t.noteContact()
	if task.Failures++; task.Failures >= maxFailures {
		return t.giveUp(ctx, task)
	}
	switch r := t.Reading.requests[0]; {
	case r.inScope(distinct) && r.grievance():
		t.sayTemplate(r.intent.Reply)
	case r.inScope(distinct) && (r.intent == in || r.smallTalk()):
	case task.Asked != conversation.AwaitOrder && task.Asked != conversation.AwaitProof:
		t.say(reply.NotUnderstood, nil)
	}
	return nil
}

// agrees reports whether what follows a "yes" leaves it standing: nothing, the
// same request again, or the reason for it.
func (t *Turn) agrees(task *conversation.Task, in *agent.Intent, rest text.Message) bool {
	if t.before.Awaiting != conversation.AwaitConfirmation || t.namesOtherOrder(task) || slot.Hedges(rest) {
		return false
	}
	if slot.SaysLittle(rest) || slot.Urges(rest, in.ActionWords) {
		return true
	}
	again := classify(t.Agent, rest)
	return again.inScope(distinct) && (again.intent == in || again.grievance()) && !slot.General(rest)
}

func (t *Turn) callsForPerson(part text.Message) bool {
	r := classify(t.Agent, part)
	return !slot.SaysLittle(part) && r.inScope(distinct) && r.wantsPerson()
}

// isOtherRequest reports whether the message is understood, as something other
// than the task in hand.
func (t *Turn) isOtherRequest(task *conversation.Task, in *agent.Intent) bool {
	return slices.ContainsFunc(t.Reading.requests, func(r request) bool {
		return r.inScope(t.Threshold) && !t.belongsTo(r, task, in) || t.hasFAQ(r)
	})
}

// belongsTo reports whether a request only goes on about the task in hand.
func (t *Turn) belongsTo(r request, task *conversation.Task, in *agent.Intent) bool {
	switch {
	case r.intent == in:
		return true
	case r.smallTalk():
		// A greeting would put its own question before the task's.
		return asksBack(r.intent.Reply.In(t.State.Language))
	case r.grievance():
		return in.Confirm && in.NeedsOrder()
	}
	return !task.Verified && (onlyLooksUp(in) || !slot.Asks(r.message)) && r.intent.Report != "" && r.intent.Report != agent.ReportRefund &&
		(r.intent.Action == agent.ToolCall || slot.AsksWhen(r.message) && !slot.General(r.message))
}

// hasFAQ reports whether an FAQ answers the request.
func (t *Turn) hasFAQ(r request) bool {
	aboutOwnOrder := r.inScope(likely) && t.isAboutOwnOrder(r)
	return t.Reading.bare == slot.NoAnswer && !aboutOwnOrder && consult(t.Agent, r).Verdict == faq.Answer
}
