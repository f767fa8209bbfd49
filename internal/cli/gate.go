package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
	"sahayak/internal/gate"
)

var byPrincipal = filter{"principal", "principal", "`id` of the key or user that called", keyIDs}

func gateCommand() *cobra.Command {
	runs := listing[gate.Run]{
		use: "runs", short: "List outside agents' runs, newest first", path: "/api/gate/runs", filters: filters{byAgent}, limit: 50,
		header: "RUN TIME AGENT CALLER STEPS COST STOPPED TASK",
		row: func(r gate.Run) []any {
			steps, cost := fmt.Sprintf("%d/%d", r.Steps, r.MaxSteps), fmt.Sprintf("%.4g/%.4g", r.Cost, r.MaxCost)
			return []any{r.ID, r.CreatedAt, r.AgentID, r.Principal, steps, cost, r.Stopped, brief(r.Task)}
		},
	}
	events := listing[gate.Event]{
		use: "events", short: "List security events, newest first", path: "/api/gate/events", limit: 50,
		filters: filters{byAgent, byPrincipal, {"type", "type", "such as call_denied or injection_found", nil}},
		header:  "TIME AGENT CALLER TYPE DETAIL",
		row:     func(e gate.Event) []any { return []any{e.CreatedAt, e.AgentID, e.Principal, e.Type, brief(e.Detail)} },
	}
	calls := listing[gate.Call]{
		use: "calls", short: "List the gate's decisions, newest first", path: "/api/gate/calls", limit: 50,
		filters: filters{byAgent, byPrincipal, {"verdict", "verdict", "allow, approve or block", oneOf("allow", "approve", "block")}},
		header:  "ID TIME AGENT CALLER TOOL VERDICT STATUS REASON",
		row: func(c gate.Call) []any {
			return []any{c.ID, c.CreatedAt, c.AgentID, c.Principal.Name, c.Tool, c.Verdict, c.Status, brief(c.Reason)}
		},
	}
	return group("gate", "See outside agents' runs, the gate's decisions and security events",
		runs.command(), events.command(), calls.command(),
		command("trace RUN_ID", "Show what happened in a run, in order", nil, showTrace),
		command("kill RUN_ID", "Stop a run", nil, func(cmd *cobra.Command, args []string, c *client.Client) error {
			return call(cmd, c, post(client.Path("/api/gate/runs/%s/kill", args[0]), nil), func(p *page, r gate.Run) { p.line("Stopped %s", r.ID) })
		}))
}

func showTrace(cmd *cobra.Command, args []string, c *client.Client) error {
	return call(cmd, c, get(client.Path("/api/gate/runs/%s", args[0])), func(p *page, r struct {
		Trace          []gate.TraceEvent
		SecurityEvents []gate.Event
	}) {
		p.header("TIME EVENT TOOL DETAIL")
		for _, e := range r.Trace {
			detail := string(e.Payload.Status)
			if d := e.Payload.Decision; d != nil {
				detail = string(d.Verdict) + ": " + d.Reason
			} else if review := e.Payload.Review; review != nil {
				verdict := "rejected"
				if review.Approved {
					verdict = "approved"
				}
				detail = verdict + " by " + review.ApproverName + " " + review.Note
			}
			p.row(e.Timestamp, e.Type, e.Payload.Tool, brief(detail))
		}
		for _, e := range r.SecurityEvents {
			p.row(e.CreatedAt, "security."+e.Type, "", brief(e.Detail))
		}
	})
}
