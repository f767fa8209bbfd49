package dialogue

import (
	"strings"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/nlu/text"
	"sahayak/internal/reply"
	"sahayak/internal/run"
	"sahayak/internal/tool"
)

// askToConfirm shows all that the tool will be given.
func (t *Turn) askToConfirm(task *conversation.Task, in *agent.Intent) {
	task.Aside = task.Asked == conversation.AwaitConfirmation && (t.Reply.Source == run.FromFAQ || t.Reply.Source == run.FromTool)
	t.await(task, conversation.AwaitConfirmation)
	described := t.label(in)
	line := reply.Confirm
	var values []string
	if in.Tool == tool.CreateTicket && task.Order != "" {
		line = reply.ConfirmOrder
	} else if task.Order != "" {
		values = append(values, task.Order)
	}
	for _, input := range in.Inputs {
		if value := task.Values[input.Name]; value != "" {
			values = append(values, value)
		}
	}
	if len(values) > 0 {
		described += " (“" + strings.Join(values, "”, “") + "”)"
	}
	t.say(line, reply.Values{"request": described, "order": task.Order})
}

// agrees reports whether what follows a "yes" leaves it standing: nothing, the
// same request again, or the reason for it.
func (t *Turn) agrees(task *conversation.Task, in *agent.Intent, rest text.Message) bool {
	if t.before.Awaiting != conversation.AwaitConfirmation || t.namesOtherOrder(task) || slot.Hedges(rest) ||
		slot.AsksToShip(t.Message, in.ActionWords) {
		return false
	}
	if slot.SaysLittle(rest) || slot.Urges(rest, in.ActionWords) {
		return true
	}
	again := classify(t.Agent, rest)
	return again.inScope(distinct) && (again.intent == in || again.grievance()) && !slot.General(rest)
}

// amendInputs takes a correction at the confirmation. A value that shows its own
// kind replaces the old one; after "no, …" text and numbers are asked for again.
func (t *Turn) amendInputs(task *conversation.Task, in *agent.Intent, answer slot.Answer, rest text.Message) (amended bool) {
	if t.Reading.bare != slot.NoAnswer || t.interrupts(in) || slot.SaysLittle(t.Message) && t.namesOtherOrder(task) {
		return false
	}
	for _, input := range in.Inputs {
		old := task.Values[input.Name]
		if t.fill(task, input, false) {
			amended = amended || task.Values[input.Name] != old || t.given.Reachable()
		}
	}
	if amended || answer != slot.No || len(rest.Tokens) == 0 || len(t.numbers) == 0 && !t.given.Reachable() && !slot.Corrects(t.Message) {
		return amended
	}
	for _, input := range in.Inputs {
		if input.Kind == agent.InputText || input.Kind == agent.InputNumber {
			delete(task.Values, input.Name)
			amended = true
		}
	}
	return amended
}
