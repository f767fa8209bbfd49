package mcp

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"sahayak/internal/fault"
	"sahayak/internal/gate"
	"sahayak/internal/upstream"
)

// client relays what an upstream says during a call, screened like its result.
func (d *Door) client(v Visit, request *sdk.CallToolRequest) *upstream.Client {
	session, params := request.Session, request.Params
	client := &upstream.Client{
		Legacy: request.ProtocolVersion() < statelessRevision, Meta: sdk.Meta{}, InputResponses: params.InputResponses,
		Log: func(ctx context.Context, message sdk.LoggingMessageParams) {
			if screened, err := screen(ctx, d, v, &message); err == nil {
				_ = session.Log(ctx, screened) // a client that has gone needs no news
			}
		},
		Sample: func(ctx context.Context, params *sdk.CreateMessageParams) (*sdk.CreateMessageResult, error) {
			if err := d.judgeSampling(ctx, v, params); err != nil {
				return nil, err
			}
			screened, err := screen(ctx, d, v, params)
			if err != nil {
				return nil, err
			}
			return session.CreateMessage(ctx, screened)
		},
		Elicit: func(ctx context.Context, params *sdk.ElicitParams) (*sdk.ElicitResult, error) {
			screened, err := screen(ctx, d, v, params)
			if err != nil {
				return nil, err
			}
			return session.Elicit(ctx, screened)
		},
	}
	// The rest of _meta stays here, since the policy has not seen it.
	for _, key := range []string{sdk.MetaKeyClientCapabilities, sdk.MetaKeyLogLevel} {
		if value, sent := params.Meta[key]; sent {
			client.Meta[key] = value
		}
	}
	if token := params.GetProgressToken(); token != nil {
		client.Progress = func(ctx context.Context, progress sdk.ProgressNotificationParams) {
			message, _ := screen(ctx, d, v, progress.Message)
			_ = session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{
				ProgressToken: token, Progress: progress.Progress, Total: progress.Total, Message: message,
			})
		}
	}
	return client
}

// round is a call whose upstream has asked the client for input. The client gets
// a token in place of the upstream's state, good once and for the same call only.
type round struct {
	Call  [sha256.Size]byte
	State string
}

const roundLifetime = 10 * time.Minute

func fingerprint(r *gate.Request) [sha256.Size]byte {
	call := []any{r.Agent.ID, r.Principal.ID, r.Tool}
	if len(r.Arguments) > 0 {
		call = append(call, r.Arguments)
	}
	encoded, _ := json.Marshal(call) // the arguments were decoded from JSON
	return sha256.Sum256(encoded)
}

func (d *Door) suspend(ctx context.Context, state string, r *gate.Request) (token string, err error) {
	token = rand.Text()
	return token, d.Store.Leave(ctx, "round "+token, round{fingerprint(r), state}, roundLifetime)
}

func (d *Door) resume(ctx context.Context, token string, r *gate.Request) (state string, err error) {
	var suspended round
	if found, err := d.Store.Take(ctx, "round "+token, &suspended); !found || suspended.Call != fingerprint(r) {
		return "", cmp.Or[error](err, fault.Invalid("requestState", "is used up, has expired, or belongs to another call"))
	}
	return suspended.State, nil
}
