package dialogue

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/reply"
	"sahayak/internal/ticket"
	"sahayak/internal/tool"
)

// maxTasks is how many unfinished requests a conversation keeps.
const maxTasks = 4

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

	earlier := slices.DeleteFunc(t.State.Tasks[t.started:], func(old conversation.Task) bool {
		return !onlyLooksUp(r.intent) || onlyLooksUp(t.Agent.Intent(old.Intent))
	})
	tasks := slices.Concat(t.State.Tasks[:t.started], forEachOrder(task, orders), earlier)
	t.State.Tasks, t.started = tasks[:min(len(tasks), maxTasks)], min(t.started+len(orders), maxTasks)
}

func forEachOrder(task conversation.Task, orders []string) (tasks []conversation.Task) {
	for _, task.Order = range orders {
		task.Values = maps.Clone(task.Values)
		tasks = append(tasks, task)
	}
	return tasks
}

// ordersOf returns the orders that a request is about, or one blank.
func (t *Turn) ordersOf(r request) []string {
	numbers := t.orderNumbers(r.message)
	if len(numbers) == 0 && t.Reading.declined != nil {
		numbers = t.numbers // "don't cancel 1042, return it"
	}
	if listed := listedOrders(numbers); listed != nil {
		return listed
	}
	if number := bestNumber(numbers, slot.Bare); number != "" {
		t.mention(number)
	}
	return []string{cmp.Or(t.State.Mentioned, t.State.Order)}
}

// listedOrders returns the numbers in "1042, 1043 and 1044", or nil if there is no list.
func listedOrders(numbers []slot.OrderNumber) (listed []string) {
	for i := 1; i < len(numbers); i++ {
		if before, n := numbers[i-1], numbers[i]; n.Also && min(before.Certainty, n.Certainty) >= slot.Bare {
			listed = append(listed, before.Text, n.Text)
		}
	}
	return slices.Compact(listed)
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
	// A request with details of its own, such as an address, may bring new ones.
	hasDetails := slices.ContainsFunc(in.Inputs, func(input agent.Input) bool { return input.Kind != agent.InputOrder })
	if in.Tool == tool.CreateTicket && !task.Confirmed && !hasDetails {
		filed, err := t.alreadyFiled(ctx, task, in)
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

// alreadyFiled returns the ticket that covers the task, or "". The handoff covers
// a plain wish for a ticket, and the request at which the bot gave up.
func (t *Turn) alreadyFiled(ctx context.Context, task *conversation.Task, in *agent.Intent) (string, error) {
	if t.waiting() {
		handoff := t.currentTicket()
		if len(in.Inputs) == 0 && !in.Confirm || handoff.Reason == in.Name && handoff.OrderID == task.Order {
			return handoff.ID, nil
		}
	}
	return t.Tickets.Filed(ctx, task.Order, in.Name)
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
	t.await(task, input.Name)
	t.sayTemplate(input.Prompt)
	if input.Kind == agent.InputChoice {
		t.quote("("+strings.Join(input.Choices, " / ")+")", false)
	}
}

// giveUp hands a task that cannot be finished to a person.
func (t *Turn) giveUp(ctx context.Context, task *conversation.Task) error {
	t.Masked = task.Summary
	draft := ticket.Ticket{Reason: task.Intent, Priority: t.Agent.Intent(task.Intent).Priority, Details: task.Values, DetailsContact: task.Contact}
	if task.Verified {
		draft.OrderID, t.State.Mentioned = task.Order, ""
	} else if task.Order != "" {
		t.mention(task.Order)
	}
	t.State.Tasks = nil
	return t.handOver(ctx, draft)
}
