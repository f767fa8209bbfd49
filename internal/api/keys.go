package api

import (
	"context"
	"slices"
	"strings"

	"sahayak/internal/auth"
)

// KeyPath names a key.
type KeyPath struct {
	ID string `path:"id"`
}

type newKey struct {
	Name          string           `json:"name" required:"true"`
	Scopes        []auth.Scope     `json:"scopes" doc:"run (the default), vouch, read, support, manage, approve, gate, follow, models, metrics or admin."`
	Agents        []string         `json:"agents" doc:"The agents that the key is tied to; by default, none."`
	Purpose       string           `json:"purpose" doc:"What the key is for, which policies can read."`
	RatePerMinute int              `json:"ratePerMinute"`
	ModelLimits   auth.ModelLimits `json:"modelLimits"`
}

type issuedKey struct {
	auth.Key
	Secret string `json:"key" doc:"Shown only now."`
}

func (s *Server) keyRoutes() {
	handle(s, route{"GET /api/keys", "listKeys", auth.Admin, "List API keys"},
		func(ctx context.Context, in *struct{ Paging }) (page[auth.Key], error) {
			keys, err := s.Keys.List(ctx)
			slices.SortFunc(keys, func(a, b auth.Key) int { return strings.Compare(a.ID, b.ID) })
			return pageThrough(keys, in.Paging, func(k auth.Key) string { return k.ID }), err
		})
	handle(s, route{"POST /api/keys", "createKey", auth.Admin, "Make an API key"},
		func(ctx context.Context, in *struct{ Body newKey }) (out issuedKey, err error) {
			holder := auth.Principal{Name: in.Body.Name, Scopes: in.Body.Scopes, Agents: in.Body.Agents, RatePerMinute: in.Body.RatePerMinute}
			holder.Purpose, holder.ModelLimits = in.Body.Purpose, in.Body.ModelLimits
			out.Key, out.Secret, err = s.Keys.Create(ctx, holder)
			changeOf(ctx).Summary = "Made the key " + out.Name
			return out, err
		}, created)
	handleEmpty(s, route{"DELETE /api/keys/{id}", "revokeKey", auth.Admin, "Revoke an API key"},
		func(ctx context.Context, in *KeyPath) error { return s.Keys.Revoke(ctx, in.ID) })
}
