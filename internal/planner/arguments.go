package planner

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sahayak/internal/agent"
	"sahayak/internal/guard/pii"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/ticket"
	"sahayak/internal/tool"
)

const orderID = "orderId"

// filler takes a tool's arguments from a clause, by the tool's schema. It leaves
// out what the goal does not say, which the gate then reports as missing.
type filler struct {
	agent *agent.Snapshot
	// recent holds the ids that earlier clauses gave, by argument.
	recent map[string]string
}

// calls returns the arguments of one call for each order that the clause lists.
func (f filler) calls(c clause, w wish) (all []tool.Arguments) {
	arguments, runs := tool.Arguments{}, numberRuns(c.Message)
	parameters, orderArguments := w.tool.Arguments(), f.agent.OrderArguments(w.tool.Name)
	var orderArgument string
	for _, p := range parameters {
		if slices.Contains(orderArguments, p.Name) || slices.Equal(nameWords(p.Name), []string{"order", "id"}) {
			orderArgument = p.Name
		} else if words := nameWords(p.Name); len(words) > 1 && words[len(words)-1] == "id" {
			if id := runs.takeID(c.Message, words[len(words)-2]); id != "" || p.Required && f.recent[p.Name] != "" {
				arguments[p.Name] = cmp.Or(id, f.recent[p.Name])
			}
		}
	}
	wantsNumber := slices.ContainsFunc(parameters, tool.Argument.IsNumber)
	orders := runs.takeOrders(c.Message, wantsNumber && (f.recent[orderID] != "" || orderArgument == ""))
	if len(orders) == 0 && (len(arguments) == 0 || slices.Contains(w.tool.RequiredArguments(), orderArgument)) {
		orders = []string{f.recent[orderID]}
	}

	if w.tool.Name == tool.CreateTicket {
		arguments = ticketArguments(c, w.intent)
	}
	for _, p := range parameters {
		if _, filled := arguments[p.Name]; !filled && p.Name != orderArgument {
			if value := f.value(c, w, p, &runs); value != nil {
				arguments[p.Name] = value
			}
		}
	}
	for _, number := range orders {
		if number != "" && orderArgument != "" {
			all = append(all, maps.Clone(arguments))
			all[len(all)-1][orderArgument] = number
		}
	}
	if all == nil {
		return []tool.Arguments{arguments}
	}
	return all
}

// value returns nil for an argument that the clause does not give.
func (f filler) value(c clause, w wish, p tool.Argument, runs *runs) any {
	var value string
	switch name := strings.ToLower(p.Name); {
	case p.IsNumber():
		if number, err := strconv.ParseFloat(runs.takeAmount(c.Message), 64); err == nil {
			return number
		}
	case len(p.Choices) > 0:
		value = slot.Choice(c.Message, p.Choices)
	case p.Format == "email" || strings.Contains(name, "email"):
		value = cmp.Or(c.contacts[pii.Email]...)
	case strings.Contains(name, "phone") || strings.Contains(name, "mobile"):
		value = cmp.Or(c.contacts[pii.Phone]...)
	case f.pattern(w, p) != nil:
		value = f.pattern(w, p).FindString(c.Text)
	case p.Type == "string" && p.Required && !strings.HasSuffix(name, "id"):
		value = cmp.Or(c.said, c.text)
	}
	if value == "" {
		return nil
	}
	return value
}

// pattern is the one by which an intent collects the argument, or else the schema's.
func (f filler) pattern(w wish, p tool.Argument) *regexp.Regexp {
	for _, in := range f.agent.Intents {
		for _, input := range in.Inputs {
			if in.Tool == w.tool.Name && input.Name == p.Name && input.Kind == agent.InputPattern {
				return f.agent.Patterns[input.Pattern]
			}
		}
	}
	if p.Pattern == "" {
		return nil
	}
	pattern, _ := regexp.Compile(strings.TrimSuffix(strings.TrimPrefix(p.Pattern, "^"), "$"))
	return pattern
}

func (f filler) completes(c clause, w wish) bool {
	arguments := f.calls(c, w)[0]
	return !slices.ContainsFunc(w.tool.RequiredArguments(), func(name string) bool { return arguments[name] == nil })
}

// remember keeps a step's ids for the clauses that follow.
func (f filler) remember(arguments tool.Arguments) {
	for name := range arguments {
		f.recent[name] = arguments.Text(name)
	}
}

// noteOrder keeps the order that a clause names.
func (f filler) noteOrder(c clause) {
	runs := numberRuns(c.Message)
	orders := runs.takeOrders(c.Message, true)
	if len(orders) > 0 {
		f.recent[orderID] = orders[len(orders)-1]
	}
}

func ticketArguments(c clause, in *agent.Intent) tool.Arguments {
	if in == nil {
		return tool.Arguments{"reason": "request", "summary": c.text}
	}
	return tool.Arguments{"reason": in.Name, "summary": c.text, "priority": string(cmp.Or(in.Priority, ticket.Normal))}
}

var nameWord = regexp.MustCompile(`[A-Z]?[a-z0-9]+|[A-Z]+`)

// nameWords splits "customerId" or "issue_refund".
func nameWords(name string) []string {
	return strings.Fields(strings.ToLower(strings.Join(nameWord.FindAllString(name, -1), " ")))
}
