package agent

import (
	"context"
	"encoding"
	"maps"
	"runtime/debug"
	"sync"
	"weak"

	"sahayak/internal/keylock"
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
	// The options switch parts off for an ablation; serving leaves them zero.
	IntentOptions intent.Options
	FAQOptions    faq.Options

	fingerprints keylock.Map
	training     sync.Mutex // one at a time bounds memory, and leaves a core for customers

	mu          sync.Mutex
	classifiers map[string]weak.Pointer[intent.Model]
	topicModel  *faq.Topics
}

func (m *Models) classifier(ctx context.Context, examples Examples) (*intent.Model, string, error) {
	fingerprint := intent.Fingerprint(examples, m.IntentOptions)
	unlock, err := m.fingerprints.Lock(ctx, fingerprint)
	if err != nil {
		return nil, "", err
	}
	defer unlock()

	m.mu.Lock()
	model := m.classifiers[fingerprint].Value()
	m.mu.Unlock()
	if model != nil {
		return model, fingerprint, nil
	}
	model, err = loadOrTrain(ctx, m, fingerprint, intent.Load, func() (*intent.Model, error) {
		return intent.Train(ctx, examples, m.IntentOptions)
	})
	if err != nil {
		return nil, "", err
	}

	m.mu.Lock()
	defer m.mu.Unlock()
	if m.classifiers == nil {
		m.classifiers = map[string]weak.Pointer[intent.Model]{}
	}
	maps.DeleteFunc(m.classifiers, func(_ string, p weak.Pointer[intent.Model]) bool { return p.Value() == nil })
	m.classifiers[fingerprint] = weak.Make(model)
	return model, fingerprint, nil
}

func (m *Models) topics(ctx context.Context) (*faq.Topics, error) {
	unlock, err := m.fingerprints.Lock(ctx, "topics")
	if err != nil {
		return nil, err
	}
	defer unlock()
	if m.topicModel == nil {
		m.topicModel, err = loadOrTrain(ctx, m, faq.TopicsFingerprint(m.FAQOptions), faq.LoadTopics, func() (*faq.Topics, error) {
			return faq.TrainTopics(ctx, m.FAQOptions)
		})
	}
	return m.topicModel, err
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
