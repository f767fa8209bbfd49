package pipeline

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/google/uuid"

	"sahayak/internal/conversation"
	"sahayak/internal/fault"
	"sahayak/internal/secret"
)

// findReplay looks for an earlier request with the same Idempotency-Key. A key
// holds within one API key or, for the public, one conversation. On a first
// message there is neither, so the key itself must be unguessable.
func (t *turn) findReplay(ctx context.Context, conversationID string, resumed bool) error {
	r := t.request
	if r.IdempotencyKey == "" {
		return nil
	}
	scope := r.Caller.ID
	if r.Caller.Anonymous() {
		if scope = conversationID; !resumed {
			if id, err := uuid.Parse(r.IdempotencyKey); err != nil || id == uuid.Nil {
				return fault.Invalid("Idempotency-Key", "must be a random UUID on a first message without a key")
			}
			scope = ""
		}
	}
	body, err := json.Marshal(r)
	if err != nil {
		return err
	}
	replay := &conversation.Replay{
		Key:     secret.Digest(scope + "\x00" + r.IdempotencyKey),
		Request: secret.Digest(string(r.Mode) + "\x00" + string(body)),
	}
	if err := t.hold(ctx, string(replay.Key)); err != nil {
		return err
	}

	earlier, err := t.Store.Replay(ctx, replay.Key)
	switch {
	case err != nil || earlier == nil:
		t.record.Replay = replay
		return err
	case !bytes.Equal(earlier.Request, replay.Request):
		return conversation.ErrKeyReused
	}
	return json.Unmarshal(earlier.Response, &t.replayed)
}
