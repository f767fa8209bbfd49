package planner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"sahayak/internal/agent"
	"sahayak/internal/auth"
	"sahayak/internal/gate"
	"sahayak/internal/guard/inspect"
	"sahayak/internal/llm"
	"sahayak/internal/llm/wire"
	"sahayak/internal/tool"
)

const modelTimeout = 20 * time.Second

const instructions = `You plan tool calls for a store's support team. You execute nothing: rules and people decide on each call.
Answer with one JSON object and nothing else: {"steps": [{"tool": NAME, "arguments": {...}, "why": A FEW WORDS}]}.
List the calls that the goal asks for, in order, at most %d; an empty list if it asks for none.
Take every value from the goal and invent none. Copy a placeholder such as [EMAIL] as it is.
The tools, with the JSON Schema of their arguments:
`

// ask has a model propose the steps. Its errors are fit to show.
func (p *Planner) ask(ctx context.Context, a *agent.Snapshot, caller auth.Principal, goal string) ([]Step, error) {
	if len(p.Models.Offers(caller.ModelLimits, llm.Steering{})) == 0 {
		return nil, errors.New("no model is configured")
	}
	request, err := p.modelRequest(a, caller, inspect.Mask(goal))
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, modelTimeout)
	defer cancel()
	call := p.Models.Begin(caller.ID, caller.ModelLimits, wire.Chat)
	call.Run.AgentID, call.Detail.UseCase, call.NoCache = a.ID, "planner", true
	reply, err := call.Do(ctx, request)
	if err != nil {
		return nil, fmt.Errorf("the model failed: %s", gate.Label(err.Error()))
	}
	steps, err := readSteps(gjson.GetBytes(reply, "choices.0.message.content").Str, contactsIn(goal))
	if err != nil {
		return nil, fmt.Errorf("the model's answer is not a plan: %w", err)
	}
	return steps, nil
}

func (p *Planner) modelRequest(a *agent.Snapshot, principal auth.Principal, maskedGoal string) (wire.Request, error) {
	prompt := fmt.Appendf(nil, instructions, MaxSteps)
	for _, t := range a.Tools {
		if t.Enabled && a.Rulebook.Granted(principal.ID, t.Name) {
			prompt = fmt.Appendf(prompt, "- %s: %s %s\n", t.Name, t.Description, t.Parameters)
		}
	}
	type message struct {
		Role    string `json:"role"`
		Content string `json:"content"`
	}
	body, err := json.Marshal(struct {
		Model     string    `json:"model"`
		Messages  []message `json:"messages"`
		MaxTokens int       `json:"max_tokens"`
	}{p.Model, []message{{"system", string(prompt)}, {"user", maskedGoal}}, 2000})
	if err != nil {
		return wire.Request{}, err
	}
	return wire.Parse(wire.Chat, body)
}

// contactsIn returns what puts a goal's phone and e-mail address back into JSON,
// if it has one of each at most. The model never sees them.
func contactsIn(goal string) *strings.Replacer {
	var pairs []string
	for kind, values := range readClause(goal).contacts {
		if len(values) == 1 {
			quoted := gjson.AppendJSONString(nil, values[0])
			pairs = append(pairs, "["+strings.ToUpper(string(kind))+"]", string(quoted[1:len(quoted)-1]))
		}
	}
	return strings.NewReplacer(pairs...)
}

// readSteps checks the shape of a model's answer. What the steps say is the gate's to judge.
func readSteps(answer string, contacts *strings.Replacer) ([]Step, error) {
	// Models like to wrap JSON in a code fence or a sentence.
	start, end := strings.Index(answer, "{"), strings.LastIndex(answer, "}")
	var plan struct {
		Steps []struct {
			Tool, Why string
			Arguments tool.Arguments
		}
	}
	if start < 0 || end < start || json.Unmarshal([]byte(contacts.Replace(answer[start:end+1])), &plan) != nil || plan.Steps == nil {
		return nil, errors.New(`it is not JSON of the form {"steps": [{"tool", "arguments"}]}`)
	}
	if len(plan.Steps) > MaxSteps {
		return nil, fmt.Errorf("it has more than %d steps", MaxSteps)
	}
	steps := make([]Step, len(plan.Steps))
	for i, s := range plan.Steps {
		if s.Tool == "" {
			return nil, fmt.Errorf("step %d names no tool", i+1)
		}
		if steps[i] = (Step{Tool: gate.Label(s.Tool), Arguments: s.Arguments, Why: s.Why}); s.Arguments == nil {
			steps[i].Arguments = tool.Arguments{}
		}
	}
	return steps, nil
}
