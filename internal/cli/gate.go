package cli

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
	"sahayak/internal/gate"
)

const pendingApprovals = "/api/gate/approvals?status=pending"

var (
	heldCalls   = listedAt(pendingApprovals)
	byPrincipal = filter{"principal", "principal", "`id` of the key or user that called", keyIDs}
)

func approvalsCommand() *cobra.Command {
	list := listing[gate.Call]{
		use: "list", short: "List the calls that wait for a decision, newest first", path: pendingApprovals, limit: 50,
		filters: filters{byAgent, byPrincipal}, header: "ID EXPIRES AGENT CALLER TOOL ARGUMENTS",
		row: func(c gate.Call) []any {
			arguments, _ := json.Marshal(c.Arguments) // they were read as JSON
			return []any{c.ID, c.Due, c.AgentID, c.Principal.Name, c.Tool, brief(string(arguments))}
		},
	}
	deny := decision("deny ID", "Deny a held call", "reject")
	deny.Aliases = []string{"reject"}
	return group("approvals", "List held calls, and approve or deny them", list.command(),
		command("show ID", "Show a held call with all its arguments", heldCalls, func(cmd *cobra.Command, args []string, c *client.Client) error {
			return call(cmd, c, get(client.Path("/api/gate/approvals/%s", args[0])), describeCall)
		}),
		decision("approve ID", "Approve a held call", "approve"), deny)
}

func decision(use, short, verb string) *cobra.Command {
	cmd := command(use, short, heldCalls, func(cmd *cobra.Command, args []string, c *client.Client) error {
		request := post(client.Path("/api/gate/approvals/%s/%s", args[0], verb), map[string]string{"note": flagText(cmd, "note")})
		return call(cmd, c, request, func(p *page, held gate.Call) {
			p.line("The call %s to %s is now: %s.", held.ID, held.Tool, held.Status)
		})
	})
	cmd.Flags().String("note", "", "`why`, for the record")
	return cmd
}

func describeCall(p *page, c gate.Call) {
	p.row("Call", c.ID)
	p.row("Status", c.Status)
	p.row("Expires", c.Due)
	p.row("Agent", c.AgentID)
	p.row("Caller", c.Principal.Name+" "+c.Principal.ID)
	p.row("Tool", fmt.Sprintf("%s (%s)", c.Tool, c.Category))
	p.row("Reason", c.Reason)
	p.line("\n%s", asYAML(map[string]any{"arguments": c.Arguments}))
}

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
			}
			p.row(e.Timestamp, e.Type, e.Payload.Tool, brief(detail))
		}
		for _, e := range r.SecurityEvents {
			p.row(e.CreatedAt, "security."+e.Type, "", brief(e.Detail))
		}
	})
}
