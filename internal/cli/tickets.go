package cli

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
	"sahayak/internal/conversation"
	"sahayak/internal/customer"
	"sahayak/internal/ticket"
)

const ticketQueue = "/api/tickets?queue=true"

var queuedTickets = listedAt(ticketQueue)

func ticketsCommand() *cobra.Command {
	list := listing[ticket.Ticket]{
		use: "list", short: "List tickets, newest first", path: "/api/tickets", limit: 50,
		filters: filters{
			byAgent,
			{"status", "status", "open, claimed or resolved", oneOf("open", "claimed", "resolved")},
			{"kind", "kind", "handoff or request", oneOf("handoff", "request")},
		},
		header: "ID TIME AGENT STATUS PRIORITY ASSIGNEE REASON SUMMARY",
		row: func(t ticket.Ticket) []any {
			return []any{t.ID, t.CreatedAt, t.AgentID, t.Status, t.Priority, t.Assignee, t.Reason, brief(t.Summary)}
		},
	}
	queue := list
	queue.use, queue.short, queue.path = "queue", "List the unresolved tickets, the most urgent and then the oldest first", ticketQueue
	return group("tickets", "List tickets and work on them", list.command(), queue.command(),
		command("show ID", "Show a ticket with its transcript", queuedTickets, showTicket),
		ticketAction("claim ID", "Take a ticket"),
		ticketAction("release ID", "Put a ticket back in the queue"),
		ticketAction("reply ID TEXT", "Write to the customer; the bot is silent from then on"),
		ticketAction("note ID TEXT", "Add a note that only staff see"),
		ticketAction("resolve ID", "Close a ticket, and give the conversation back to the bot"))
}

// ticketAction returns a command whose name is also the API's.
func ticketAction(use, short string) *cobra.Command {
	return command(use, short, queuedTickets, func(cmd *cobra.Command, args []string, c *client.Client) error {
		request := post(client.Path("/api/tickets/%s/%s", args[0], cmd.Name()), nil)
		if len(args) > 1 {
			request.Body = map[string]string{"text": args[1]}
		}
		return call(cmd, c, request, func(p *page, t ticket.Ticket) { p.line("Done: %s is %s.", t.ID, t.Status) })
	})
}

type ticketDetail struct {
	ticket.Ticket
	Contact    customer.Contact `json:"customer"`
	Transcript []conversation.Entry
}

func showTicket(cmd *cobra.Command, args []string, c *client.Client) error {
	return call(cmd, c, get(client.Path("/api/tickets/%s", args[0])), func(p *page, t ticketDetail) {
		p.row("Ticket", t.ID)
		p.row("Opened", t.CreatedAt)
		p.row("Agent", t.AgentID)
		p.row("Status", t.Status)
		p.row("Priority", t.Priority)
		p.row("Assignee", t.Assignee)
		p.row("Reason", t.Reason)
		p.row("Summary", t.Summary)
		p.row("Order", t.OrderID)
		p.row("Customer", t.Contact.Phone+" "+t.Contact.Email+" "+t.Contact.ID)
		for _, name := range slices.Sorted(maps.Keys(t.Details)) {
			p.row("Detail", name+": "+t.Details[name])
		}
		for _, entry := range t.Transcript {
			// Indented, so that a customer cannot write a line that passes for staff's.
			p.line("\n%s  %s", cell(entry.CreatedAt), cell(string(entry.Role)+" "+entry.Author))
			p.line("    %s", strings.ReplaceAll(entry.Text, "\n", "\n    "))
		}
	})
}
