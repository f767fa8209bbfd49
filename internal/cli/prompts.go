package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
	"sahayak/internal/prompt"
	"sahayak/internal/yamlfile"
)

var promptNames = listedAt("/api/prompts")

func promptsCommand() *cobra.Command {
	list := listing[prompt.Prompt]{
		use: "list", short: "List the latest version of each prompt", path: "/api/prompts", header: "NAME VERSION TIME BY VARIABLES DESCRIPTION",
		row: func(p prompt.Prompt) []any {
			return []any{p.Name, p.Version, p.CreatedAt, p.Author, p.Variables, brief(p.Description)}
		},
	}
	versions := list
	versions.use, versions.short, versions.path, versions.names = "versions NAME", "List a prompt's versions", "/api/prompts/%s/versions", promptNames

	var version int
	display := command("show NAME", "Show a prompt, as the YAML that publish takes", promptNames, func(cmd *cobra.Command, args []string, c *client.Client) error {
		path := client.Query(client.Path("/api/prompts/%s", args[0]), "version", strconv.Itoa(version))
		return call(cmd, c, get(path), func(p *page, found prompt.Prompt) { p.line("%s", asYAML(found.Draft)) })
	})
	render := command("render NAME [VARIABLE=VALUE...]", "Fill in a prompt's variables", promptNames, func(cmd *cobra.Command, args []string, c *client.Client) error {
		use := prompt.Use{Name: args[0], Version: version, Variables: map[string]string{}}
		for _, pair := range args[1:] {
			name, value, ok := strings.Cut(pair, "=")
			if !ok {
				return misuse(fmt.Errorf("%.40q must be VARIABLE=VALUE", pair))
			}
			use.Variables[name] = value
		}
		return call(cmd, c, post("/api/prompts/render", use), func(p *page, filled prompt.Prompt) { p.line("%s", asYAML(filled.Messages)) })
	})
	for _, cmd := range []*cobra.Command{display, render} {
		cmd.Flags().IntVar(&version, "prompt-version", 0, "the `version` (default: the latest)")
	}
	return group("prompts", "List, publish and render versioned prompts", list.command(), versions.command(), display, render,
		command("publish FILE", "Add a prompt, or its next version, from a YAML or JSON file", nil, publishPrompt),
		deletion("delete NAME", "Delete every version of a prompt", "/api/prompts/%s", promptNames))
}

func publishPrompt(cmd *cobra.Command, args []string, c *client.Client) error {
	content, err := readFile(cmd, args[0], yamlfile.MaxBytes)
	if err != nil {
		return err
	}
	var draft prompt.Draft
	if err := yamlfile.Unmarshal(content, &draft); err != nil {
		return inFile(args[0], err)
	}
	return call(cmd, c, post("/api/prompts", draft), func(p *page, published prompt.Prompt) {
		p.line("%s is at version %d.", published.Name, published.Version)
	})
}
