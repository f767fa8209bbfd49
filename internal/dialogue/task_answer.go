package dialogue

import (
	"context"
	"slices"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/nlu/slot"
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
	// "Nahi chahiye" calls a request off at any of its questions.
	callsOff := answer == slot.NeverMind || answer == slot.No && rest.Words() > 0 && len(t.numbers) == 0 && !t.given.Reachable() && slot.Urges(rest, nil)

	refused := false
	switch {
	case plain && answer != slot.NeverMind && t.before.Awaiting != task.Asked:
		// The last question was not the task's, so neither is the answer.
		if answer == slot.Yes {
			t.say(reply.AskMore, nil)
		}
	case slot.Aborts(t.Message, in.ActionWords):
		t.drop(task)
	case wantsInput && t.takeInput(task, in, input, answer):
	case callsOff:
		t.drop(task)
		refused = true
	case confirming && t.amendInputs(task, in, answer, rest):
	case t.takeOrder(task, in, answer):
		t.answerAside()
	case confirming && answer == slot.No:
		t.turnDown()
		refused = true
	case confirming && task.Aside && slot.OnlyAcknowledges(t.Message):
		t.say(reply.YesOrNo, nil)
	case confirming && answer == slot.Yes && t.agrees(task, in, rest):
		task.Confirmed = true
	case answer == slot.Wait && (plain || !t.isOtherRequest(task, in)):
		t.say(reply.TakeYourTime, nil)
	case answer == slot.DontKnow && !t.callsForPerson(rest), plain, !t.isOtherRequest(task, in):
		t.Reply.Continues = &topic
		return true, t.fail(ctx, task, in)
	default:
		return false, nil
	}
	if refused && t.turnsTo(rest, in) {
		return false, nil
	}
	t.Reply.Continues = &topic
	return true, nil
}

// answerAside answers a question that came along with the proof.
func (t *Turn) answerAside() {
	r := t.Reading.requests[len(t.Reading.requests)-1]
	if t.given.Reachable() && slot.Asks(r.message) && !slot.SaysLittle(r.message) && t.hasFAQ(r) {
		t.answerWith(&t.Agent.FAQs[consult(t.Agent, r).Candidates[0].Entry])
	}
}

// turnDown abandons the task in hand alone: each order is confirmed by itself.
func (t *Turn) turnDown() {
	if t.finish(); len(t.State.Tasks) == 0 {
		t.State.Topic = nil
	}
	t.say(reply.Dropped, nil)
}

// drop abandons a task, and the others that the same message began.
func (t *Turn) drop(task *conversation.Task) {
	summary := task.Summary
	t.State.Tasks = slices.DeleteFunc(t.State.Tasks, func(other conversation.Task) bool { return other.Summary == summary })
	t.State.Topic, t.State.Mentioned = nil, ""
	t.say(reply.Dropped, nil)
}

// fail counts a reply that did not answer the question. The second gets a person.
func (t *Turn) fail(ctx context.Context, task *conversation.Task, in *agent.Intent) error {
	t.noteContact()
	if task.Failures++; task.Failures >= maxFailures {
		return t.giveUp(ctx, task)
	}
	_, wantsInput := askedInput(task, in)
	switch r := t.Reading.requests[0]; {
	case task.Asked == conversation.AwaitOrder && t.given.Phone == t.Message.Text:
		t.say(reply.MarkOrder, nil)
	case r.inScope(distinct) && r.grievance():
		t.sayTemplate(r.intent.Reply)
	case task.Asked == conversation.AwaitConfirmation && !wantsInput:
		t.say(reply.YesOrNo, nil)
	case r.inScope(distinct) && (r.intent == in || r.smallTalk()):
	case task.Asked != conversation.AwaitOrder && task.Asked != conversation.AwaitProof:
		t.say(reply.NotUnderstood, nil)
	}
	return nil
}
