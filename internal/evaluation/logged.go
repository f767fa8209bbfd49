package evaluation

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"sahayak/internal/run"
	"sahayak/internal/tool"
	"sahayak/internal/yamlfile"
)

// TurnOf returns what a suite can expect of the pipeline's outcome.
func TurnOf(o *run.Outcome) Turn {
	turn := Turn{
		Intent: o.Classification.Intent, Language: string(o.Classification.Language), Action: string(o.Action),
		Awaiting: o.Awaiting, Source: string(o.Source), Reply: o.Response,
	}
	for _, call := range o.Calls() {
		arguments := []byte("{}")
		if call.Arguments != nil {
			arguments, _ = json.Marshal(call.Arguments) // they were decoded from JSON
		}
		turn.Calls = append(turn.Calls, ToolCall{call.ToolID, string(arguments)})
	}
	return turn
}

// Saved is a logged conversation as a suite of one case.
type Saved struct {
	Suite string   `json:"suite" doc:"YAML, with the notes as comments."`
	Notes []string `json:"notes" doc:"Where playing it differs from the conversation."`
}

var (
	mask = regexp.MustCompile(`\[(` + strings.Join(slices.Sorted(maps.Keys(standIns)), "|") + `)\]`)
	// changing is what differs in a reply from one time to the next.
	changing = regexp.MustCompile(mask.String() + `|TKT-\w+`)

	// standIns are masked as what they stand for, and are nobody's in particular.
	standIns = map[string]string{
		"PHONE": "9000000000", "EMAIL": "customer@example.com", "CARD": "4111 1111 1111 1111", "SSN": "123-45-6789",
		"AADHAAR": "9999 4105 7058", "PAN": "ABCPE1234F", "UPI": "customer@okhdfcbank", "BANK_ACCOUNT": "000123456789",
		"OTP": "482913", "CVV": "123", "PASSWORD": "Example#123",
	}
)

// Save turns a conversation's runs, oldest first, into a case that expects what
// happened. It holds nothing that the log does not.
func Save(runs []run.Run) (Saved, error) {
	c := Case{ID: "conversation " + runs[0].ID.String(), StandIns: map[string]string{}, ReferenceTrajectory: []Message{}}
	saved := Saved{Notes: []string{}}
	foundOrder := false
	for _, r := range runs {
		if r.Source == run.FromNobody && c.Messages != nil {
			saved.Notes = append(saved.Notes, "The case ends where a person took the conversation over.")
			break
		}
		turn := TurnOf(&r.Outcome)
		c.Messages = append(c.Messages, expecting(r.Message, turn))
		if turn.Calls != nil {
			c.ReferenceTrajectory = append(c.ReferenceTrajectory, Message{Role: "assistant", ToolCalls: turn.Calls})
		}
		for _, found := range mask.FindAllStringSubmatch(r.Message, -1) {
			c.StandIns[found[1]] = standIns[found[1]]
		}
		for _, call := range r.Calls() {
			foundOrder = foundOrder || call.ToolID == tool.OrderLookup && call.Result.Success
		}
	}
	if len(c.StandIns) > 0 {
		saved.Notes = append(saved.Notes, "Personal data is masked. The made-up values under stand_ins are sent in its place.")
	}
	if foundOrder {
		saved.Notes = append(saved.Notes, "An order was found, and the log does not hold the proof that it is the customer's. Unless it is a sample, "+
			"the case fails until the agent has a test order of that number, whose owner's phone or e-mail is under stand_ins, or under a message's customer.")
	}
	content, err := yamlfile.Marshal(suiteOf(c))
	for _, note := range saved.Notes {
		saved.Suite += fmt.Sprintf("# %s\n", strings.ReplaceAll(note, ". ", ".\n# "))
	}
	saved.Suite += string(content)
	return saved, err
}

func expecting(message string, turn Turn) Step {
	step := Step{Say: message, Intent: turn.Intent, Action: turn.Action, Awaiting: turn.Awaiting}
	// A model words a reply differently each time.
	if turn.Source != string(run.FromModel) {
		step.Source = turn.Source
		for _, words := range changing.Split(turn.Reply, -1) {
			if strings.ContainsFunc(words, unicode.IsLetter) {
				step.Has = append(step.Has, strings.TrimSpace(words))
			}
		}
	}
	return step
}

func suiteOf(c Case) Suite {
	// A ticket's summary quotes the customer, and is no part of what was decided.
	calls := Evaluator{Type: trajectoryMatch, MatchMode: "unordered", Overrides: map[string]ArgumentsRule{
		tool.CreateTicket: {Type: "on_keys", Paths: []string{"reason", "orderId"}},
	}}
	s := Suite{Cases: []Case{c}, Evaluators: []Evaluator{{Type: intentMatch}, {Type: actionMatch}, {Type: replyMatch}, calls}, Thresholds: map[string]*float64{}}
	for _, e := range s.Evaluators {
		s.Thresholds[e.code()] = new(1.0)
	}
	return s
}
