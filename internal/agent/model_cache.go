package agent

import (
	"context"
	"maps"
	"sync"
	"weak"

	"sahayak/internal/keylock"
	"sahayak/internal/nlu/faq"
	"sahayak/internal/nlu/intent"
)

// ModelCache finds the models that are in memory, and keeps none there. The zero
// value is empty.
type ModelCache struct {
	classifiers inUse[intent.Model]
	topics      inUse[faq.Topics]
}

type inUse[Model any] struct {
	making keylock.Map
	mu     sync.Mutex
	models map[string]weak.Pointer[Model]
}

// get returns the model with a fingerprint. If there is none, one caller obtains it
// while the others wait.
func (c *inUse[Model]) get(ctx context.Context, fingerprint string, obtain func() (*Model, error)) (*Model, error) {
	unlock, err := c.making.Lock(ctx, fingerprint)
	if err != nil {
		return nil, err
	}
	defer unlock()

	c.mu.Lock()
	model := c.models[fingerprint].Value()
	c.mu.Unlock()
	if model != nil {
		return model, nil
	}
	if model, err = obtain(); err != nil {
		return nil, err
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	if c.models == nil {
		c.models = map[string]weak.Pointer[Model]{}
	}
	maps.DeleteFunc(c.models, func(_ string, p weak.Pointer[Model]) bool { return p.Value() == nil })
	c.models[fingerprint] = weak.Make(model)
	return model, nil
}
