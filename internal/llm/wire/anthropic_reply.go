package wire

import (
	"cmp"
	"encoding/json"
	"net/http"
	"time"
)

// completion is OpenAI's reply, or a chunk of it.
type completion struct {
	ID      string       `json:"id"`
	Object  string       `json:"object"`
	Created int64        `json:"created"`
	Model   string       `json:"model"`
	Choices []choice     `json:"choices"`
	Usage   *openAIUsage `json:"usage,omitempty"`
}

type choice struct {
	Index        int      `json:"index"`
	Message      *message `json:"message,omitempty"`
	Delta        *message `json:"delta,omitempty"`
	FinishReason *string  `json:"finish_reason"`
}

type message struct {
	Role      string     `json:"role,omitempty"`
	Content   *string    `json:"content"`
	ToolCalls []toolCall `json:"tool_calls,omitempty"`
}

type toolCall struct {
	Index    *int     `json:"index,omitempty"`
	ID       string   `json:"id,omitempty"`
	Type     string   `json:"type,omitempty"`
	Function function `json:"function"`
}

type function struct {
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments"`
}

type openAIUsage struct {
	Prompt     int64 `json:"prompt_tokens"`
	Completion int64 `json:"completion_tokens"`
	Total      int64 `json:"total_tokens"`
}

type anthropicReply struct {
	ID         string         `json:"id"`
	Model      string         `json:"model"`
	Content    []block        `json:"content"`
	StopReason string         `json:"stop_reason"`
	Usage      anthropicUsage `json:"usage"`
}

type anthropicUsage struct {
	Input      int64 `json:"input_tokens"`
	CacheWrite int64 `json:"cache_creation_input_tokens"`
	CacheRead  int64 `json:"cache_read_input_tokens"`
	Output     int64 `json:"output_tokens"`
}

func (u anthropicUsage) translate() *openAIUsage {
	input := u.Input + u.CacheWrite + u.CacheRead
	return &openAIUsage{input, u.Output, input + u.Output}
}

var finishReasons = map[string]string{
	"tool_use": "tool_calls", "max_tokens": "length", "model_context_window_exceeded": "length", "refusal": "content_filter",
}

func finishReason(stopReason string) *string { return new(cmp.Or(finishReasons[stopReason], "stop")) }

// Decode implements Dialect.
func (Anthropic) Decode(body []byte) ([]byte, error) {
	var reply anthropicReply
	if err := json.Unmarshal(body, &reply); err != nil || reply.Content == nil {
		return nil, Reported(http.StatusBadGateway, body)
	}
	said, text := &message{Role: "assistant"}, []byte(nil)
	for _, b := range reply.Content {
		switch b.Type {
		case "text":
			text = append(text, b.Text...)
		case "tool_use":
			said.ToolCalls = append(said.ToolCalls, toolCall{ID: b.ID, Type: "function", Function: function{b.Name, string(b.Input)}})
		}
	}
	if text != nil || said.ToolCalls == nil {
		said.Content = new(string(text))
	}
	return json.Marshal(completion{
		ID: reply.ID, Object: "chat.completion", Created: time.Now().Unix(), Model: reply.Model,
		Choices: []choice{{Message: said, FinishReason: finishReason(reply.StopReason)}}, Usage: reply.Usage.translate(),
	})
}
