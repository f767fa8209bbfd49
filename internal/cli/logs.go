package cli

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
	"sahayak/internal/run"
)

var logFilters = filters{
	byAgent, bySearch,
	{"kind", "kind", "chat, model, plan, gate, mcp, context or reported", oneOf("chat", "model", "plan", "gate", "mcp", "context", "reported")},
	{"intent", "intent", "`name` of the intent", nil},
	{"action", "action", "answer, tool_call, escalate or block", oneOf("answer", "tool_call", "escalate", "block")},
	{"safety", "status", "passed, flagged or blocked", oneOf("passed", "flagged", "blocked")},
	{"gap", "gap", "unanswered or unsure", oneOf(run.Unanswered, run.Unsure)},
	{"conversation", "conversationId", "`id` of the conversation", nil},
	{"tests", "test", "true for test runs only, false for none", oneOf("true", "false")},
	fromTime, toTime,
}

var (
	fromTime = filter{"from", "from", "an RFC 3339 `time` or a UTC date", nil}
	toTime   = filter{"to", "to", "an RFC 3339 `time`, or a UTC date, which is included", nil}
)

func logsCommand() *cobra.Command {
	var (
		limit  uint
		follow bool
	)
	cmd := command("logs", "Show the latest runs, oldest first, and follow new ones", nil, func(cmd *cobra.Command, _ []string, c *client.Client) error {
		if follow {
			return followLogs(cmd, c, limit)
		}
		runs, _, err := firstOf[run.Run](cmd, c, logFilters.on(cmd, "/api/logs"), limit)
		if err != nil {
			return err
		}
		slices.Reverse(runs)
		return show(cmd, append([]verbatim[run.Run]{}, runs...), func(p *page) {
			p.line("%s", logHeader)
			for i := range runs {
				p.line("%s", logLine(&runs[i].is))
			}
		})
	})
	cmd.Flags().UintVarP(&limit, "limit", "n", 20, "the most `runs` to show, or 0 for all; with --follow, 0 is none")
	cmd.Flags().BoolVarP(&follow, "follow", "f", false, "go on showing each new run; with --json, one a line")
	cmd.AddCommand(command("show RUN_ID", "Show one run, and how it came to its reply", nil, showRun),
		logFilters.addTo(command("export [FILE]", "Write every chat run that matches as CSV", nil, exportLogs)))
	return logFilters.addTo(cmd)
}

// exportLogs prints, under --json, one run a line, as other exports do.
func exportLogs(cmd *cobra.Command, args []string, c *client.Client) error {
	if name := optional(args, 0); !wantsJSON(cmd) || !isStandard(name) {
		return download(cmd, c, logFilters.on(cmd, "/api/logs/export"), name)
	}
	path := logFilters.on(cmd, "/api/logs")
	if flagText(cmd, "kind") == "" {
		path = client.Query(path, "kind", string(run.Chat))
	}
	for r, err := range client.List[json.RawMessage](cmd.Context(), c, path) {
		if err == nil {
			err = writeJSON(cmd.OutOrStdout(), r, "")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// The columns have fixed widths, since a line that follows cannot move those before it.
const logColumns = "%-19s  %-13s  %-12s  %-20s  %-9s  %s"

var logHeader = fmt.Sprintf(logColumns, "TIME", "RUN", "AGENT", "INTENT", "ACTION", "MESSAGE")

func logLine(r *run.Run) string {
	intent := r.Classification.Intent
	if r.Kind != run.Chat {
		intent = "(" + string(r.Kind) + ")"
	}
	return fmt.Sprintf(logColumns, cell(r.CreatedAt), r.ID, cell(r.AgentID), cell(intent), cell(r.Action), cell(brief(r.Message)))
}

func showRun(cmd *cobra.Command, args []string, c *client.Client) error {
	return call(cmd, c, get(client.Path("/api/logs/%s", args[0])), func(p *page, r run.Run) {
		p.row("Run", r.ID)
		p.row("Time", r.CreatedAt)
		p.row("Kind", r.Kind)
		p.row("Agent", r.AgentID)
		p.row("Test", r.Test)
		if r.Rating != nil {
			p.row("Helpful", cell(r.Rating.Helpful)+" "+r.Rating.Comment)
		}
		p.row("Message", r.Message)
		if r.Kind != run.Chat {
			p.line("\n%s", asYAML(r.Detail))
			return
		}
		p.row("Reply", r.Response)
		p.row("Conversation", fmt.Sprintf("%s, turn %d", r.ConversationID, r.Turn))
		p.row("How", debugLine(&r.Outcome, &r.Latency))
	})
}
