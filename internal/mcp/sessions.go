package mcp

import (
	"context"
	"net/http"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"sahayak/internal/fault"
	"sahayak/internal/gate"
)

const (
	sessionHeader = "Mcp-Session-Id"
	// sessionLifetime is how long all servers know of a session. Its client then starts another.
	sessionLifetime = 24 * time.Hour
)

// session names one of the caller's sessions or, for an empty id, its requests without one.
func (c Caller) session(id string) string {
	return "session " + c.Agent.ID + " " + c.Principal.ID + " " + id
}

// shareSessions tells the other servers of a session, before its client hears of it.
func (d *Door) shareSessions(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		result, err := next(ctx, method, request)
		r, starts := request.(*sdk.ServerRequest[*sdk.InitializeParams])
		if err != nil || !starts || r.Session.ID() == "" {
			return result, err
		}
		id, client := r.Session.ID(), ""
		if r.Params.ClientInfo != nil {
			client = gate.Label(r.Params.ClientInfo.Name)
		}
		d.atHome.Store(id, true)
		go func() {
			_ = r.Session.Wait()
			d.atHome.Delete(id)
		}()
		return result, protocolError(ctx, d.Store.Leave(ctx, CallerOf(r).session(id), client, sessionLifetime))
	}
}

// Serve answers a request whose key has been checked, unless it returns an error.
// A session that began on another server is served one request at a time, so its
// client cannot be asked anything meanwhile.
func (d *Door) Serve(w http.ResponseWriter, r *http.Request, caller Caller) error {
	ctx, id, ending := r.Context(), r.Header.Get(sessionHeader), r.Method == http.MethodDelete
	if id == "" || isStateless(r) {
		d.Endpoint.Serve(w, r, caller)
		return nil
	}
	if d.Store.Shared() {
		find := d.Store.Peek
		if ending {
			find = d.Store.Take
		}
		found, err := find(ctx, caller.session(id), &caller.client)
		if err != nil {
			return err
		}
		if !found {
			return fault.NotFound("session", id)
		}
		_, here := d.atHome.Load(id)
		caller.away = !here
	}
	if ending {
		if err := d.Store.EndRuns(ctx, caller.session(id)); err != nil {
			return err
		}
	}
	if ending && caller.away {
		w.WriteHeader(http.StatusNoContent)
	} else {
		d.Endpoint.Serve(w, r, caller)
	}
	return nil
}
