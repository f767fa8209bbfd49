package dialogue

import (
	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/order"
)

// takeOrder reads the message as the task's order number, a correction of it, or
// the proof that was asked for.
func (t *Turn) takeOrder(task *conversation.Task, in *agent.Intent, answer slot.Answer) bool {
	little := slot.SaysLittle(t.Message)
	if !in.NeedsOrder() || !little && t.turnsElsewhere(task, in, answer) {
		return false
	}
	certainty := slot.Bare
	if task.Order == "" && little && answer != slot.Wait {
		certainty = slot.Short
	}
	number := bestNumber(t.numbers, certainty)
	proves := task.Asked == conversation.AwaitProof && t.given.Reachable()

	switch {
	case task.Order == "" && number != "":
		t.giveOrder(number)
	case !t.namesOtherOrder(task):
		return proves
	case number != "" && answer != slot.No && slot.Adds(t.Message) && len(t.State.Tasks) < maxTasks:
		t.State.Tasks = append(t.State.Tasks, conversation.Task{Topic: task.Topic, Summary: t.Masked, Order: number})
	case task.Asked == conversation.AwaitProof && !proves && len(t.Message.Tokens) == 1:
		// A number by itself may as well be a part of a phone number.
		if len(number) != len(order.Number(task.Order).Core()) || task.Failures+1 >= maxFailures {
			return false
		}
		task.Failures++
		fallthrough
	default:
		task.Order, task.Verified, t.corrected = number, false, true
		t.State.Order, t.State.Mentioned = "", number
	}
	return true
}

// giveOrder hands the number to each task that lacks one. Other orders that the
// message lists get a task of their own.
func (t *Turn) giveOrder(number string) {
	orders := listedOrders(t.numbers)
	if orders == nil {
		orders = []string{number}
	}
	var tasks []conversation.Task
	for _, task := range t.State.Tasks {
		if task.Order != "" || !t.Agent.Intent(task.Intent).NeedsOrder() {
			tasks = append(tasks, task)
			continue
		}
		task.Asked, task.Failures = "", 0
		tasks = append(tasks, forEachOrder(task, orders)...)
	}
	t.State.Tasks = tasks[:min(len(tasks), maxTasks)]
	t.mention(orders[0])
}

func (t *Turn) namesOtherOrder(task *conversation.Task) bool {
	number := bestNumber(t.numbers, slot.Bare)
	return task.Order != "" && (slot.MeansAnotherOrder(t.Message) || number != "" && !order.Number(number).Names(order.Number(task.Order)))
}
