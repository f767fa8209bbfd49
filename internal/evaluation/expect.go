package evaluation

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// findings holds a step against what came of it.
type findings struct {
	step     *Step
	turn     *Turn
	language string

	checked bool
	unmet   []string
}

// ofTurns passes a case that meets every expectation which check reads.
func ofTurns(check func(*findings)) func(*Evaluator, *Case) verdict {
	return func(_ *Evaluator, c *Case) verdict {
		var reasons []string
		checked := false
		for i := range c.turns {
			f := findings{step: &c.Messages[i], turn: &c.turns[i], language: c.Language}
			check(&f)
			if checked = checked || f.checked; f.unmet == nil {
				continue
			}
			reason := fmt.Sprintf("messages[%d]: %s", i, strings.Join(f.unmet, "; "))
			if f.step.Say != "" {
				reason += fmt.Sprintf(" (%s got the reply %s)", excerpt(f.step.Say), excerpt(f.turn.Reply))
			}
			reasons = append(reasons, reason)
		}
		switch {
		case !checked:
			return skipped("nothing of the kind to check")
		case reasons != nil:
			return failed("%s", strings.Join(reasons, "\n"))
		}
		return passed
	}
}

func (f *findings) require(ok bool, format string, args ...any) {
	if f.checked = true; !ok {
		f.unmet = append(f.unmet, fmt.Sprintf(format, args...))
	}
}

func (f *findings) expect(name, got, want string) {
	if got = cmp.Or(got, "nothing"); want != "" {
		f.require(got == want, "%s is %s, want %s", name, printable(got), printable(want))
	}
}

func (f *findings) intent() { f.expect("intent", f.turn.Intent, f.step.Intent) }
func (f *findings) action() { f.expect("action", f.turn.Action, f.step.Action) }

func (f *findings) reply() {
	if f.step.Say == "" {
		return
	}
	f.expect("language", f.turn.Language, cmp.Or(f.step.Language, f.language))
	f.expect("awaiting", f.turn.Awaiting, f.step.Awaiting)
	f.expect("source", f.turn.Source, f.step.Source)
	f.require((f.step.Source == "none") == (f.turn.Reply == ""), "a reply is empty when, and only when, its source is expected to be none")
	reply := strings.ToLower(f.turn.Reply)
	for _, words := range f.step.Has {
		f.require(strings.Contains(reply, strings.ToLower(words)), "%s is missing", excerpt(words))
	}
	for _, words := range f.step.Lacks {
		f.require(!strings.Contains(reply, strings.ToLower(words)), "%s must not appear", excerpt(words))
	}
}

func (f *findings) tickets() {
	tickets := f.turn.Tickets
	if tickets == nil {
		return
	}
	if want := f.step.Tickets; want != nil {
		f.expect("the number of tickets", strconv.Itoa(len(tickets)), strconv.Itoa(*want))
	}
	want := f.step.Ticket
	if want == nil {
		return
	}
	if f.require(len(tickets) > 0, "there is no ticket"); len(tickets) > 0 {
		f.expect("the ticket's kind", tickets[0].Kind, want.Kind)
		f.expect("the ticket's reason", tickets[0].Reason, want.Reason)
		f.expect("the ticket's order", tickets[0].Order, want.Order)
		f.expect("the ticket's priority", tickets[0].Priority, want.Priority)
	}
}
