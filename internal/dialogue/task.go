package dialogue

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/reply"
	"sahayak/internal/ticket"
	"sahayak/internal/tool"
)

const maxTasks = 3

// startTasks begins a request that needs a tool, once for each order it lists.
// A lookup is a side question to the task in hand; anything else replaces it.
func (t *Turn) startTasks(r request) {
	t.noteTopic(r)
	task := conversation.Task{Topic: conversation.Topic{Intent: r.Intent, Confidence: r.Confidence}, Summary: t.Masked}
	for _, input := range r.intent.Inputs {
		t.fill(&task, input, false)
	}

	orders := []string{""}
	if r.intent.NeedsOrder() {
		orders = t.ordersOf(r)
	}
	var started, earlier []conversation.Task
	for _, old := range t.State.Tasks {
		switch {
		case old.Asked == "":
			started = append(started, old)
		case onlyLooksUp(r.intent) && !onlyLooksUp(t.Agent.Intent(old.Intent)):
			earlier = append(earlier, old)
		default:
			// The new request is about the same order, unless it names one.
			if orders[0] == "" && r.intent.NeedsOrder() && !slot.MeansAnotherOrder(r.message) {
				orders[0] = old.Order
			}
		}
	}
	for _, task.Order = range orders {
		started = append(started, task)
	}
	tasks := conversation.State{Tasks: append(started, earlier...)}.Clone().Tasks
	t.State.Tasks = tasks[:min(len(tasks), maxTasks)]
}

// ordersOf returns the orders that a request is about, or one blank.
func (t *Turn) ordersOf(r request) []string {
	numbers := t.orderNumbers(r.message)
	if at := slices.IndexFunc(numbers, func(n slot.OrderNumber) bool { return n.Also && n.Certainty >= slot.Bare }); at > 0 {
		return []string{numbers[at-1].Text, numbers[at].Text}
	}
	return []string{cmp.Or(bestNumber(numbers, slot.Bare), t.State.Mentioned, t.State.Order)}
}

func onlyLooksUp(in *agent.Intent) bool {
	return in.Action != agent.ToolCall || in.Tool == tool.OrderLookup
}

// work takes the unfinished tasks as far as they go: until one has to ask.
func (t *Turn) work(ctx context.Context) error {
	for len(t.State.Tasks) > 0 && t.State.Awaiting == "" {
		task := &t.State.Tasks[0]
		if t.held && task.Asked == conversation.AwaitConfirmation {
			return nil
		}
		t.Reply.did(agent.ToolCall)
		if err := t.advance(ctx, task, t.Agent.Intent(task.Intent)); err != nil {
			return err
		}
	}
	return nil
}

// advance ends with the task finished and removed, or with a question.
func (t *Turn) advance(ctx context.Context, task *conversation.Task, in *agent.Intent) error {
	if err := t.keepContactInValues(ctx, task); err != nil {
		return err
	}
	if in.NeedsOrder() && !task.Verified {
		return t.establishOrder(ctx, task, in)
	}
	if in.Tool == tool.CreateTicket && !task.Confirmed {
		filed, err := t.Tickets.Filed(ctx, task.Order, in.Name)
		if err != nil || filed != "" {
			t.finish()
			t.announce(reply.AlreadyFiled, filed)
			return err
		}
	}
	for _, input := range in.Inputs {
		if input.Kind != agent.InputOrder && task.Values[input.Name] == "" {
			t.askForInput(task, input)
			return nil
		}
	}
	if in.Confirm && !task.Confirmed {
		t.askToConfirm(task, in)
		return nil
	}
	return t.callTool(ctx, task, in)
}

// finish removes the task in hand.
func (t *Turn) finish() { t.State.Tasks = t.State.Tasks[1:] }

// await opens a task's question. It reports whether the customer has just
// failed to answer the same one.
func (t *Turn) await(task *conversation.Task, question string) (again bool) {
	if task.Asked != question {
		task.Failures = 0
	}
	again = task.Failures > 0 && len(t.Reply.Parts) == 0
	task.Asked, t.State.Awaiting = question, question
	return again
}

func (t *Turn) askForInput(task *conversation.Task, input agent.Input) {
	if t.await(task, input.Name) {
		t.say(reply.NotUnderstood, nil)
	}
	t.sayTemplate(input.Prompt)
	if input.Kind == agent.InputChoice {
		t.quote("("+strings.Join(input.Choices, " / ")+")", false)
	}
}

func (t *Turn) askToConfirm(task *conversation.Task, in *agent.Intent) {
	if t.await(task, conversation.AwaitConfirmation) {
		t.say(reply.NotUnderstood, nil)
	}
	line := reply.Confirm
	if in.Tool == tool.CreateTicket && task.Order != "" {
		line = reply.ConfirmOrder
	}
	t.say(line, reply.Values{"request": t.label(in), "order": task.Order})
}

// giveUp hands a task that cannot be finished to a person.
func (t *Turn) giveUp(ctx context.Context, task *conversation.Task) error {
	t.Masked = task.Summary
	if !task.Verified {
		t.State.Mentioned = task.Order
	}
	return t.handOver(ctx, ticket.Ticket{
		Reason:         task.Intent,
		Priority:       t.Agent.Intent(task.Intent).Priority,
		Details:        task.Values,
		DetailsContact: task.Contact,
	})
}
