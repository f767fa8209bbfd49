package assist

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/maypok86/otter/v2"

	"sahayak/internal/nlu/faq"
	"sahayak/internal/run"
	"sahayak/internal/secret"
)

const (
	batchSize = 64
	// retryAfter is how long a failure to embed the FAQs stands.
	retryAfter = 30 * time.Second
)

// VectorStore keeps the vectors of an agent's FAQs, by a digest of the model and the text.
type VectorStore interface {
	Vectors(ctx context.Context, agentID string) (map[string][]byte, error)
	AddVectors(ctx context.Context, agentID string, vectors map[string][]byte) error
	DeleteVectors(ctx context.Context, agentID string, digests []string) error
}

// vectorIndex is a vector for each FAQ of an agent, in their order.
type vectorIndex struct {
	model string
	// of stands for the FAQs: a snapshot keeps its Index while they stay the same.
	of *faq.Index

	// The rest may be read once ready is closed.
	ready   chan struct{}
	vectors []vector
	err     error
	builtAt time.Time
}

func (x *vectorIndex) dueForRetry() bool {
	select {
	case <-x.ready:
		return x.err != nil && time.Since(x.builtAt) > retryAfter
	default:
		return false
	}
}

// index returns the agent's vectors. They are built in the background, so a
// turn that runs out of patience leaves the work to go on for the next.
func (t *Turn) index(ctx context.Context) (*vectorIndex, error) {
	// An alias may stand for several models, whose vectors cannot be compared.
	model, err := t.router.FirstModel(t.settings.Embeddings, t.limits())
	if err != nil {
		return nil, err
	}
	index, _ := t.indexes.Compute(t.agent.ID, func(x *vectorIndex, found bool) (*vectorIndex, otter.ComputeOp) {
		if !found || x.model != model || x.of != t.agent.Index || x.dueForRetry() {
			x = &vectorIndex{model: model, of: t.agent.Index, ready: make(chan struct{})}
			builder := t.Turn(t.agent, false)
			t.building.Go(func() {
				defer close(x.ready)
				x.vectors, x.err = builder.build(t.lifetime, model)
				x.builtAt = time.Now()
			})
		}
		return x, otter.WriteOp
	})
	select {
	case <-index.ready:
		return index, index.err
	case <-ctx.Done():
		return nil, errors.New("the FAQs are still being embedded")
	}
}

// build embeds only the FAQs that have no stored vector.
func (t *Turn) build(ctx context.Context, model string) ([]vector, error) {
	stored, err := t.store.Vectors(ctx, t.agent.ID)
	if err != nil {
		return nil, err
	}
	vectors, stale := make([]vector, len(t.agent.FAQs)), maps.Clone(stored)
	texts, digests := make([]string, len(vectors)), make([]string, len(vectors))
	var missing []int
	for i, f := range t.agent.FAQs {
		texts[i] = fmt.Sprintf("%s\n%.500s", f.Question, f.Answer)
		digests[i] = string(secret.Digest(model + "\x00" + texts[i]))
		if vectors[i] = stored[digests[i]]; vectors[i] == nil {
			missing = append(missing, i)
		}
		delete(stale, digests[i])
	}
	for batch := range slices.Chunk(missing, batchSize) {
		input := make([]string, len(batch))
		for at, i := range batch {
			input[at] = texts[i]
		}
		embedded, err := t.embed(ctx, &run.ModelStep{Purpose: "faq-vectors"}, model, input)
		if err != nil {
			return nil, err
		}
		added := map[string][]byte{}
		for at, i := range batch {
			vectors[i], added[digests[i]] = embedded[at], embedded[at]
		}
		if err := t.store.AddVectors(ctx, t.agent.ID, added); err != nil {
			return nil, err
		}
	}
	return vectors, t.store.DeleteVectors(ctx, t.agent.ID, slices.Collect(maps.Keys(stale)))
}
