package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
	"sahayak/internal/fault"
	"sahayak/internal/llm"
	"sahayak/internal/ticket"
)

const statusTimeout = 10 * time.Second

// serverStatus leaves out what the key may not see.
type serverStatus struct {
	URL       string            `json:"url"`
	LatencyMS float64           `json:"latencyMs"`
	HasKey    bool              `json:"hasKey"`
	Agents    []string          `json:"agents,omitzero"`
	Tickets   *ticket.Counts    `json:"tickets,omitempty"`
	Approvals *int              `json:"pendingApprovals,omitempty"`
	Providers map[string]string `json:"providers,omitzero"`
}

func statusCommand() *cobra.Command {
	return command("status", "Check the server and the key, and show what is waiting", nil, func(cmd *cobra.Command, _ []string, c *client.Client) error {
		started := time.Now()
		health, err := fetch[struct{ Status string }](cmd, c, client.Request{Path: "/healthz", Timeout: statusTimeout})
		if err == nil && health.is.Status == "" {
			err = fmt.Errorf("%w at %s: something else answered", client.ErrNoServer, c.URL)
		}
		if err != nil {
			return err
		}
		status := serverStatus{URL: c.URL, LatencyMS: float64(time.Since(started).Microseconds()) / 1000, HasKey: c.HasKey()}
		if c.HasKey() {
			if err := status.lookInside(cmd, c); err != nil {
				return err
			}
		}
		return show(cmd, status, status.describe)
	})
}

func (s *serverStatus) lookInside(cmd *cobra.Command, c *client.Client) error {
	var failure error
	seen := func(err error) bool {
		if !client.Refused(err, fault.CodeForbidden) {
			failure = cmp.Or(failure, err)
		}
		return err == nil
	}
	if agents, err := client.All[agentView](cmd.Context(), c, "/api/agents"); seen(err) {
		s.Agents = []string{}
		for _, a := range agents {
			s.Agents = append(s.Agents, a.ID)
		}
	} else if failure != nil {
		return failure
	}
	if counts, err := client.Get[ticket.Counts](cmd.Context(), c, "/api/tickets/count"); seen(err) {
		s.Tickets = &counts
	}
	if held, err := client.All[struct{}](cmd.Context(), c, pendingApprovals); seen(err) {
		s.Approvals = new(len(held))
	}
	if providers, err := client.All[llm.ProviderStatus](cmd.Context(), c, "/api/providers"); seen(err) {
		s.Providers = map[string]string{}
		for _, p := range providers {
			s.Providers[p.Name] = healthOf(p)
		}
	}
	return failure
}

func (s serverStatus) describe(p *page) {
	p.row("Server", fmt.Sprintf("%s is up (%.0f ms)", s.URL, s.LatencyMS))
	if !s.HasKey {
		p.row("Key", "none: set "+keyVariable+", or see sahayak profiles add")
		return
	}
	p.row("Key", "accepted")
	if s.Agents != nil {
		p.row("Agents", brief(cell(s.Agents)))
	}
	if s.Tickets != nil {
		p.row("Tickets", fmt.Sprintf("%d waiting, %d claimed", s.Tickets.Waiting, s.Tickets.Claimed))
	}
	if s.Approvals != nil {
		p.row("Approvals", fmt.Sprintf("%d pending", *s.Approvals))
	}
	for _, name := range slices.Sorted(maps.Keys(s.Providers)) {
		p.row("Provider", name+": "+s.Providers[name])
	}
}
