package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"sahayak/internal/app"
	"sahayak/internal/client"
	"sahayak/internal/evaluation"
	"sahayak/internal/evaluation/play"
)

func evalCommand() *cobra.Command {
	return withJSON(group("eval", "Score suites of cases, and have a model judge replies", evalRunCommand(), caseCommand(), rubricsCommand(), judgeCommand()))
}

func evalRunCommand() *cobra.Command {
	cmd := forServer(&cobra.Command{
		Use:   "run SUITE",
		Short: "Score a suite, and fail if it misses a threshold",
		Long: "Score a suite, in JSON or YAML. The exit code is 0 if every threshold is met, 1 if one is missed, and 2 if the suite is wrong.\n\n" +
			"Outputs are scored here, with no server. Messages are played in a temporary installation if the suite has a setup or\n" +
			"--agent-file is given, and otherwise on the server, as test runs.",
		Example: "  sahayak eval run suite.json --junit junit.xml\n  sahayak eval run chats.yaml --agent-file agent.yaml",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			report, err := runSuite(cmd, args[0])
			if err != nil {
				return notAMiss(fmt.Errorf("%s: %w", args[0], err))
			}
			if err := writeReport(cmd, report); err != nil {
				return notAMiss(err)
			}
			if !report.Passed {
				return errors.New("a threshold is missed")
			}
			return nil
		},
	})
	cmd.Flags().String("agent", "", "`id` of the server's agent to play messages against, whatever the suite's setup")
	cmd.Flags().String("agent-file", "", "agent's YAML `file` to play messages against")
	cmd.Flags().String("junit", "", "also write JUnit XML to this `file`")
	completeFlag(cmd, "agent", agentIDs)
	return cmd
}

// notAMiss keeps exit code 1 for a missed threshold.
func notAMiss(err error) error {
	if exitCode(err) == exitFailed {
		return misuse(err)
	}
	return err
}

func runSuite(cmd *cobra.Command, path string) (*evaluation.Report, error) {
	defer startProgress(cmd, "Running the suite", 0).stop()
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer file.Close()
	suite, err := evaluation.Read(path, file, evaluation.MaxCases)
	if err != nil {
		return nil, err
	}
	if suite.HasMessages() {
		if err := playSuite(cmd, suite, filepath.Dir(path)); err != nil {
			return nil, err
		}
	}
	return suite.Score(cmd.Context())
}

func playSuite(cmd *cobra.Command, suite *evaluation.Suite, folder string) error {
	ctx, agentFile := cmd.Context(), flagText(cmd, "agent-file")
	if typed(cmd, "agent") && typed(cmd, "agent-file") {
		return errors.New("--agent and --agent-file each name what to play against: give one")
	}
	if typed(cmd, "agent") || agentFile == "" && suite.Setup == (evaluation.Setup{}) {
		server, err := connect(cmd)
		if err != nil {
			return err
		}
		defer server.Close()
		return play.OnServer(ctx, suite, server, flagText(cmd, "agent"))
	}
	suite.Setup.Agent = cmp.Or(agentFile, suite.Setup.Agent)
	return play.Install(ctx, app.Config{}, func(in *play.Installation) error {
		return in.Play(ctx, suite, func(name string) ([]byte, error) {
			if name != agentFile && !filepath.IsAbs(name) {
				name = filepath.Join(folder, name)
			}
			return os.ReadFile(name)
		})
	})
}

func writeReport(cmd *cobra.Command, report *evaluation.Report) error {
	if path := flagText(cmd, "junit"); path != "" {
		if err := replaceFile(path, 0o644, report.WriteJUnit); err != nil {
			return fmt.Errorf("--junit: %w", err)
		}
	}
	if wantsJSON(cmd) {
		return writeJSON(cmd.OutOrStdout(), report, "  ")
	}
	return report.Print(cmd.OutOrStdout())
}

func caseCommand() *cobra.Command {
	return forServer(command("case CONVERSATION", "Print a logged conversation as a suite of one case", nil, func(cmd *cobra.Command, args []string, c *client.Client) error {
		saved, err := client.Get[evaluation.Saved](cmd.Context(), c, client.Path("/api/conversations/%s/case", args[0]))
		if err != nil {
			return err
		}
		if wantsJSON(cmd) {
			return writeJSON(cmd.OutOrStdout(), saved, "  ")
		}
		_, err = fmt.Fprint(cmd.OutOrStdout(), saved.Suite)
		return err
	}))
}
