package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
	"sahayak/internal/customer"
	"sahayak/internal/privacy"
)

func customersCommand() *cobra.Command {
	cmd := group("customers", "Find, export and erase what is stored about one customer",
		command("find", "Count a customer's records, and list those that may be theirs", nil, findCustomer),
		command("export [FILE]", "Write all that is stored about a customer, as JSON", nil, exportCustomer),
		withYes(command("erase", "Erase all that is stored about a customer", nil, eraseCustomer)))
	for _, sub := range cmd.Commands() {
		sub.PreRun = func(cmd *cobra.Command, _ []string) {
			if id := flagText(cmd, "agent"); id != "" && !typed(cmd, "agent") {
				note(cmd, "Only the agent %s is searched, since SAHAYAK_AGENT names it.", id)
			}
		}
		sub.Flags().String("phone", "", "their phone `number`")
		sub.Flags().String("email", "", "their e-mail `address`")
		sub.Flags().String("id", "", "the store's own `id` for them")
		sub.Flags().StringSlice("include", nil, "`ids` of unconfirmed records that are theirs too")
		filters{{"agent", "agentId", "`id` of the only agent to search (default: all)", agentIDs}}.addTo(sub)
	}
	return cmd
}

// aboutCustomer is a request about the customer whom the flags name.
func aboutCustomer(cmd *cobra.Command, verb string) client.Request {
	include, _ := cmd.Flags().GetStringSlice("include") // it exists
	return slow(post("/api/customers/"+verb, privacy.Request{
		Contact: namedContact(cmd),
		AgentID: flagText(cmd, "agent"), Include: include,
	}))
}

// namedContact reads variables only if no flag names a customer, so that a
// forgotten SAHAYAK_EMAIL does not add a second customer to an erasure.
func namedContact(cmd *cobra.Command) customer.Contact {
	byFlag := typed(cmd, "id") || typed(cmd, "phone") || typed(cmd, "email")
	value := func(name string) string {
		if byFlag && !typed(cmd, name) {
			return ""
		}
		return flagText(cmd, name)
	}
	return customer.Contact{ID: value("id"), Phone: value("phone"), Email: value("email")}
}

func findCustomer(cmd *cobra.Command, _ []string, c *client.Client) error {
	return call(cmd, c, aboutCustomer(cmd, "find"), describeCustomer)
}

func exportCustomer(cmd *cobra.Command, args []string, c *client.Client) error {
	found, err := fetch[privacy.Preview](cmd, c, aboutCustomer(cmd, "find"))
	if err != nil {
		return err
	}
	records, err := fetch[client.Nothing](cmd, c, aboutCustomer(cmd, "export"))
	if err != nil {
		return err
	}
	noteLeftOut(cmd, found.is)
	write := func(w io.Writer) error { return writeJSON(w, records, "  ") }
	if isStandard(optional(args, 0)) {
		return write(cmd.OutOrStdout())
	}
	if err := replaceFile(args[0], 0o600, write); err != nil {
		return err
	}
	return done(cmd, "Wrote", args[0])
}

func eraseCustomer(cmd *cobra.Command, _ []string, c *client.Client) error {
	found, err := fetch[privacy.Preview](cmd, c, aboutCustomer(cmd, "find"))
	if err != nil {
		return err
	}
	// Also with --yes: afterwards the unconfirmed records cannot be found again.
	preview := newPage(cmd.ErrOrStderr())
	describeCustomer(preview, found.is)
	if err := preview.flush(); err != nil {
		return err
	}
	if err := confirm(cmd, fmt.Sprintf("Erase this customer on %s?", c.URL)); err != nil {
		return err
	}
	return call(cmd, c, aboutCustomer(cmd, "erase"), func(p *page, e privacy.Erasure) {
		n := e.Erased
		p.line("Erased contacts: %d, orders: %d, conversations: %d, plans: %d, tickets: %d, calls: %d.", n.Contacts, n.Orders, n.Conversations, n.Plans, n.Tickets, n.Calls)
		if !e.Scrubbed {
			p.line("The database's files may still hold the deleted rows. On SQLite, erase again.")
		}
	})
}

func noteLeftOut(cmd *cobra.Command, found privacy.Preview) {
	for _, record := range found.Unconfirmed {
		if !record.Included {
			note(cmd, "Left out, unless --include names it: the unconfirmed %s %s (%s).", record.Kind, record.ID, record.Doubt)
		}
	}
}

func describeCustomer(p *page, found privacy.Preview) {
	for _, contact := range found.Contacts {
		p.row("Contact", contact.Phone+" "+contact.Email+" "+contact.ID)
	}
	n := found.Counts
	p.row("Orders", n.Orders)
	p.row("Conversations", fmt.Sprintf("%d (messages: %d)", n.Conversations, n.Messages))
	p.row("Plans", n.Plans)
	p.row("Tickets", fmt.Sprintf("%d (open: %d)", n.Tickets, n.OpenTickets))
	p.row("Calls", fmt.Sprintf("%d (awaiting approval: %d)", n.Calls, n.PendingCalls))
	if found.Others > 0 {
		p.line("\nRecords that share a phone or address, but are someone else's and are left alone: %d.", found.Others)
	}
	if len(found.Unconfirmed) > 0 {
		p.line("\nThese may be theirs too. Each is left out unless --include names it.")
		p.header("UNCONFIRMED KIND AGENT DOUBT INCLUDED")
	}
	for _, record := range found.Unconfirmed {
		p.row(record.ID, record.Kind, record.AgentID, record.Doubt, record.Included)
	}
}
