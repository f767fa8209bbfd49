// Package assist lets language models help an agent: to find an FAQ by meaning,
// to choose among candidates, and to word an answer. They see only masked text,
// and whenever one is slow or wrong the agent carries on as it would without.
package assist

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/maypok86/otter/v2"
	"github.com/tidwall/gjson"

	"sahayak/internal/agent"
	"sahayak/internal/auth"
	"sahayak/internal/capacity"
	"sahayak/internal/guard/pii"
	"sahayak/internal/llm"
	"sahayak/internal/llm/wire"
	"sahayak/internal/run"
)

const (
	defaultWaitMS = 5000
	// maxWaiting keeps a provider that hangs from holding every turn in flight.
	maxWaiting = 128
)

// Assistant serves every agent that has a model.
type Assistant struct {
	router *llm.Router
	store  VectorStore
	// indexes holds the vectors of each agent's FAQs.
	indexes *otter.Cache[string, *vectorIndex]
	waiting capacity.Pool

	lifetime context.Context
	building sync.WaitGroup
}

// New returns an Assistant whose background work stops when lifetime ends.
func New(lifetime context.Context, router *llm.Router, store VectorStore) *Assistant {
	return &Assistant{router: router, store: store, lifetime: lifetime, waiting: capacity.Pool{Size: maxWaiting}, indexes: otter.Must(&otter.Options[string, *vectorIndex]{
		ExpiryCalculator: otter.ExpiryAccessing[string, *vectorIndex](24 * time.Hour),
	})}
}

// Wait returns once the background work has stopped.
func (a *Assistant) Wait() { a.building.Wait() }

// Turn is the help given with one message. It implements dialogue.Advisor.
type Turn struct {
	// Steps is the trace of what was asked.
	Steps []run.ModelStep

	*Assistant
	agent    *agent.Snapshot
	settings *agent.LanguageModel
	test     bool
	// patience is how much longer the turn may wait for models.
	patience time.Duration
}

// Turn starts to help an agent, which must have a LanguageModel.
func (a *Assistant) Turn(snapshot *agent.Snapshot, test bool) *Turn {
	settings := snapshot.Settings.LanguageModel
	return &Turn{
		Assistant: a, agent: snapshot, settings: settings, test: test,
		patience: time.Duration(cmp.Or(settings.TimeoutMS, defaultWaitMS)) * time.Millisecond,
	}
}

// step runs do within what is left of the turn's patience, and traces it.
func (t *Turn) step(ctx context.Context, purpose string, do func(context.Context, *run.ModelStep) error) (ok bool) {
	step, started := run.ModelStep{Purpose: purpose, Outcome: run.Used}, time.Now()
	var err error
	switch {
	case t.patience <= 0:
		err = errors.New("the time for models was used up")
	case !t.waiting.Take(1):
		err = errors.New("too many messages are waiting for a model")
	default:
		defer t.waiting.Give(1)
		ctx, cancel := context.WithTimeout(ctx, t.patience)
		defer cancel()
		err = do(ctx, &step)
	}
	if err != nil {
		step.Outcome, step.Note = run.Failed, pii.MaskText(err.Error())
	}
	t.patience -= time.Since(started)
	step.LatencyMS = time.Since(started).Seconds() * 1000
	t.Steps = append(t.Steps, step)
	return err == nil
}

func (t *Turn) limits() auth.ModelLimits {
	return auth.ModelLimits{Residency: t.settings.Residency, MonthlyBudget: t.settings.MonthlyBudget, Mask: true}
}

// call makes one call in the agent's name, under the step's purpose.
func (t *Turn) call(ctx context.Context, step *run.ModelStep, endpoint wire.Endpoint, body any) (gjson.Result, error) {
	encoded, err := json.Marshal(body)
	if err != nil {
		return gjson.Result{}, err
	}
	request, err := wire.Parse(endpoint, encoded)
	if err != nil {
		return gjson.Result{}, err
	}
	call := t.router.Begin("agent:"+t.agent.ID, t.limits(), endpoint)
	call.Run.AgentID, call.Run.Test, call.Detail.UseCase, step.RunID = t.agent.ID, t.test, step.Purpose, call.Run.ID
	reply, err := call.Do(ctx, request)
	return gjson.ParseBytes(reply), err
}

// ask returns the chat model's whole answer. It sets no temperature and no
// limit on tokens, since some models refuse either.
func (t *Turn) ask(ctx context.Context, step *run.ModelStep, instructions, input string) (string, error) {
	type message struct {
		Role    string `json:"role"`
		Content string `json:"content"`
	}
	reply, err := t.call(ctx, step, wire.Chat, struct {
		Model    string    `json:"model"`
		Messages []message `json:"messages"`
	}{t.settings.Chat, []message{{"system", instructions}, {"user", input}}})
	if reason := reply.Get("choices.0.finish_reason").Str; reason == "length" || reason == "content_filter" {
		return "", errors.New("the answer was cut short")
	}
	return reply.Get("choices.0.message.content").Str, err
}
