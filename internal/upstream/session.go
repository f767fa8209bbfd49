package upstream

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/maypok86/otter/v2"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"sahayak/internal/tool"
)

const (
	connectTimeout = 20 * time.Second
	// legacyRevision is the last in which a server can send requests of its own.
	legacyRevision = "2025-11-25"
)

// sessionKey keeps callers apart, since a server may remember things in a session.
type sessionKey struct {
	server *server
	caller tool.Caller
	legacy bool
}

type session struct {
	*sdk.ClientSession
	server *server
	// catalog is nil once the server has announced a change.
	catalog atomic.Pointer[catalog]

	mu sync.Mutex
	// calls are those in flight, by progress token.
	calls map[string]*flight
}

// withSession runs use, and runs it once more on a new session if the server
// turns out to have forgotten the first.
func (p *Pool) withSession(ctx context.Context, key sessionKey, use func(context.Context, *session) error) error {
	for retried := false; ; retried = true {
		s, err := p.sessions.Get(ctx, key, otter.LoaderFunc[sessionKey, *session](p.connect))
		if err != nil {
			return err
		}
		d := &delivery{}
		err = use(context.WithValue(ctx, deliveryKey{}, d), s)
		lost := errors.Is(err, sdk.ErrSessionMissing) || errors.Is(err, sdk.ErrConnectionClosed) || err != nil && d.disowned.Load()
		if !lost {
			return err
		}
		if p.forget(key, s); retried || errors.Is(err, errMayHaveRun) {
			return err
		}
	}
}

func (p *Pool) forget(key sessionKey, s *session) {
	p.sessions.ComputeIfPresent(key, func(current *session) (*session, otter.ComputeOp) {
		if current == s {
			return nil, otter.InvalidateOp
		}
		return current, otter.CancelOp
	})
}

// connect speaks the caller's revision if the server does.
func (p *Pool) connect(caller context.Context, key sessionKey) (*session, error) {
	// The caller's context holds the SDK's state for another connection.
	ctx, cancel := context.WithTimeout(context.Background(), connectTimeout)
	defer cancel()
	defer context.AfterFunc(caller, cancel)()

	s := &session{server: key.server, calls: map[string]*flight{}}
	client := sdk.NewClient(&sdk.Implementation{Name: "sahayak", Version: "1"}, s.options(key.legacy))
	client.AddReceivingMiddleware(s.relayElicitation)
	var err error
	if key.legacy {
		s.ClientSession, err = client.Connect(ctx, p.transport(key.server), &sdk.ClientSessionOptions{ProtocolVersion: legacyRevision})
	}
	if s.ClientSession == nil {
		s.ClientSession, err = client.Connect(ctx, p.transport(key.server), nil)
	}
	if err != nil {
		return nil, err
	}
	if agreed := s.InitializeResult(); s.isLegacy() && agreed.Capabilities != nil && agreed.Capabilities.Logging != nil && key.legacy {
		_ = s.SetLoggingLevel(ctx, &sdk.SetLoggingLevelParams{Level: "debug"}) // the client's own level filters them
	}
	go func() {
		_ = s.Wait()
		p.forget(key, s)
	}()
	return s, nil
}

func (s *session) isLegacy() bool { return s.InitializeResult().ProtocolVersion <= legacyRevision }

func (p *Pool) transport(s *server) sdk.Transport {
	if s.command != nil {
		return &sdk.CommandTransport{Command: s.command.process()}
	}
	client := &http.Client{Transport: credentials{p, s}, CheckRedirect: p.client.CheckRedirect}
	return &sdk.StreamableClientTransport{Endpoint: s.URL, HTTPClient: client, MaxEventSize: maxReplyBytes}
}
