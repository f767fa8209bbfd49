package wire

import (
	"encoding/json"
	"net/http"
	"time"
)

type anthropicEvent struct {
	Type    string         `json:"type"`
	Message anthropicReply `json:"message"`
	Block   block          `json:"content_block"`
	Delta   struct {
		Text        string `json:"text"`
		PartialJSON string `json:"partial_json"`
		StopReason  string `json:"stop_reason"`
	} `json:"delta"`
	Usage *anthropicUsage `json:"usage"`
}

// anthropicStream relies on blocks coming one after another.
type anthropicStream struct {
	head  completion
	usage anthropicUsage
	// calls counts the tool calls so far. The last is open until its block stops.
	calls              int
	open, hasArguments bool
}

// Events implements Dialect.
func (Anthropic) Events() Translator {
	return (&anthropicStream{head: completion{Object: "chat.completion.chunk", Created: time.Now().Unix()}}).translate
}

func (s *anthropicStream) translate(data []byte) (chunk []byte, last bool, err error) {
	event := anthropicEvent{Usage: &s.usage} // later counts replace only those that they name
	if err := json.Unmarshal(data, &event); err != nil {
		return nil, false, malformed("has an event that is not Anthropic's")
	}
	next := choice{Delta: &message{}}
	switch {
	case event.Type == "error":
		return nil, false, Reported(http.StatusBadGateway, data)
	case event.Type == "message_start":
		s.head.ID, s.head.Model, s.usage = event.Message.ID, event.Message.Model, event.Message.Usage
		next.Delta.Role, next.Delta.Content = "assistant", new("")
	case event.Type == "message_delta" && event.Delta.StopReason != "":
		next.FinishReason = finishReason(event.Delta.StopReason)
	case event.Type == "message_stop":
		s.head.Choices, s.head.Usage = []choice{}, s.usage.translate()
		chunk, err = json.Marshal(s.head)
		return chunk, true, err
	case event.Block.Type == "tool_use":
		s.calls, s.open, s.hasArguments = s.calls+1, true, false
		next.Delta.ToolCalls = []toolCall{{new(s.calls - 1), event.Block.ID, "function", function{Name: event.Block.Name}}}
	case event.Delta.PartialJSON != "" && s.open:
		next.Delta.ToolCalls = s.arguments(event.Delta.PartialJSON)
	case event.Type == "content_block_stop" && s.open:
		if s.open = false; s.hasArguments {
			return nil, false, nil
		}
		next.Delta.ToolCalls = s.arguments("{}") // clients parse them, so none is not ""
	case event.Block.Text+event.Delta.Text != "":
		next.Delta.Content = new(event.Block.Text + event.Delta.Text)
	default:
		return nil, false, nil
	}
	s.head.Choices = []choice{next}
	chunk, err = json.Marshal(s.head)
	return chunk, false, err
}

func (s *anthropicStream) arguments(piece string) []toolCall {
	s.hasArguments = true
	return []toolCall{{Index: new(s.calls - 1), Function: function{Arguments: piece}}}
}
