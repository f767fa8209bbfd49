package cli

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
	"sahayak/internal/evaluation/rubric"
	"sahayak/internal/run"
)

func rubricsCommand() *cobra.Command {
	return &cobra.Command{
		Use: "rubrics", Short: "List the rubrics by which a model can judge a reply", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return show(cmd, rubric.All, func(p *page) {
				p.row("RUBRIC", "QUESTION")
				for _, r := range rubric.All {
					p.row(r.Code, r.Question)
				}
				p.line("\nsahayak eval judge runs them on logged replies. They never decide a suite's gate.")
			})
		},
	}
}

type judgeRequest struct {
	RunID   string   `json:"runId"`
	Rubrics []string `json:"rubrics,omitempty"`
	Model   string   `json:"model,omitempty"`
}

func judgeCommand() *cobra.Command {
	var (
		request judgeRequest
		last    int
	)
	cmd := forServer(&cobra.Command{
		Use:     "judge [RUN...]",
		Short:   "Have a model judge logged replies by the rubrics",
		Long:    "Have a model judge logged replies by the rubrics, with one call for each reply and rubric.\nNo score fails the command; a call without a score does.",
		Example: "  sahayak eval judge --last 20 --rubric grounded,tone --model gpt-4o-mini",
		RunE: withClient(func(cmd *cobra.Command, ids []string, c *client.Client) (err error) {
			if last < 0 || (len(ids) > 0) == (last > 0) {
				return misuse(errors.New("name the runs to judge, or else give --last"))
			}
			if last > 0 {
				ids, err = latestReplies(cmd, c, last)
			}
			waiting := startProgress(cmd, "Judging", 0)
			judgements := []rubric.Judgement{}
			for i := 0; i < len(ids) && err == nil; i++ {
				var judgement rubric.Judgement
				request.RunID = ids[i]
				if judgement, err = client.Send[rubric.Judgement](cmd.Context(), c, http.MethodPost, "/api/evaluations/judge", request); err == nil {
					judgements = append(judgements, judgement)
				}
			}
			waiting.stop()
			if err != nil && len(judgements) == 0 {
				return err
			}
			// What was paid for is shown, even if a later run failed.
			return errors.Join(showJudgements(cmd, judgements), err)
		}),
	})
	cmd.Flags().IntVar(&last, "last", 0, "judge this `number` of the latest replies to customers")
	cmd.Flags().String("agent", "", "with --last, only the replies of the agent with this `id`")
	cmd.Flags().StringSliceVar(&request.Rubrics, "rubric", nil, "`codes` of the rubrics (default all)")
	cmd.Flags().StringVar(&request.Model, "model", "", "the judge's `model` (default the agent's chat model, or else auto)")
	completeFlag(cmd, "agent", agentIDs)
	return cmd
}

func latestReplies(cmd *cobra.Command, c *client.Client, count int) (ids []string, err error) {
	path := client.Query("/api/logs", "kind", "chat", "test", "false", "agentId", flagText(cmd, "agent"), "limit", strconv.Itoa(min(count, 1000)))
	for r, err := range client.List[run.Run](cmd.Context(), c, path) {
		if err != nil {
			return nil, err
		}
		if r.Response != "" {
			ids = append(ids, r.ID.String())
		}
		if len(ids) == count {
			break
		}
	}
	return ids, nil
}

func showJudgements(cmd *cobra.Command, judgements []rubric.Judgement) error {
	unscored, sums, counts := 0, map[string]int{}, map[string]int{}
	for _, j := range judgements {
		for _, o := range j.Opinions {
			if o.Error != "" {
				unscored++
			} else {
				sums[o.Rubric] += o.Score
				counts[o.Rubric]++
			}
		}
	}
	err := show(cmd, judgements, func(p *page) {
		p.row("RUN", "RUBRIC", "SCORE", "REASON")
		for _, j := range judgements {
			for _, o := range j.Opinions {
				if o.Error != "" {
					p.row(j.RunID, o.Rubric, "error", o.Error)
				} else {
					p.row(j.RunID, o.Rubric, o.Score, o.Reason)
				}
			}
		}
		for _, r := range rubric.All {
			if n := counts[r.Code]; n > 1 {
				p.row("mean of "+strconv.Itoa(n), r.Code, fmt.Sprintf("%.2f", float64(sums[r.Code])/float64(n)))
			}
		}
	})
	if err == nil && unscored > 0 {
		err = fmt.Errorf("calls that gave no score: %d", unscored)
	}
	return err
}
