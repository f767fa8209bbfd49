package api

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/llm"
)

// ProviderPath names a provider.
type ProviderPath struct {
	ID string `path:"id"`
}

type newProvider struct {
	llm.Provider
	Preset string `json:"preset,omitempty" doc:"Gives the name, kind and baseUrl, where they are left out."`
}

func (s *Server) providerRoutes() {
	handle(s, route{"GET /api/providers", "listProviders", auth.Read, "List model providers, with their health"},
		func(_ context.Context, in *struct{ Paging }) (page[llm.ProviderStatus], error) {
			all := s.Models.Providers()
			slices.SortFunc(all, func(a, b llm.ProviderStatus) int { return strings.Compare(a.ID, b.ID) })
			return pageThrough(all, in.Paging, func(p llm.ProviderStatus) string { return p.ID }), nil
		}, asTool)
	handle(s, route{"GET /api/provider-presets", "listProviderPresets", auth.Read, "List the presets for common providers"},
		func(context.Context, *struct{}) (page[llm.Preset], error) {
			return page[llm.Preset]{Items: llm.Presets}, nil
		})
	handle(s, route{"POST /api/providers", "createProvider", auth.Admin, "Add a model provider"}, s.createProvider, created)
	handle(s, route{"GET /api/providers/{id}", "getProvider", auth.Read, "Get a provider"},
		func(_ context.Context, in *ProviderPath) (llm.ProviderStatus, error) { return s.Models.Provider(in.ID) })
	handle(s, route{"PUT /api/providers/{id}", "updateProvider", auth.Admin, "Change the fields of a provider that are sent"}, s.updateProvider)
	handle(s, route{"PATCH /api/providers/{id}", "patchProvider", auth.Admin, "The same as PUT"}, s.updateProvider)
	handleEmpty(s, route{"DELETE /api/providers/{id}", "deleteProvider", auth.Admin, "Delete a provider"},
		func(ctx context.Context, in *ProviderPath) error {
			p, err := s.Models.Provider(in.ID)
			if err != nil {
				return err
			}
			changeOf(ctx).Summary = "Deleted the provider " + p.Name
			return s.Models.Delete(ctx, in.ID)
		})
	handle(s, route{"POST /api/providers/{id}/test", "testProvider", auth.Admin, "Make one small call to a provider's first model"},
		func(ctx context.Context, in *ProviderPath) (llm.Probe, error) {
			return s.Models.Test(ctx, callerOf(ctx).ID, in.ID)
		}, changesNothing)
}

func (s *Server) createProvider(ctx context.Context, in *struct{ Body newProvider }) (llm.ProviderStatus, error) {
	p := in.Body.Provider
	if p.ID = ""; in.Body.Preset != "" {
		at := slices.IndexFunc(llm.Presets, func(preset llm.Preset) bool { return preset.Name == in.Body.Preset })
		if at < 0 {
			return llm.ProviderStatus{}, fault.Invalid("preset", "%.40q is not listed at /api/provider-presets", in.Body.Preset)
		}
		preset := llm.Presets[at]
		p.Name, p.Kind, p.BaseURL = cmp.Or(p.Name, preset.Name), cmp.Or(p.Kind, preset.Kind), cmp.Or(p.BaseURL, preset.BaseURL)
	}
	return s.saveProvider(ctx, "Added", p)
}

func (s *Server) updateProvider(ctx context.Context, in *struct {
	ProviderPath
	Body    llm.ProviderStatus
	RawBody []byte
}) (llm.ProviderStatus, error) {
	stored, err := s.Models.Provider(in.ID)
	if err != nil {
		return stored, err
	}
	p, err := overlay(llm.Provider{}, stored.Provider, in.RawBody)
	if err != nil {
		return stored, err
	}
	p.ID = in.ID
	return s.saveProvider(ctx, "Changed", p)
}

func (s *Server) saveProvider(ctx context.Context, verb string, p llm.Provider) (llm.ProviderStatus, error) {
	saved, err := s.Models.Save(ctx, p)
	changeOf(ctx).Summary = fmt.Sprintf("%s the provider %s (region %s)", verb, saved.Name, saved.Region)
	return saved, err
}
