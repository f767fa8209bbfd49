package cli

import (
	"fmt"
	"net/http"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
	"sahayak/internal/fault"
	"sahayak/internal/run"
)

func feedbackCommand() *cobra.Command {
	cmd := command("feedback RUN_ID good|bad", "Rate one of the key's own model calls, or with --session a chat reply", nil, rate)
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, begun string) ([]string, cobra.ShellCompDirective) {
		if len(args) != 1 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return oneOf("good", "bad").complete(cmd, args, begun)
	}
	cmd.Flags().String("comment", "", "`why`")
	cmd.Flags().String("session", "", "`id` of the chat's session")
	return filters{byAgent}.addTo(cmd)
}

func rate(cmd *cobra.Command, args []string, c *client.Client) error {
	if args[1] != "good" && args[1] != "bad" {
		return misuse(fmt.Errorf("the rating is good or bad, not %.20q", args[1]))
	}
	request := post("/v1/feedback", struct {
		RunID string `json:"runId"`
		run.Rating
	}{args[0], run.Rating{Helpful: args[1] == "good", Comment: flagText(cmd, "comment")}})
	session := flagText(cmd, "session")
	if session != "" {
		request.Path, request.Header = filters{byAgent}.on(cmd, "/api/chat/rating"), http.Header{"X-Session-Id": {session}}
	}
	_, err := fetch[client.Nothing](cmd, c, request)
	if session != "" && c.HasKey() && client.Refused(err, fault.CodeNotFound) {
		request.Path = client.Query(request.Path, "test", "true") // a test conversation is apart from a real one
		_, err = fetch[client.Nothing](cmd, c, request)
	}
	if session == "" && client.Refused(err, fault.CodeNotFound) {
		return fmt.Errorf("%w among this key's model calls; a chat reply needs --session", err)
	} else if err != nil {
		return err
	}
	return done(cmd, "Rated", args[0])
}
