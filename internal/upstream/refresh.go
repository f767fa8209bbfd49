package upstream

import (
	"bytes"
	"context"
	"encoding/json"
)

// Refresh takes up what other servers have stored. An upstream whose settings and
// sign-in are the same keeps its sessions.
func (p *Pool) Refresh(ctx context.Context) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	stored, err := p.store.Upstreams(ctx)
	if err != nil {
		return err
	}
	next := map[string]*server{}
	for _, u := range stored {
		s := p.servers[u.Name]
		if s == nil || !s.hasSettings(u) {
			s = newServer(u)
		} else if s.grant.Swap(u.Secrets.Grant).signIn() != u.Secrets.Grant.signIn() {
			p.disconnect(s) // its sessions may be another account's
		}
		next[u.Name] = s
	}
	for name, s := range p.servers {
		if s.command != nil {
			next[name] = s
		} else if next[name] != s {
			p.disconnect(s)
		}
	}
	p.servers = next
	return nil
}

// hasSettings compares all but the grant, as it is stored.
func (s *server) hasSettings(u Stored) bool {
	u.Secrets.Grant = nil
	mine, _ := json.Marshal(s.stored(nil)) // both have been stored so
	other, _ := json.Marshal(u)
	return bytes.Equal(mine, other)
}

// beginEdit keeps other changes of an upstream out until unlock, on every server,
// and starts from what is stored.
func (p *Pool) beginEdit(ctx context.Context, name string) (unlock func(), err error) {
	if unlock, err = p.store.Lock(ctx, "upstream "+name); err != nil {
		return nil, err
	}
	if err := p.Refresh(ctx); err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}
