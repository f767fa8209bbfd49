package agent

import (
	"context"
	"encoding"
	"runtime/debug"
	"sync"

	"sahayak/internal/nlu/faq"
	"sahayak/internal/nlu/intent"
)

// ModelStore keeps trained models under a fingerprint of what they were trained on.
type ModelStore interface {
	// Model returns nil if there is none.
	Model(ctx context.Context, fingerprint string) ([]byte, error)
	SaveModel(ctx context.Context, fingerprint string, data []byte) error
	// PruneModels deletes all models but those to keep and the very latest.
	PruneModels(ctx context.Context, keep []string) error
}

// Models hands out trained models, and trains one only if neither memory nor
// the database has it. Agents with the same examples share one.
type Models struct {
	Store ModelStore
	Cache *ModelCache
	// The options switch parts off for an ablation; serving leaves them zero.
	IntentOptions intent.Options
	FAQOptions    faq.Options

	training sync.Mutex // one at a time bounds memory, and leaves a core for customers
}

func (m *Models) classifier(ctx context.Context, examples Examples) (*intent.Model, string, error) {
	fingerprint := intent.Fingerprint(examples, m.IntentOptions)
	model, err := m.Cache.classifiers.get(ctx, fingerprint, func() (*intent.Model, error) {
		return loadOrTrain(ctx, m, fingerprint, intent.Load, func() (*intent.Model, error) {
			return intent.Train(ctx, examples, m.IntentOptions)
		})
	})
	return model, fingerprint, err
}

func (m *Models) topics(ctx context.Context) (*faq.Topics, error) {
	fingerprint := faq.TopicsFingerprint(m.FAQOptions)
	return m.Cache.topics.get(ctx, fingerprint, func() (*faq.Topics, error) {
		return loadOrTrain(ctx, m, fingerprint, faq.LoadTopics, func() (*faq.Topics, error) {
			return faq.TrainTopics(ctx, m.FAQOptions)
		})
	})
}

func (m *Models) prune(ctx context.Context, inUse []string) error {
	return m.Store.PruneModels(ctx, append(inUse, faq.TopicsFingerprint(m.FAQOptions)))
}

func loadOrTrain[M encoding.BinaryMarshaler](
	ctx context.Context, m *Models, fingerprint string, load func([]byte) (M, error), train func() (M, error),
) (model M, err error) {
	stored, err := m.Store.Model(ctx, fingerprint)
	if err != nil {
		return model, err
	}
	// Reading, decoding and training each leave garbage of several times the model's
	// size, which under load would add up and stay resident.
	debug.FreeOSMemory()
	defer debug.FreeOSMemory()
	// A model is only a cache of its examples, so a damaged one is trained again.
	if model, err = load(stored); err == nil {
		return model, nil
	}

	m.training.Lock()
	defer m.training.Unlock()
	if model, err = train(); err != nil {
		return model, err
	}
	data, err := model.MarshalBinary()
	if err != nil {
		return model, err
	}
	return model, m.Store.SaveModel(ctx, fingerprint, data)
}
