package llm

import (
	"cmp"
	"slices"

	"sahayak/internal/fault"
)

// target is one place where a request can go.
type target struct {
	*backend
	model *Model
}

// catalog is the providers, arranged for routing. It is never changed.
type catalog struct {
	backends []*backend
	// targets holds the chain for each name of a model, by priority.
	targets map[string][]target
}

func newCatalog(backends []*backend) *catalog {
	c := &catalog{backends, map[string][]target{}}
	byPriority := func(a, b *backend) int { return cmp.Compare(a.Priority, b.Priority) }
	for _, b := range slices.SortedStableFunc(slices.Values(backends), byPriority) {
		if b.Disabled {
			continue
		}
		add := func(name string, t target) {
			if !slices.Contains(c.targets[name], t) {
				c.targets[name] = append(c.targets[name], t)
			}
		}
		add(Auto, target{b, &b.Models[0]})
		for i := range b.Models {
			for _, name := range b.Models[i].names() {
				add(name, target{b, &b.Models[i]})
			}
		}
	}
	return c
}

func (c *catalog) find(id string) (int, error) {
	at := slices.IndexFunc(c.backends, func(b *backend) bool { return b.ID == id })
	if at < 0 {
		return 0, fault.NotFound("provider", id)
	}
	return at, nil
}

func (c *catalog) findEditable(id string) (int, error) {
	at, err := c.find(id)
	if err == nil && c.backends[at].Fixed {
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
	for _, b := range r.catalog.Load().backends {
		all = append(all, b.status(r.now()))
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
	return c.backends[at].status(r.now()), nil
}
