package llm

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"sahayak/internal/fault"
	"sahayak/internal/ident"
	"sahayak/internal/secret"
)

// Save adds a provider that has no id, and replaces one that has. A key of
// secret.Hidden keeps the stored one.
func (r *Router) Save(ctx context.Context, p Provider) (ProviderStatus, error) {
	done, err := r.beginEdit(ctx)
	if err != nil {
		return ProviderStatus{}, err
	}
	defer done()
	if err := p.complete(); err != nil {
		return ProviderStatus{}, err
	}
	c := r.catalog.Load()
	if slices.ContainsFunc(c.backends, func(b *backend) bool { return b.ID != p.ID && strings.EqualFold(b.Name, p.Name) }) {
		return ProviderStatus{}, &fault.Error{Code: fault.CodeConflict, Field: "name", Message: "another provider has it"}
	}
	backends, at := slices.Clone(c.backends), len(c.backends)
	if p.ID == "" {
		p.ID, backends = "provider_"+ident.New().String(), append(backends, &backend{})
	} else if at, err = c.findEditable(p.ID); err != nil {
		return ProviderStatus{}, err
	}
	if p.Fixed = false; string(p.APIKey) == secret.Hidden {
		// Otherwise whoever may edit a provider could have its key sent to them.
		if backends[at].BaseURL != p.BaseURL {
			return ProviderStatus{}, fault.Invalid("apiKey", "must be given again when baseUrl changes")
		}
		p.APIKey = backends[at].APIKey
	}
	if err := r.store.SaveProvider(ctx, p); err != nil {
		return ProviderStatus{}, err
	}
	backends[at] = newBackend(p)
	r.catalog.Store(newCatalog(backends))
	return backends[at].status(r.now()), nil
}

// Delete removes a provider. Its usage stays on record.
func (r *Router) Delete(ctx context.Context, id string) error {
	done, err := r.beginEdit(ctx)
	if err != nil {
		return err
	}
	defer done()
	c := r.catalog.Load()
	at, err := c.findEditable(id)
	if err == nil {
		err = r.store.DeleteProvider(ctx, id)
	}
	if err == nil {
		r.catalog.Store(newCatalog(slices.Delete(slices.Clone(c.backends), at, at+1)))
	}
	return err
}

// beginEdit keeps other edits out until done, and starts from what is stored.
func (r *Router) beginEdit(ctx context.Context) (done func(), err error) {
	unlock, err := r.store.Lock(ctx, "providers")
	if err != nil {
		return nil, err
	}
	r.editing.Lock()
	done = func() { r.editing.Unlock(); unlock() }
	if err := r.reload(ctx); err != nil {
		done()
		return nil, err
	}
	return done, nil
}

// reload reads the stored providers. One that has not changed keeps its health.
func (r *Router) reload(ctx context.Context) error {
	stored, err := r.store.Providers(ctx)
	if err != nil {
		return err
	}
	c := r.catalog.Load()
	backends := slices.DeleteFunc(slices.Clone(c.backends), func(b *backend) bool { return !b.Fixed })
	for _, p := range stored {
		if at, err := c.find(p.ID); err == nil && c.backends[at].equal(p) {
			backends = append(backends, c.backends[at])
		} else {
			backends = append(backends, newBackend(p))
		}
	}
	r.catalog.Store(newCatalog(backends))
	return nil
}

// equal compares providers as they are stored.
func (p Provider) equal(other Provider) bool {
	a, _ := json.Marshal(p) // both have been stored so
	b, _ := json.Marshal(other)
	return bytes.Equal(a, b) && p.APIKey == other.APIKey
}
