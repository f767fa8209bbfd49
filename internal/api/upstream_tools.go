package api

import (
	"context"
	"fmt"
	"slices"

	"sahayak/internal/agent"
	"sahayak/internal/fault"
	"sahayak/internal/tool"
	"sahayak/internal/upstream"
)

type toolCategory struct {
	Tool     string        `json:"tool" required:"true" doc:"The upstream's name for it."`
	Category tool.Category `json:"category" required:"true" enum:"read_only,internal_write,external_side_effect,financial,destructive"`
	Digest   string        `json:"digest" doc:"Of the definition that was reviewed. If it is sent, no other is accepted."`
}

func (s *Server) listOffers(ctx context.Context, in *UpstreamPath) (out page[upstream.Offer], err error) {
	u, err := s.getUpstream(ctx, in)
	if err != nil {
		return out, err
	}
	a, err := s.agent(ctx, u.AgentID)
	if err == nil {
		out.Items, err = s.Upstreams.Offers(ctx, u.Name, a.Tools)
	}
	return out, err
}

func (s *Server) categorize(ctx context.Context, in *struct {
	UpstreamPath
	Body struct {
		Tools []toolCategory `json:"tools" required:"true" minItems:"1" maxItems:"200"`
	}
}) (out page[upstream.Offer], err error) {
	u, err := s.getUpstream(ctx, &in.UpstreamPath)
	if err != nil {
		return out, err
	}
	if out, err = s.listOffers(ctx, &in.UpstreamPath); err != nil {
		return out, err
	}
	_, err = s.edit(ctx, u.AgentID, fmt.Sprintf("Categorised tools of the upstream “%s”", u.Name), func(d *agent.Definition) error {
		for _, choice := range in.Body.Tools {
			if err := choice.apply(d, out.Items); err != nil {
				return err
			}
		}
		return nil
	})
	return out, err
}

func (c toolCategory) apply(d *agent.Definition, offers []upstream.Offer) error {
	at := slices.IndexFunc(offers, func(o upstream.Offer) bool { return o.Tool == c.Tool })
	if at < 0 {
		return fault.Invalid("tools", "the upstream lists no tool named %.100q", c.Tool)
	}
	offer := &offers[at]
	if c.Digest != "" && c.Digest != offer.Digest {
		return fault.New(fault.CodeConflict, "%.100q has changed since it was reviewed", c.Tool)
	}
	var previous *tool.Definition
	if at, found := agent.Tools.Search(d, offer.Name); found {
		previous = &d.Tools[at]
	}
	accepted, err := offer.Accept(c.Category, previous)
	if err == nil {
		agent.Tools.Put(d, accepted)
	}
	return err
}
