package measure

import (
	"context"

	"sahayak/internal/conversation"
	"sahayak/internal/demo"
	"sahayak/internal/pipeline"
	"sahayak/internal/tool"
)

// demoAnswers are what a customer of the demo store says when a tool needs more.
// No other store's order numbers are known.
var demoAnswers = map[string]string{
	conversation.AwaitOrder:        "ORD-12345",
	conversation.AwaitConfirmation: "yes",
	"newAddress":                   "Flat 4, 12 Lake Road, Pune 411001",
}

// exchange is the reply to a message, and how the tool calls that it led to ended.
type exchange struct {
	first pipeline.Response
	calls []bool
}

// converse sends a message and, in the demo store, answers the bot's questions
// until its tool has run.
func (b Bot) converse(ctx context.Context, request pipeline.Request) (e exchange, err error) {
	chat, message := b.begin(request), request.Message
	for turn := range len(demoAnswers) + 1 {
		response, err := chat.Say(ctx, message)
		if err != nil {
			return e, err
		}
		if turn == 0 {
			e.first = response
		}
		e.calls = append(e.calls, endedCalls(&response)...)
		answer, known := demoAnswers[response.Awaiting]
		if !known || b.AgentID != demo.AgentID {
			break
		}
		message = answer
	}
	return e, nil
}

// endedCalls returns whether each of a turn's tool calls succeeded. One that
// awaits proof of ownership, or that a test run skips, has not ended either way.
func endedCalls(response *pipeline.Response) (succeeded []bool) {
	for _, call := range response.Calls() {
		if failure := call.Result.Error; failure != tool.ProofNeeded && failure != tool.Skipped {
			succeeded = append(succeeded, call.Result.Success)
		}
	}
	return succeeded
}
