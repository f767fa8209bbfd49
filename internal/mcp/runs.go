package mcp

import (
	"context"
	"encoding/json"
	"log/slog"
	"sync"

	"github.com/maypok86/otter/v2"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"sahayak/internal/gate"
	"sahayak/internal/ident"
	"sahayak/internal/run"
)

// runHeader lets a client without sessions keep its tasks apart.
const runHeader = "Sahayak-Run"

// runKey is what the requests of one run share.
type runKey struct{ agentID, principal, session, label string }

// runs knows the runs that are under way.
type runs struct {
	store  Store
	open   *otter.Cache[runKey, ident.ID]
	ending sync.WaitGroup
}

// runDetail is what the log says of an MCP run. The client names itself.
type runDetail struct {
	Purpose  string `json:"purpose,omitempty"`
	Client   string `json:"client,omitempty"`
	Revision string `json:"revision"`
}

func newRuns(store Store) *runs {
	r := &runs{store: store}
	r.open = otter.Must(&otter.Options[runKey, ident.ID]{
		MaximumSize:      100_000,
		ExpiryCalculator: otter.ExpiryAccessing[runKey, ident.ID](idleLimit),
		OnAtomicDeletion: func(e otter.DeletionEvent[runKey, ident.ID]) { r.ending.Go(func() { r.complete(e.Value) }) },
	})
	return r
}

// visit places a request in its run, which it starts if need be.
func visit[P sdk.Params](ctx context.Context, r *runs, request *sdk.ServerRequest[P]) (Visit, error) {
	caller := CallerOf(request)
	key := runKey{caller.Agent.ID, caller.Principal.ID, request.Session.ID(), request.Extra.Header.Get(runHeader)}
	id, err := r.open.Get(ctx, key, otter.LoaderFunc[runKey, ident.ID](func(ctx context.Context, key runKey) (ident.ID, error) {
		detail := runDetail{Purpose: caller.Principal.Purpose, Revision: request.ProtocolVersion()}
		if client := request.ClientInfo(); client != nil {
			detail.Client = gate.Label(client.Name)
		}
		started := run.Begin(run.MCP, key.principal)
		started.AgentID, started.Message = key.agentID, gate.Label(key.label)
		started.Detail, _ = json.Marshal(detail) // it is all text
		if key.session != "" {
			go func() {
				_ = request.Session.Wait()
				r.open.Invalidate(key)
			}()
		}
		return started.ID, r.store.StartRun(ctx, &started)
	}))
	return Visit{Agent: caller.Agent, Principal: caller.Principal, RunID: id, Relayed: true}, err
}

func (r *runs) complete(id ident.ID) {
	if err := r.store.AddEvents(context.Background(), run.NewEvent(id, run.Completed, struct{}{})); err != nil {
		slog.Warn("the end of a run was not recorded", "run", id, "error", err)
	}
}

func (r *runs) close() {
	r.open.InvalidateAll()
	r.ending.Wait()
}
