package llm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"sahayak/internal/fault"
	"sahayak/internal/ident"
	"sahayak/internal/secret"
)

// target is one place where a request can go.
type target struct {
	*upstream
	model *Model
}

// catalog is the providers, arranged for routing. It is never changed.
type catalog struct {
	upstreams []*upstream
	// targets holds the chain for each name of a model, by priority.
	targets map[string][]target
}

func newCatalog(upstreams []*upstream) *catalog {
	c := &catalog{upstreams, map[string][]target{}}
	byPriority := func(a, b *upstream) int { return cmp.Compare(a.Priority, b.Priority) }
	for _, u := range slices.SortedStableFunc(slices.Values(upstreams), byPriority) {
		if u.Disabled {
			continue
		}
		add := func(name string, t target) {
			if !slices.Contains(c.targets[name], t) {
				c.targets[name] = append(c.targets[name], t)
			}
		}
		add(Auto, target{u, &u.Models[0]})
		for i := range u.Models {
			for _, name := range u.Models[i].names() {
				add(name, target{u, &u.Models[i]})
			}
		}
	}
	return c
}

func (c *catalog) find(id string) (int, error) {
	at := slices.IndexFunc(c.upstreams, func(u *upstream) bool { return u.ID == id })
	if at < 0 {
		return 0, fault.NotFound("provider", id)
	}
	return at, nil
}

func (c *catalog) findEditable(id string) (int, error) {
	at, err := c.find(id)
	if err == nil && c.upstreams[at].Fixed {
		err = fault.New(fault.CodeConflict, "this provider comes from the server's variables: change it there")
	}
	return at, err
}

// ProviderStatus is a provider, and how it has been doing.
type ProviderStatus struct {
	Provider
	Health Health `json:"health"`
}

// Providers returns every provider, oldest first.
func (r *Router) Providers() []ProviderStatus {
	all := []ProviderStatus{}
	for _, u := range r.catalog.Load().upstreams {
		all = append(all, u.status(r.now()))
	}
	return all
}

// Provider returns one provider.
func (r *Router) Provider(id string) (ProviderStatus, error) {
	c := r.catalog.Load()
	at, err := c.find(id)
	if err != nil {
		return ProviderStatus{}, err
	}
	return c.upstreams[at].status(r.now()), nil
}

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
	if slices.ContainsFunc(c.upstreams, func(u *upstream) bool { return u.ID != p.ID && strings.EqualFold(u.Name, p.Name) }) {
		return ProviderStatus{}, &fault.Error{Code: fault.CodeConflict, Field: "name", Message: "another provider has it"}
	}
	upstreams, at := slices.Clone(c.upstreams), len(c.upstreams)
	if p.ID == "" {
		p.ID, upstreams = "provider_"+ident.New().String(), append(upstreams, &upstream{})
	} else if at, err = c.findEditable(p.ID); err != nil {
		return ProviderStatus{}, err
	}
	if p.Fixed = false; string(p.APIKey) == secret.Hidden {
		// Otherwise whoever may edit a provider could have its key sent to them.
		if upstreams[at].BaseURL != p.BaseURL {
			return ProviderStatus{}, fault.Invalid("apiKey", "must be given again when baseUrl changes")
		}
		p.APIKey = upstreams[at].APIKey
	}
	if err := r.store.SaveProvider(ctx, p); err != nil {
		return ProviderStatus{}, err
	}
	upstreams[at] = newUpstream(p)
	r.catalog.Store(newCatalog(upstreams))
	return upstreams[at].status(r.now()), nil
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
		r.catalog.Store(newCatalog(slices.Delete(slices.Clone(c.upstreams), at, at+1)))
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
	upstreams := slices.DeleteFunc(slices.Clone(c.upstreams), func(u *upstream) bool { return !u.Fixed })
	for _, p := range stored {
		if at, err := c.find(p.ID); err == nil && c.upstreams[at].equal(p) {
			upstreams = append(upstreams, c.upstreams[at])
		} else {
			upstreams = append(upstreams, newUpstream(p))
		}
	}
	r.catalog.Store(newCatalog(upstreams))
	return nil
}

// equal compares providers as they are stored.
func (p Provider) equal(other Provider) bool {
	a, _ := json.Marshal(p) // both have been stored so
	b, _ := json.Marshal(other)
	return bytes.Equal(a, b) && p.APIKey == other.APIKey
}
