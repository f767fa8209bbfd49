package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"sahayak/internal/agent"
)

var bySearch = filter{"search", "q", "only those that hold this `text`", nil}

func faqsCommand() *cobra.Command {
	upload := importCommand("Add or update FAQs from a sheet", "/api/knowledge/import", sheetFormats, counted("FAQs"))
	upload.Flags().Bool("dry-run", false, "only check the file, and count what it would change")
	cmd := group("faqs", "List, import and export an agent's FAQs", upload,
		exportCommand("Write the FAQs as a sheet", "/api/knowledge/export"),
		listing[agent.FAQ]{
			use: "list", short: "List the FAQs", path: "/api/knowledge", filters: filters{byAgent, bySearch}, limit: 100,
			header: "ID PHRASINGS QUESTION", row: func(f agent.FAQ) []any { return []any{f.ID, len(f.Phrasings), brief(f.Question)} },
		}.command())
	cmd.Aliases = []string{"faq"}
	return cmd
}

func intentsCommand() *cobra.Command {
	return group("intents", "List an agent's intents, and import and export their examples",
		importCommand("Add examples from a sheet or a Rasa NLU file", "/api/intents/import", slices.Concat(sheetFormats, []string{"yaml"}), counted("Examples")),
		exportCommand("Write the examples as a sheet", "/api/examples/export"),
		listing[agent.Intent]{
			use: "list", short: "List the intents", path: "/api/intents", filters: filters{byAgent, bySearch},
			header: "NAME ACTION TOOL EXAMPLES", row: func(in agent.Intent) []any { return []any{in.Name, in.Action, in.Tool, len(in.Examples)} },
		}.command())
}

func ordersCommand() *cobra.Command {
	export := exportCommand("Write the imported orders as a sheet, without customers' contacts", "/api/orders/export")
	export.PostRun = func(cmd *cobra.Command, _ []string) {
		note(cmd, "Customers' contacts stay on the server, and importing this sheet here keeps them. For another agent or server, add them.")
	}
	return group("orders", "Import and export an agent's orders", export,
		importCommand("Add or replace orders from a sheet", "/api/orders/import", sheetFormats,
			func(count struct{ Imported int }) string { return fmt.Sprintf("Orders: %d imported.", count.Imported) }))
}

func counted(things string) func(agent.Imported) string {
	return func(count agent.Imported) string {
		return fmt.Sprintf("%s: %d added, %d changed, %d unchanged.", things, count.Created, count.Updated, count.Unchanged)
	}
}
