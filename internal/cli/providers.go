package cli

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
	"sahayak/internal/llm"
)

var providerIDs = listedAt("/api/providers")

func providersCommand() *cobra.Command {
	list := listing[llm.ProviderStatus]{
		use: "list", short: "List the providers, with their health", path: "/api/providers", header: "ID NAME KIND REGION HEALTH MODELS",
		row: func(p llm.ProviderStatus) []any {
			var models []string
			for _, m := range p.Models {
				models = append(models, m.ID)
			}
			return []any{p.ID, p.Name, p.Kind, p.Region, healthOf(p), brief(cell(models))}
		},
	}
	return group("providers", "List, add and test model providers", list.command(), addProviderCommand(),
		providerCommand("test", "Make one small call to a provider's first model", testProvider),
		providerSwitch("enable", "Let calls go to a provider", false),
		providerSwitch("disable", "Keep calls from a provider", true),
		withYes(providerCommand("delete", "Delete a provider", deleteProvider)))
}

// providerCommand returns a command that takes a provider's name or id.
func providerCommand(verb, short string, do func(cmd *cobra.Command, id string, c *client.Client) error) *cobra.Command {
	return command(verb+" NAME_OR_ID", short, providerIDs, func(cmd *cobra.Command, args []string, c *client.Client) error {
		listed, err := client.Get[client.Page[llm.ProviderStatus]](cmd.Context(), c, client.Query("/api/providers", "limit", "1000"))
		if err != nil {
			return err
		}
		id := args[0]
		if at := slices.IndexFunc(listed.Items, func(p llm.ProviderStatus) bool { return p.ID == id || strings.EqualFold(p.Name, id) }); at >= 0 {
			id = listed.Items[at].ID
		}
		return do(cmd, id, c)
	})
}

func deleteProvider(cmd *cobra.Command, id string, c *client.Client) error {
	return deleteIfAgreed(cmd, c, "/api/providers/%s", id)
}

func healthOf(p llm.ProviderStatus) string {
	if p.Disabled {
		return "disabled"
	}
	return p.Health.State
}

func addProviderCommand() *cobra.Command {
	var (
		models []string
		body   struct {
			Name    string      `json:"name"`
			Preset  string      `json:"preset,omitempty"`
			Kind    string      `json:"kind,omitempty"`
			BaseURL string      `json:"baseUrl,omitempty"`
			Region  string      `json:"region,omitempty"`
			APIKey  string      `json:"apiKey,omitempty"`
			Models  []llm.Model `json:"models"`
		}
		presets []string
	)
	for _, preset := range llm.Presets {
		presets = append(presets, preset.Name)
	}
	cmd := command("add NAME", "Add a provider", oneOf(presets...), func(cmd *cobra.Command, args []string, c *client.Client) (err error) {
		if body.Name = args[0]; slices.Contains(presets, body.Name) {
			body.Preset = body.Name
		} else if body.BaseURL == "" {
			return misuse(fmt.Errorf("give --base-url, or one of the names %s", cell(presets)))
		} else {
			body.Kind = cmp.Or(body.Kind, "openai")
		}
		for _, id := range models {
			body.Models = append(body.Models, llm.Model{ID: id})
		}
		if body.APIKey, err = readSecret(cmd, "The provider's API key, if it has one: "); err != nil {
			return err
		}
		return call(cmd, c, post("/api/providers", body), func(p *page, added llm.ProviderStatus) { p.line("Added %s as %s", added.Name, added.ID) })
	})
	cmd.Long = "Add a provider. Its API key is asked for, or read from standard input.\n\nThese names need no --base-url: " + cell(presets) + "."
	cmd.Flags().StringSliceVar(&models, "models", nil, "`ids` of the models that it serves")
	cmd.Flags().StringVar(&body.BaseURL, "base-url", "", "`URL` of its API")
	cmd.Flags().StringVar(&body.Kind, "kind", "", "openai (the default) or anthropic")
	cmd.Flags().StringVar(&body.Region, "region", "", "`where` it processes data, such as in or eu")
	_ = cmd.MarkFlagRequired("models") // it exists
	return cmd
}

func testProvider(cmd *cobra.Command, id string, c *client.Client) error {
	probe, err := fetch[llm.Probe](cmd, c, post(client.Path("/api/providers/%s/test", id), nil))
	if err != nil {
		return err
	}
	if probe.is.OK {
		return say(cmd, probe, "%s answered in %.0f ms.", probe.is.Model, probe.is.LatencyMS)
	}
	return cmp.Or(show(cmd, probe, func(*page) {}), fmt.Errorf("%s failed: %s", probe.is.Model, probe.is.Error))
}

func providerSwitch(verb, short string, disabled bool) *cobra.Command {
	return providerCommand(verb, short, func(cmd *cobra.Command, id string, c *client.Client) error {
		request := client.Request{Method: http.MethodPatch, Path: client.Path("/api/providers/%s", id), Body: map[string]bool{"disabled": disabled}}
		return call(cmd, c, request, func(p *page, changed llm.ProviderStatus) { p.line("%s is %sd.", changed.Name, verb) })
	})
}
