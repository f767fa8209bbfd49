package wire

import (
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

// maxHeldBytes bounds what a provider may send before it has said anything.
const maxHeldBytes = 1 << 20

// ErrCut is the end of a stream that the provider did not finish.
var ErrCut = Fail(http.StatusBadGateway, "stream_interrupted", "the stream ended before the answer did")

// Stream follows one streamed answer.
type Stream struct {
	// Started is set once events have been passed on, after which no other
	// provider can take over.
	Started bool
	Usage   Usage
	// Text is all that the model has produced, tool calls included.
	Text []byte

	finished int64
	// numbered counts the tool calls that came without an index.
	numbered int
}

// Relay passes a provider's events to send as OpenAI's, all but the closing
// [DONE]. It sends nothing until there is content, and returns nil only if the
// answer is whole.
func (s *Stream) Relay(r *Request, translate Translator, body io.Reader, send func(events []byte) error) error {
	var held []byte
	for data, err := range events(body) {
		if err != nil {
			return err
		}
		chunk, last, err := translate(data)
		if err == nil && chunk != nil {
			chunk, err = s.inspect(chunk, r.WantUsage)
		}
		if err != nil {
			return err
		}
		if chunk != nil {
			held = AppendEvent(held, chunk)
		}
		if s.Started = len(s.Text) > 0 || s.finished > 0; s.Started && len(held) > 0 {
			if err := send(held); err != nil {
				return err
			}
			held = held[:0]
		}
		switch {
		case last && s.Started:
			return nil
		case last, len(held) > maxHeldBytes:
			return malformed("holds no answer")
		}
	}
	if s.finished < r.Choices {
		return ErrCut
	}
	return nil
}

// inspect takes note of a chunk, and returns it as the client should get it, or nil.
func (s *Stream) inspect(chunk []byte, wantUsage bool) ([]byte, error) {
	root := gjson.ParseBytes(chunk)
	if !valid(chunk) || !root.IsObject() {
		return nil, malformed("has an event that is not a JSON object")
	}
	var choices gjson.Result
	counted := false
	for key, value := range root.ForEach {
		switch {
		case key.Str == "error" && value.Type != gjson.Null:
			return nil, Reported(http.StatusBadGateway, chunk)
		case key.Str == "usage" && value.IsObject():
			s.Usage, counted = readUsage(value), true
		case key.Str == "choices" && value.IsArray():
			choices = value
		}
	}
	if !choices.Exists() && root.Get("message").Str != "" { // an error without its wrapper
		return nil, Reported(http.StatusBadGateway, chunk)
	}
	at := 0
	for _, choice := range choices.ForEach {
		for key, value := range choice.ForEach {
			switch {
			case key.Str == "delta":
				chunk = s.readDelta(chunk, at, value)
			case key.Str != "finish_reason" || value.Str == "":
			case value.Str == "error":
				return nil, ErrCut
			default:
				if s.finished++; s.numbered > 0 && value.Str == "stop" {
					chunk = set(chunk, fmt.Sprintf("choices.%d.finish_reason", at), "tool_calls")
				}
			}
		}
		at++
	}
	if at == 0 && counted && !wantUsage {
		return nil, nil // the client would look for a first choice in it
	}
	return chunk, nil
}

// readDelta also numbers tool calls that lack an index, as Gemini's do. Without
// one, OpenAI's clients cannot put a call together.
func (s *Stream) readDelta(chunk []byte, choice int, delta gjson.Result) []byte {
	const mostCalls = 128
	for key, value := range delta.ForEach {
		switch {
		case key.Str == "role":
		case value.Type == gjson.String:
			s.Text = append(s.Text, value.Str...)
		case key.Str == "tool_calls":
			for at, call := range value.Array() {
				s.Text = append(append(s.Text, call.Get("function.name").Str...), call.Get("function.arguments").Str...)
				if !call.Get("index").Exists() && at < mostCalls {
					if call.Get("function.name").Str != "" {
						s.numbered++
					}
					chunk = set(chunk, fmt.Sprintf("choices.%d.delta.tool_calls.%d.index", choice, at), max(s.numbered-1, 0))
				}
			}
		case strings.HasPrefix(value.Raw, `{"`): // such as audio
			s.Text = append(s.Text, value.Raw...)
		}
	}
	return chunk
}

// set leaves a chunk as it is if it has no place for the value.
func set(chunk []byte, path string, value any) []byte {
	if changed, err := sjson.SetBytes(chunk, path, value); err == nil {
		return changed
	}
	return chunk
}
