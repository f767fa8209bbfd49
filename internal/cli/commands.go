package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
)

// addServerCommands adds the commands that manage a running server.
func addServerCommands(root *cobra.Command) {
	for _, section := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Agents", []*cobra.Command{chatCommand(), agentsCommand(), faqsCommand(), intentsCommand(), ordersCommand()}},
		{"What is happening", []*cobra.Command{statusCommand(), logsCommand(), ticketsCommand(), approvalsCommand(), gateCommand(), feedbackCommand()}},
		{"Language models", []*cobra.Command{modelsCommand(), providersCommand(), embedCommand(), usageCommand(), promptsCommand(), cacheCommand()}},
	} {
		root.AddGroup(&cobra.Group{ID: section.title, Title: section.title + ":"})
		for _, cmd := range section.commands {
			cmd.GroupID = section.title
			root.AddCommand(withJSON(forServer(cmd)))
		}
	}
	root.AddCommand(profilesCommand())
}

// group is a command that only holds others. A mistyped one of them is an error.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{
		Use: name, Short: short, SuggestionsMinimumDistance: 2,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			if like := cmd.SuggestionsFor(args[0]); len(like) > 0 {
				return fmt.Errorf("unknown command %q: did you mean %s?", args[0], strings.Join(like, " or "))
			}
			return fmt.Errorf("unknown command %q", args[0])
		},
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(commands...)
	return cmd
}

// command returns a command for a server. Its usage line says how many arguments
// it takes: "show ID", "purge [KEY_ID]", "embed [TEXT...]". names, if it is not nil,
// completes the first.
func command(use, short string, names choices, do func(*cobra.Command, []string, *client.Client) error) *cobra.Command {
	most := strings.Count(use, " ")
	least := most - strings.Count(use, "[")
	cmd := &cobra.Command{Use: use, Short: short, RunE: withClient(do)}
	cmd.Args = func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("%s is missing", strings.Fields(use)[1+len(args)])
		case len(args) > most && !strings.Contains(use, "..."):
			return fmt.Errorf("%.40q is one argument too many", args[most])
		}
		for i, arg := range args[:least] {
			if arg == "" { // as from a variable that is not set
				return fmt.Errorf("%s is empty", strings.Fields(use)[1+i])
			}
		}
		return nil
	}
	if names != nil {
		cmd.ValidArgsFunction = names.first
	} else if !strings.Contains(use, "FILE") {
		cmd.ValidArgsFunction = cobra.NoFileCompletions
	}
	return cmd
}

// fetch makes a request, and shows that it is waiting if that takes long.
func fetch[T any](cmd *cobra.Command, c *client.Client, request client.Request) (verbatim[T], error) {
	defer startProgress(cmd, "Waiting for the server", 0).stop()
	return client.Do[verbatim[T]](cmd.Context(), c, request)
}

// call makes a request and shows its reply.
func call[T any](cmd *cobra.Command, c *client.Client, request client.Request, forPeople func(*page, T)) error {
	reply, err := fetch[T](cmd, c, request)
	if err != nil {
		return err
	}
	return show(cmd, reply, func(p *page) { forPeople(p, reply.is) })
}

// slow marks a request that may have to train an agent.
func slow(request client.Request) client.Request {
	request.Timeout = client.LongTimeout
	return request
}

func get(path string) client.Request { return client.Request{Path: path} }

func post(path string, body any) client.Request {
	return client.Request{Method: http.MethodPost, Path: path, Body: body}
}

// deletion returns a command that deletes one thing, once the user has agreed.
func deletion(use, short, path string, names choices) *cobra.Command {
	var yes bool
	cmd := command(use, short, names, func(cmd *cobra.Command, args []string, c *client.Client) error {
		if !yes {
			if err := confirm(cmd, fmt.Sprintf("Delete %s on %s?", args[0], c.URL)); err != nil {
				return err
			}
		}
		if _, err := client.Send[client.Nothing](cmd.Context(), c, http.MethodDelete, client.Path(path, args[0]), nil); err != nil {
			return err
		}
		return done(cmd, "Deleted", args[0])
	})
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask first")
	return cmd
}

func confirm(cmd *cobra.Command, question string) error {
	if !isTerminal(cmd.InOrStdin()) {
		return misuse(errors.New("this cannot be undone: add --yes"))
	}
	fmt.Fprint(cmd.ErrOrStderr(), harmless(question), " [y/N] ")
	answer, err := bufio.NewReader(input(cmd)).ReadString('\n')
	if answer = strings.ToLower(strings.TrimSpace(answer)); answer != "y" && answer != "yes" {
		return errors.Join(errors.New("nothing was deleted"), context.Cause(cmd.Context()))
	}
	return err
}
