package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strconv"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"sahayak/internal/agent"
	"sahayak/internal/agentfile"
	"sahayak/internal/client"
)

// applied is agentfile.Result, with each item as the server wrote it.
type applied struct {
	AgentID string
	Version int
	Created bool
	Changes []change
}

type change struct {
	Kind          agent.Kind
	Key           string
	Before, After json.RawMessage
}

type applyFlags struct {
	as, message   string
	dryRun, check bool
	ifVersion     uint
}

func applyCommand() *cobra.Command {
	var f applyFlags
	cmd := command("apply FILE", "Make an agent what a YAML file says, as one version", nil, f.apply)
	cmd.Long = cmd.Short + ".\n\nThe agent is created if need be, and what the file lacks is removed. A credential\n" +
		"takes the value of the variable that it names, or else keeps its stored value.\nThe FILE - is standard input."
	cmd.Example = "  sahayak agents export demo demo.yaml\n  sahayak agents apply demo.yaml --dry-run"
	cmd.Flags().BoolVar(&f.dryRun, "dry-run", false, "only check the file, and show the difference")
	cmd.Flags().BoolVar(&f.check, "check", false, fmt.Sprintf("a dry run that exits with %d if anything differs", exitDiffers))
	cmd.Flags().StringVar(&f.as, "as", "", "`id` of the agent, in place of the file's")
	cmd.Flags().StringVarP(&f.message, "message", "m", "", "`why`, for the agent's history")
	cmd.Flags().UintVar(&f.ifVersion, "if-version", 0, "fail unless the agent still has this `version`")
	completeFlag(cmd, "as", agentIDs)
	return cmd
}

func (f *applyFlags) apply(cmd *cobra.Command, args []string, c *client.Client) error {
	content, err := readFile(cmd, args[0], agentfile.MaxBytes)
	if err != nil {
		return err
	}
	file, err := agentfile.Decode(content)
	if err == nil && !utf8.Valid(content) {
		err = misuse(errors.New("must be saved as UTF-8"))
	}
	if err != nil {
		return inFile(args[0], err)
	}
	body := agentfile.Submission{File: string(content), Summary: f.message, Secrets: map[string]string{}}
	for _, variable := range file.Variables() {
		body.Secrets[variable] = os.Getenv(variable)
	}
	dryRun := f.dryRun || f.check
	path := client.Query(client.Path("/api/agents/%s/file", cmp.Or(f.as, file.ID)), "dryRun", strconv.FormatBool(dryRun), "ifVersion", fmt.Sprint(f.ifVersion))
	result, err := fetch[applied](cmd, c, slow(client.Request{Method: http.MethodPut, Path: path, Body: body}))
	if err != nil {
		return inFile(args[0], err)
	}
	if err := show(cmd, result, func(p *page) { result.is.describe(p, dryRun) }); err != nil || !f.check || len(result.is.Changes) == 0 {
		return err
	}
	return exitError{fmt.Errorf("%s differs from the file", result.is.AgentID), exitDiffers}
}

func (a applied) describe(p *page, dryRun bool) {
	var added, changed, removed int
	for _, c := range a.Changes {
		switch {
		case c.Before == nil:
			added++
		case c.After == nil:
			removed++
		default:
			changed++
		}
		if dryRun || !a.Created {
			c.describe(p, dryRun && !a.Created)
		}
	}
	counts := fmt.Sprintf("%d added, %d changed, %d removed", added, changed, removed)
	switch {
	case len(a.Changes) == 0:
		p.line("Nothing differs: %s stays at version %d.", a.AgentID, a.Version)
	case dryRun && a.Created:
		p.line("Dry run: %s would be created (%s).", a.AgentID, counts)
	case dryRun:
		p.line("Dry run: %s would change from version %d (%s).", a.AgentID, a.Version, counts)
	case a.Created:
		p.line("Created %s (%s).", a.AgentID, counts)
	default:
		p.line("%s is now at version %d (%s).", a.AgentID, a.Version, counts)
	}
}
