package api

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/prompt"
)

// PromptPath names a prompt.
type PromptPath struct {
	Name string `path:"name"`
}

func (s *Server) promptRoutes() {
	handle(s, route{"GET /api/prompts", "listPrompts", auth.Read, "List the latest version of each prompt"},
		func(ctx context.Context, in *struct{ Paging }) (page[prompt.Prompt], error) {
			all, err := s.Store.Prompts(ctx)
			return pageThrough(all, in.Paging, func(p prompt.Prompt) string { return p.Name }), err
		}, asTool)
	handle(s, route{"POST /api/prompts", "publishPrompt", auth.Manage, "Add a prompt, or its next version"},
		func(ctx context.Context, in *struct{ Body prompt.Draft }) (prompt.Prompt, error) {
			if err := requireUntied(ctx); err != nil {
				return prompt.Prompt{}, err
			}
			p, err := prompt.Publish(ctx, s.Store, in.Body, callerOf(ctx).Name, s.Now())
			changeOf(ctx).Summary = fmt.Sprintf("Published version %d of the prompt %s", p.Version, p.Name)
			return p, err
		}, created, asTool)
	handle(s, route{"GET /api/prompts/{name}", "getPrompt", auth.Read, "Get a prompt"},
		func(ctx context.Context, in *struct {
			PromptPath
			Version int `query:"version" doc:"By default, the latest."`
		}) (prompt.Prompt, error) {
			return s.Store.Prompt(ctx, in.Name, in.Version)
		}, asTool)
	handle(s, route{"GET /api/prompts/{name}/versions", "listPromptVersions", auth.Read, "List a prompt's versions, oldest first"}, s.listPromptVersions, asTool)
	handle(s, route{"POST /api/prompts/render", "renderPrompt", auth.Manage, "Fill in a prompt's variables"},
		func(ctx context.Context, in *struct{ Body prompt.Use }) (prompt.Prompt, error) {
			return prompt.Render(ctx, s.Store, in.Body)
		}, changesNothing, asTool)
	handleEmpty(s, route{"DELETE /api/prompts/{name}", "deletePrompt", auth.Manage, "Delete every version of a prompt"},
		func(ctx context.Context, in *PromptPath) error {
			if err := requireUntied(ctx); err != nil {
				return err
			}
			changeOf(ctx).Summary = "Deleted the prompt " + in.Name
			return s.Store.DeletePrompt(ctx, in.Name)
		})
}

func (s *Server) listPromptVersions(ctx context.Context, in *struct {
	PromptPath
	Paging
}) (page[prompt.Prompt], error) {
	after, err := strconv.Atoi(cmp.Or(in.Cursor, "0"))
	if err != nil {
		return page[prompt.Prompt]{}, fault.Invalid("cursor", "is not one that this list gave out")
	}
	versions, err := s.Store.PromptVersions(ctx, in.Name, after, in.Limit+1)
	return pageOf(versions, in.Limit, func(p prompt.Prompt) string { return strconv.Itoa(p.Version) }), err
}

// requireUntied keeps a caller that is tied to agents from what all of them share.
func requireUntied(ctx context.Context) error {
	if caller := callerOf(ctx); len(caller.Agents) > 0 {
		return fault.New(fault.CodeForbidden, "%s is tied to agents, and this belongs to none", caller.Name)
	}
	return nil
}
