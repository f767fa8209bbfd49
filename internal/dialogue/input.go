package dialogue

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/customer"
	"sahayak/internal/guard/pii"
	"sahayak/internal/nlu/faq"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/nlu/text"
	"sahayak/internal/tool"
)

// takeValue reads the message as what the task asked for, or as a correction of
// its order.
func (t *Turn) takeValue(task *conversation.Task, in *agent.Intent, answer slot.Answer) bool {
	if at := slices.IndexFunc(in.Inputs, func(i agent.Input) bool { return i.Name == task.Asked && i.Kind != agent.InputOrder }); at >= 0 {
		input := in.Inputs[at]
		corrects := answer == slot.No || slot.MeansAnotherOrder(t.Message) || slot.SaysLittle(t.Message) && bestNumber(t.numbers, slot.Marked) != ""
		if !corrects || !t.namesOtherOrder(task) {
			return (input.Kind != agent.InputText || t.isFreeText(in)) && t.fill(task, input, true)
		}
	}
	if !in.NeedsOrder() || !slot.SaysLittle(t.Message) && t.turnsElsewhere(in) {
		return false
	}

	certainty := slot.Bare
	if task.Asked == conversation.AwaitOrder && slot.SaysLittle(t.Message) {
		certainty = slot.Short
	}
	number := bestNumber(t.numbers, certainty)
	proves := task.Asked == conversation.AwaitProof && t.given.Reachable()
	switch {
	case task.Asked == conversation.AwaitOrder && number != "", t.namesOtherOrder(task):
		// Corrections must not keep a question open for ever.
		if task.Asked == conversation.AwaitOrder {
			task.Failures = 0
		} else if t.State.Contact == "" && !proves && len(t.Message.Tokens) == 1 {
			task.Failures++
		}
		task.Order, task.Verified, t.corrected = number, false, true
		t.State.Order, t.State.Mentioned = "", ""
	case !proves:
		t.noteContact()
		return false
	}
	return task.Failures < maxFailures
}

// turnsElsewhere reports whether a message that holds a number or a contact is
// a different request all the same: "actually, cancel 1042".
func (t *Turn) turnsElsewhere(current *agent.Intent) bool {
	return !t.given.Reachable() && slices.ContainsFunc(t.Reading.requests, func(r request) bool {
		return r.inScope(max(t.Threshold, distinct)) && r.intent != current && r.intent.Tool != tool.OrderLookup && !r.smallTalk()
	})
}

// isFreeText reports whether the message can be a text input. Anything can, but
// a bare yes or no, a call for a person, or a question that an FAQ answers.
func (t *Turn) isFreeText(current *agent.Intent) bool {
	if answer, rest := slot.ReadAnswer(t.Message, nil); answer != slot.NoAnswer && len(rest.Tokens) == 0 {
		return false
	}
	asks := strings.Contains(t.Message.Text, "?") || slot.General(t.Message)
	return !slices.ContainsFunc(t.Reading.requests, func(r request) bool {
		return r.inScope(distinct) && r.intent != current && (asks || r.wantsPerson()) || asks && consult(t.Agent, r).Verdict == faq.Answer
	})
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
			value = onlyNumber(t.Masked)
		}
	case agent.InputPhone:
		value = maskAs(pii.Phone, t.given.Phone)
	case agent.InputEmail:
		value = maskAs(pii.Email, t.given.Email)
	case agent.InputChoice:
		value = chosen(t.Message, input.Choices, asked)
	case agent.InputPattern:
		value = t.Agent.Patterns[input.Pattern].FindString(t.Masked)
	}
	if value == "" {
		return false
	}
	if task.Values == nil {
		task.Values = map[string]string{}
	}
	task.Values[input.Name], task.Failures = value, 0
	t.keepGiven = t.keepGiven || input.Kind == agent.InputText || input.Kind == agent.InputPhone || input.Kind == agent.InputEmail
	return true
}

// keepContactInValues stores the phone or e-mail that this turn's inputs mask.
func (t *Turn) keepContactInValues(ctx context.Context, task *conversation.Task) error {
	if !t.keepGiven || !t.given.Reachable() {
		return nil
	}
	earlier, err := t.Contacts.Get(ctx, task.Contact)
	task.Contact, t.keepGiven = t.Contacts.Add(t.given.Or(earlier)), false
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
			arguments[input.Name], _ = strconv.ParseFloat(value, 64) // checked by onlyNumber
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

// onlyNumber returns the one number in s, without currency or grouping, or "".
func onlyNumber(s string) string {
	var numbers []string
	for field := range strings.FieldsFuncSeq(s, func(r rune) bool { return !strings.ContainsRune("0123456789.,", r) }) {
		if field = strings.Trim(strings.ReplaceAll(field, ",", ""), "."); field != "" {
			numbers = append(numbers, field)
		}
	}
	if len(numbers) != 1 {
		return ""
	}
	if _, err := strconv.ParseFloat(numbers[0], 64); err != nil {
		return ""
	}
	return numbers[0]
}

// chosen returns the one choice that m names, or that it picks by number.
func chosen(m text.Message, choices []string, asked bool) string {
	var named string
	for _, choice := range choices {
		words := text.Analyze(choice).Tokens
		for i := 0; i+len(words) <= len(m.Tokens) && named != choice; i++ {
			if slices.EqualFunc(words, m.Tokens[i:i+len(words)], func(a, b text.Token) bool { return a.Lower == b.Lower }) {
				if named != "" {
					return ""
				}
				named = choice
			}
		}
	}
	if at, picked := slot.Pick(m); asked && picked && at < len(choices) {
		return cmp.Or(named, choices[at])
	}
	return named
}

// IsGivingDetails reports whether the bot has asked for an input, such as an
// address, whose words say nothing of the language that the customer speaks.
func (t *Turn) IsGivingDetails() bool {
	switch t.State.Awaiting {
	case "", conversation.AwaitChoice, conversation.AwaitHandoff:
		return false
	case conversation.AwaitOrder, conversation.AwaitProof, conversation.AwaitContact, conversation.AwaitConfirmation:
		_, rest := slot.ReadAnswer(t.Message, nil)
		return slot.SaysLittle(rest)
	}
	return true
}
