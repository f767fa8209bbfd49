package upstream

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/maypok86/otter/v2"

	"sahayak/internal/fault"
	"sahayak/internal/outbound"
)

const (
	maxSessions = 256
	// idleSession is longer than any call may take.
	idleSession = 15 * time.Minute
)

// Pool holds the upstreams and the sessions that are open with them. It connects
// to none until it has to, so one that is down delays nobody else.
type Pool struct {
	store    Store
	client   *http.Client
	sessions *otter.Cache[sessionKey, *session]
	closing  sync.WaitGroup

	mu      sync.RWMutex
	servers map[string]*server
}

// server is one version of an upstream's settings, and what is known of it.
type server struct {
	Upstream
	command *command
	secrets Secrets // but for the grant
	grant   atomic.Pointer[Grant]
	// catalog is its latest list of tools, or nil.
	catalog atomic.Pointer[catalog]
}

func newServer(u Stored) *server {
	s := &server{Upstream: u.Upstream, secrets: u.Secrets}
	s.grant.Store(u.Secrets.Grant)
	return s
}

func (s *server) stored(grant *Grant) Stored {
	return Stored{s.Upstream, Secrets{s.secrets.Headers, s.secrets.ClientSecret, grant}}
}

// Status is an upstream as the API shows it.
type Status struct {
	Upstream
	Transport  string `json:"transport" enum:"http,stdio" readOnly:"true" doc:"A stdio upstream comes from the server's own file, and cannot be changed here."`
	Authorized bool   `json:"authorized,omitempty" readOnly:"true" doc:"An OAuth sign-in is stored."`
}

func (s *server) status() Status {
	if s.command != nil {
		return Status{s.Upstream, "stdio", false}
	}
	return Status{s.Upstream, "http", s.grant.Load() != nil}
}

// Open loads the stored upstreams and those of the commands file, if one is named.
func Open(ctx context.Context, store Store, client *outbound.Client, commandsFile string) (*Pool, error) {
	p := &Pool{store: store, client: client.HTTP(), servers: map[string]*server{}}
	stored, err := store.Upstreams(ctx)
	if err != nil {
		return nil, err
	}
	for _, u := range stored {
		p.servers[u.Name] = newServer(u)
	}
	commands, err := readCommands(commandsFile)
	if err != nil {
		return nil, fmt.Errorf("--mcp-commands: %w", err)
	}
	for _, s := range commands {
		if p.servers[s.Name] != nil {
			return nil, fmt.Errorf("--mcp-commands: %q is already the name of a stored upstream", s.Name)
		}
		p.servers[s.Name] = s
	}
	p.sessions = otter.Must(&otter.Options[sessionKey, *session]{
		MaximumSize:      maxSessions,
		ExpiryCalculator: otter.ExpiryAccessing[sessionKey, *session](idleSession),
		OnAtomicDeletion: func(e otter.DeletionEvent[sessionKey, *session]) { p.closing.Go(func() { _ = e.Value.Close() }) },
		Logger:           &otter.NoopLogger{},
	})
	return p, nil
}

// Close ends every session, and the commands behind them.
func (p *Pool) Close() {
	p.sessions.InvalidateAll()
	p.closing.Wait()
}

// All returns the upstreams in order of name.
func (p *Pool) All() (all []Status) {
	p.mu.RLock()
	defer p.mu.RUnlock()
	for s := range maps.Values(p.servers) {
		all = append(all, s.status())
	}
	slices.SortFunc(all, func(a, b Status) int { return strings.Compare(a.Name, b.Name) })
	return all
}

// Get returns one upstream.
func (p *Pool) Get(name string) (Status, error) {
	s, err := p.server(name)
	if err != nil {
		return Status{}, err
	}
	return s.status(), nil
}

func (p *Pool) server(name string) (*server, error) {
	p.mu.RLock()
	defer p.mu.RUnlock()
	if s := p.servers[name]; s != nil {
		return s, nil
	}
	return nil, fault.NotFound("upstream", name)
}

// ErrFixed refuses a change to an upstream that is a command.
var ErrFixed = fault.New(fault.CodeConflict, "the upstream is a command: change it in the file of --mcp-commands")

// Save adds an upstream or, if replace is set, changes one.
func (p *Pool) Save(ctx context.Context, u Upstream, replace bool) (Status, error) {
	unlock, err := p.beginEdit(ctx, u.Name)
	if err != nil {
		return Status{}, err
	}
	defer unlock()
	p.mu.Lock()
	defer p.mu.Unlock()
	var previous Stored
	old := p.servers[u.Name]
	switch {
	case old == nil && replace:
		return Status{}, fault.NotFound("upstream", u.Name)
	case old == nil:
	case !replace:
		return Status{}, fault.New(fault.CodeConflict, "upstream %q already exists", u.Name)
	case old.command != nil:
		return Status{}, ErrFixed
	default:
		previous = old.stored(old.grant.Load())
	}
	stored, err := u.withSecrets(previous)
	if err == nil {
		err = p.store.SaveUpstream(ctx, stored)
	}
	if err != nil {
		return Status{}, err
	}
	p.servers[u.Name] = newServer(stored)
	p.disconnect(old)
	return p.servers[u.Name].status(), nil
}

// Delete forgets an upstream and its secrets.
func (p *Pool) Delete(ctx context.Context, name string) error {
	unlock, err := p.beginEdit(ctx, name)
	if err != nil {
		return err
	}
	defer unlock()
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.store.DeleteUpstream(ctx, name); err != nil {
		return err
	}
	p.disconnect(p.servers[name])
	delete(p.servers, name)
	return nil
}

func (p *Pool) disconnect(s *server) {
	for key := range p.sessions.Keys() {
		if key.server == s {
			p.sessions.Invalidate(key)
		}
	}
}
