package llm

import (
	"context"
	"fmt"
	"time"

	"github.com/tidwall/gjson"

	"sahayak/internal/auth"
	"sahayak/internal/llm/wire"
)

const probeTimeout = 30 * time.Second

// Probe is the outcome of a connection test.
type Probe struct {
	OK        bool    `json:"ok"`
	Model     string  `json:"model"`
	LatencyMS float64 `json:"latencyMs"`
	Error     string  `json:"error,omitempty"`
}

// Test asks a provider's first model for a few tokens or, failing that, for an
// embedding. Only a real call proves the address, the key and the model at once.
func (r *Router) Test(ctx context.Context, principal, providerID string) (Probe, error) {
	c := r.catalog.Load()
	at, err := c.find(providerID)
	if err != nil {
		return Probe{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	t := target{c.backends[at], &c.backends[at].Models[0]}
	try := func(endpoint wire.Endpoint, fields string) Probe {
		call := r.Begin(principal, auth.ModelLimits{}, endpoint)
		call.Detail.UseCase = "connection-test"
		call.request = wire.Request{
			Endpoint: endpoint, Model: t.model.ID, Choices: 1,
			Body: fmt.Appendf(nil, `{"model":%s,%s}`, gjson.AppendJSONString(nil, t.model.ID), fields),
		}
		_, failure := call.tryInTurn(ctx, []target{t})
		err = call.record(ctx, nil, nil, failure)
		probe := Probe{OK: failure == nil, Model: t.model.ID, LatencyMS: call.Detail.LatencyMS}
		if failure != nil {
			probe.Error = failure.Error()
		}
		return probe
	}
	chat := try(wire.Chat, `"messages":[{"role":"user","content":"Reply with OK."}]`)
	if !chat.OK && t.Kind == OpenAI && ctx.Err() == nil {
		if embedding := try(wire.Embeddings, `"input":"OK"`); embedding.OK {
			return embedding, err
		}
	}
	return chat, err
}
