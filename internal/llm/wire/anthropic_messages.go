package wire

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
)

type anthropicMessage struct {
	Role    string  `json:"role"`
	Content []block `json:"content"`
}

// block is a piece of content, in a request or a reply.
type block struct {
	Type         string          `json:"type"`
	Text         string          `json:"text,omitempty"`
	Source       *source         `json:"source,omitempty"`
	ID           string          `json:"id,omitempty"`
	Name         string          `json:"name,omitempty"`
	Input        json.RawMessage `json:"input,omitempty"`
	ToolUseID    string          `json:"tool_use_id,omitempty"`
	Content      any             `json:"content,omitempty"`
	CacheControl json.RawMessage `json:"cache_control,omitempty"`
}

type source struct {
	Type      string `json:"type"`
	URL       string `json:"url,omitempty"`
	MediaType string `json:"media_type,omitempty"`
	Data      string `json:"data,omitempty"`
}

// anthropicMessages takes the system messages out, and joins neighbours of one
// role, since the results of parallel tool calls must share a message.
func anthropicMessages(messages gjson.Result) (system []block, turns []anthropicMessage, err error) {
	for _, message := range messages.Array() {
		blocks, err := contentBlocks(message.Get("content"))
		if err != nil {
			return nil, nil, err
		}
		role := message.Get("role").Str
		switch role {
		case "system", "developer":
			system = append(system, blocks...)
			continue
		case "tool":
			result := block{Type: "tool_result", ToolUseID: message.Get("tool_call_id").Str}
			if len(blocks) > 0 {
				result.Content = blocks
			}
			role, blocks = "user", []block{result}
		case "assistant":
			for _, call := range message.Get("tool_calls").Array() {
				input := []byte(cmp.Or(call.Get("function.arguments").Str, "{}"))
				if !valid(input) {
					return nil, nil, unsupported("messages", "tool arguments that are not JSON")
				}
				blocks = append(blocks, block{Type: "tool_use", ID: call.Get("id").Str, Name: call.Get("function.name").Str, Input: input})
			}
		case "user":
		default:
			return nil, nil, unsupported("messages", "roles other than system, developer, user, assistant and tool")
		}
		if last := len(turns) - 1; last >= 0 && turns[last].Role == role {
			turns[last].Content = append(turns[last].Content, blocks...)
		} else if len(blocks) > 0 {
			turns = append(turns, anthropicMessage{role, blocks})
		}
	}
	return system, turns, nil
}

// contentBlocks leaves out empty texts, which Anthropic refuses.
func contentBlocks(content gjson.Result) (blocks []block, err error) {
	for _, part := range content.Array() {
		next := block{Type: "text", Text: cmp.Or(part.Str, part.Get("text").Str), CacheControl: json.RawMessage(part.Get("cache_control").Raw)}
		switch kind := part.Get("type").Str; {
		case kind == "image_url":
			next.Type, next.Source = "image", imageSource(part.Get("image_url.url").Str)
		case kind != "text" && part.Type != gjson.String:
			return nil, unsupported("messages", "parts other than text and image_url")
		case next.Text == "":
			continue
		}
		blocks = append(blocks, next)
	}
	return blocks, nil
}

func imageSource(url string) *source {
	if rest, inline := strings.CutPrefix(url, "data:"); inline {
		mediaType, data, _ := strings.Cut(rest, ";base64,")
		return &source{Type: "base64", MediaType: mediaType, Data: data}
	}
	return &source{Type: "url", URL: url}
}
