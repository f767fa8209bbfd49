package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
	"sahayak/internal/conversation"
	"sahayak/internal/customer"
	"sahayak/internal/guard/safety"
	"sahayak/internal/pipeline"
	"sahayak/internal/run"
)

const chatPrompt = "> "

// chat is one run of the chat command.
type chat struct {
	request     pipeline.Request
	customer    customer.Contact
	threshold   float64
	live, quiet bool

	cmd *cobra.Command
	c   *client.Client
	// printing keeps a message from staff out of the middle of a reply.
	printing sync.Mutex
}

func chatCommand() *cobra.Command {
	var talk chat
	cmd := command("chat [MESSAGE...]", "Talk to an agent, and see how it came to each reply", nil, talk.start)
	cmd.Long = cmd.Short + ".\n\nEach argument, or else each line of standard input, is one message of a conversation.\n" +
		"/new starts another conversation, and /quit ends. With a key the messages are tests,\nwhich open no ticket and change nothing outside, unless --live is given."
	cmd.Example = "  sahayak chat\n  sahayak chat 'Where is my order?' ORD-12345 --json"
	flags := cmd.Flags()
	flags.BoolVar(&talk.live, "live", false, "be a real customer: open tickets, run tools, hear from staff")
	flags.BoolVarP(&talk.quiet, "quiet", "q", false, "leave out the debug line")
	flags.StringVar(&talk.request.SessionID, "session", "", "`id` of a conversation to continue")
	flags.StringVar((*string)(&talk.request.Mode), "safety-mode", "", "strict, balanced or permissive, in place of the agent's")
	flags.Float64Var(&talk.threshold, "threshold", 0, "confidence `threshold` from 0 to 1, in place of the agent's")
	flags.StringVar(&talk.customer.Phone, "phone", "", "the customer's `number`; needs the vouch scope")
	flags.StringVar(&talk.customer.Email, "email", "", "the customer's `address`; needs the vouch scope")
	completeFlag(cmd, "safety-mode", oneOf(safety.Strict, safety.Balanced, safety.Permissive))
	return filters{byAgent}.addTo(cmd)
}

func (t *chat) start(cmd *cobra.Command, messages []string, c *client.Client) error {
	t.cmd, t.c = cmd, c
	t.request.AgentID, t.request.Test = flagText(cmd, "agent"), c.HasKey() && !t.live
	if cmd.Flag("threshold").Changed {
		t.request.Threshold = &t.threshold
	}
	if !t.customer.IsZero() {
		t.request.Customer = &t.customer
	}
	for _, message := range messages {
		if _, err := t.say(message); err != nil {
			return err
		}
	}
	if len(messages) > 0 {
		return nil
	}
	return t.converse(isTerminal(cmd.InOrStdin()))
}

func (t *chat) converse(interactive bool) error {
	prompt := func() {}
	if interactive {
		note(t.cmd, "Talking to %s. /new starts again, and /quit or Ctrl-D ends.", t.c.URL)
		prompt = func() { fmt.Fprint(t.cmd.ErrOrStderr(), chatPrompt) }
	}
	var stopListening func()
	hangUp := func() {
		if stopListening != nil {
			stopListening()
		}
		t.request.SessionID, stopListening = "", nil
	}
	defer hangUp()
	for line, err := range inputLines(t.cmd, prompt) {
		switch {
		case err != nil:
			return err
		case line == "/quit":
			return nil
		case line == "/new":
			hangUp()
			continue
		}
		response, err := t.say(line)
		switch code := exitCode(err); {
		case err == nil:
		case interactive && (code == exitMisuse || code == exitNoServer):
			report(t.cmd, err) // the conversation can go on
		default:
			return err
		}
		if interactive && response.TicketID != "" && !t.request.Test && stopListening == nil {
			stopListening = t.listenToStaff(response)
		}
	}
	return nil
}

func (t *chat) say(message string) (pipeline.Response, error) {
	t.request.Message = message
	response, err := t.c.Run(t.cmd.Context(), t.request)
	if err != nil {
		return response, err
	}
	t.request.SessionID = response.SessionID
	t.printing.Lock()
	defer t.printing.Unlock()
	if wantsJSON(t.cmd) {
		return response, writeJSON(t.cmd.OutOrStdout(), response, "")
	}
	if response.Source == run.FromNobody {
		note(t.cmd, "(A person has the conversation, so the bot is silent.)")
	} else if err := say(t.cmd, nil, "%s", response.Response); err != nil {
		return response, err
	}
	if !t.quiet {
		note(t.cmd, "  [%s run=%s]", debugLine(&response.Outcome, &response.Latency), response.RunID)
	}
	return response, nil
}

// listenToStaff prints what staff write in the conversation, until it is stopped.
func (t *chat) listenToStaff(opened pipeline.Response) (stop func()) {
	ctx, cancel := context.WithCancel(t.cmd.Context())
	var listening sync.WaitGroup
	listening.Go(func() {
		header := http.Header{"X-Session-Id": {opened.SessionID}}
		for after := opened.RunID.String(); ctx.Err() == nil; _ = client.Pause(ctx, 2*time.Second) {
			path := client.Query("/api/chat/events", "agentId", opened.AgentID, "after", after)
			for event := range t.c.Events(ctx, client.Request{Path: path, Header: header}) {
				var entry conversation.Entry
				if json.Unmarshal([]byte(event.Data), &entry) != nil {
					break // as it is after a failure
				}
				after = event.ID
				t.printing.Lock()
				fmt.Fprintf(t.cmd.ErrOrStderr(), "\n%s: %s\n%s", cell(entry.Role), harmless(entry.Text), chatPrompt)
				t.printing.Unlock()
			}
		}
	})
	return func() {
		cancel()
		listening.Wait()
	}
}

// debugLine says how the pipeline came to a reply.
func debugLine(o *run.Outcome, took *run.Latency) string {
	var parts []string
	add := func(name string, value any) {
		if text := fmt.Sprint(value); text != "" {
			parts = append(parts, name+"="+text)
		}
	}
	add("intent", o.Classification.Intent)
	add("confidence", strconv.FormatFloat(o.Classification.Confidence, 'f', 2, 64))
	add("language", o.Classification.Language)
	add("action", o.Action)
	add("source", o.Source)
	if o.Tool != nil {
		add("tool", o.Tool.ToolID)
		add("verdict", o.Tool.Verdict)
		add("toolError", o.Tool.Result.Error)
	}
	add("awaiting", o.Awaiting)
	add("ticket", o.TicketID)
	add("safety", o.Safety.Status)
	if o.Guard.IsHallucination {
		add("grounded", "no")
	}
	add("ms", strconv.FormatFloat(took.Total, 'f', 1, 64))
	return strings.Join(parts, " ")
}
