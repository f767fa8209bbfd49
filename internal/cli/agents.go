package cli

import (
	"cmp"
	"io"

	"github.com/spf13/cobra"

	"sahayak/internal/agent"
	"sahayak/internal/agentfile"
	"sahayak/internal/client"
)

type agentView struct {
	ID      string
	Version int
	agent.Settings
}

func agentsCommand() *cobra.Command {
	return group("agents", "List and create agents, and move them as YAML files",
		listing[agentView]{
			use: "list", short: "List the agents", path: "/api/agents", header: "ID VERSION PUBLIC SAFETY NAME",
			row: func(a agentView) []any { return []any{a.ID, a.Version, a.Public, a.SafetyMode, a.Name} },
		}.command(),
		listing[agent.Revision]{
			use: "versions ID", short: "List an agent's versions, newest first", path: "/api/agents/%s/versions", names: agentIDs, limit: 20,
			header: "VERSION TIME BY SUMMARY", row: func(r agent.Revision) []any { return []any{r.Version, r.CreatedAt, r.Author, r.Summary} },
		}.command(),
		command("show ID", "Show an agent's settings", agentIDs, showAgent),
		command("restore ID VERSION", "Make an earlier version current, as a new version", agentIDs, restoreAgent),
		command("export ID [FILE]", "Write a whole agent as YAML, without its secrets", agentIDs, exportAgent),
		deletion("delete ID", "Delete an agent with its versions and orders", "/api/agents/%s", agentIDs),
		createAgentCommand(), applyCommand())
}

func showAgent(cmd *cobra.Command, args []string, c *client.Client) error {
	return call(cmd, c, get(client.Path("/api/agents/%s", args[0])), func(p *page, a agentView) {
		p.row("Agent", a.ID)
		p.row("Name", a.Name)
		p.row("Version", a.Version)
		p.row("Public", a.Public)
		p.row("Sites", a.AllowedOrigins)
		p.row("Safety mode", a.SafetyMode)
		p.row("Threshold", a.ConfidenceThreshold)
		p.row("When unsure", a.WhenUnsure)
		p.row("People only", a.HumanOnly)
		p.row("Chat model", cmp.Or(a.LanguageModel, &agent.LanguageModel{}).Chat)
	})
}

// exportAgent prints, under --json, the body that applies the file over HTTP.
func exportAgent(cmd *cobra.Command, args []string, c *client.Client) error {
	path, name := client.Path("/api/agents/%s/file", args[0]), optional(args, 1)
	if !wantsJSON(cmd) || !isStandard(name) {
		return download(cmd, c, path, name)
	}
	response, err := c.Open(cmd.Context(), get(path))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	file, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	return writeJSON(cmd.OutOrStdout(), agentfile.Submission{File: string(file)}, "  ")
}

func restoreAgent(cmd *cobra.Command, args []string, c *client.Client) error {
	return call(cmd, c, slow(post(client.Path("/api/agents/%s/versions/%s/restore", args...), nil)), func(p *page, a agentView) {
		p.line("%s is at version %d, which is as version %s was.", a.ID, a.Version, args[1])
	})
}

func createAgentCommand() *cobra.Command {
	var body struct {
		ID       string `json:"id"`
		Name     string `json:"name"`
		Template string `json:"template,omitempty"`
		CopyOf   string `json:"copyOf,omitempty"`
	}
	cmd := command("create ID", "Create an agent from a template, or as a copy", nil, func(cmd *cobra.Command, args []string, c *client.Client) error {
		body.ID, body.Name = args[0], cmp.Or(body.Name, args[0])
		return call(cmd, c, slow(post("/api/agents", body)), func(p *page, a agentView) { p.line("Created %s", a.ID) })
	})
	cmd.Flags().StringVar(&body.Name, "name", "", "the `name` that customers see (default: the ID)")
	cmd.Flags().StringVar(&body.Template, "template", "", "store (the default) or blank")
	cmd.Flags().StringVar(&body.CopyOf, "copy-of", "", "`id` of an agent to copy, in place of a template")
	completeFlag(cmd, "template", oneOf(agent.StoreTemplate, agent.BlankTemplate))
	completeFlag(cmd, "copy-of", agentIDs)
	return cmd
}
