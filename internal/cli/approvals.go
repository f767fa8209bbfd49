package cli

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
	"sahayak/internal/gate"
)

const pendingApprovals = "/api/gate/approvals?status=pending"

var heldCalls = listedAt(pendingApprovals)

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
