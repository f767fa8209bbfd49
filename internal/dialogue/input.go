package dialogue

import (
	"cmp"
	"context"
	"strconv"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/customer"
	"sahayak/internal/guard/pii"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/tool"
)

// askedInput returns the input that the task's open question is for, if any.
func askedInput(task *conversation.Task, in *agent.Intent) (agent.Input, bool) {
	for _, input := range in.Inputs {
		if input.Name == task.Asked && input.Kind != agent.InputOrder && task.Values[input.Name] == "" {
			return input, task.Verified || !in.NeedsOrder()
		}
	}
	return agent.Input{}, false
}

// takeInput reads the message as the input that was asked for. Anything can be
// text, but a bare answer, a correction of the order or an interruption.
func (t *Turn) takeInput(task *conversation.Task, in *agent.Intent, input agent.Input, answer slot.Answer) bool {
	corrects := slot.MeansAnotherOrder(t.Message) || slot.SaysLittle(t.Message) && (answer == slot.No || bestNumber(t.numbers, slot.Marked) != "")
	switch {
	case corrects && t.namesOtherOrder(task), t.interrupts(in):
		return false
	case input.Kind == agent.InputText && answer != slot.NoAnswer && len(t.numbers) == 0:
		if _, rest := slot.ReadAnswer(t.Message, in.ActionWords); answer >= slot.DontKnow || answer == slot.Wait || len(rest.Tokens) == 0 {
			return false
		}
	case input.Kind == agent.InputNumber && answer == slot.Wait: // "1 min"
		return false
	}
	return t.fill(task, input, true)
}

// fill takes an input's value from the message. Text and numbers are taken only
// when they were asked for.
func (t *Turn) fill(task *conversation.Task, input agent.Input, asked bool) bool {
	var value string
	switch input.Kind {
	case agent.InputText:
		if asked {
			value = t.Masked
		}
	case agent.InputNumber:
		if asked {
			value = slot.Amount(t.Masked)
		}
	case agent.InputPhone:
		value = maskAs(pii.Phone, t.given.Phone)
	case agent.InputEmail:
		value = maskAs(pii.Email, t.given.Email)
	case agent.InputChoice:
		value = slot.Choice(t.Message, input.Choices)
		if at, picked := slot.Pick(t.Message); asked && picked && at < len(input.Choices) {
			value = cmp.Or(value, input.Choices[at])
		}
	case agent.InputPattern:
		value = t.Agent.Patterns[input.Pattern].FindString(t.Masked)
	}
	if value == "" {
		return false
	}
	if task.Values == nil {
		task.Values = map[string]string{}
	}
	task.Values[input.Name] = value
	t.keepGiven = t.keepGiven || input.Kind == agent.InputText || input.Kind == agent.InputPhone || input.Kind == agent.InputEmail
	return true
}

// keepContactInValues stores the phone or e-mail that this turn's inputs mask.
func (t *Turn) keepContactInValues(ctx context.Context, task *conversation.Task) error {
	if !t.keepGiven || !t.given.Reachable() {
		return nil
	}
	earlier, err := t.Contacts.Get(ctx, task.Contact)
	task.Contact, t.keepGiven = t.Contacts.Add(t.given.Or(earlier), customer.Typed), false
	return err
}

// arguments turns a task's inputs into an HTTP tool's arguments.
func arguments(in *agent.Intent, task *conversation.Task, contact customer.Contact) tool.Arguments {
	arguments := tool.Arguments{}
	for _, input := range in.Inputs {
		switch value := task.Values[input.Name]; input.Kind {
		case agent.InputOrder:
			arguments[input.Name] = task.Order
		case agent.InputNumber:
			arguments[input.Name], _ = strconv.ParseFloat(value, 64) // checked by slot.Amount
		case agent.InputPhone:
			arguments[input.Name] = contact.Phone
		case agent.InputEmail:
			arguments[input.Name] = contact.Email
		default:
			arguments[input.Name] = value
		}
	}
	return arguments
}

func maskAs(kind pii.Kind, value string) string {
	if value == "" {
		return ""
	}
	return pii.Mask(value, []pii.Span{{Kind: kind, End: len(value)}})
}

// IsGivingDetails reports whether the message is a short answer or an input, such
// as an address, whose words say nothing of the language that the customer speaks.
func (t *Turn) IsGivingDetails() bool {
	switch t.State.Awaiting {
	case "", conversation.AwaitChoice, conversation.AwaitHandoff:
		return t.Reading.bare != slot.NoAnswer
	case conversation.AwaitOrder, conversation.AwaitProof, conversation.AwaitContact, conversation.AwaitConfirmation:
		_, rest := slot.ReadAnswer(t.Message, nil)
		return slot.SaysLittle(rest)
	}
	return true
}
