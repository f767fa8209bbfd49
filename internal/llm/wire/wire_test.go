package wire

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/tidwall/gjson"
)

func collect(r io.Reader) (all []string, err error) {
	for data, err := range events(r) {
		if err != nil {
			return all, err
		}
		all = append(all, string(data))
	}
	return all, nil
}

func TestEvents(t *testing.T) {
	for stream, want := range map[string][]string{
		"data: a\n\ndata:b\n\n":                        {"a", "b"},
		"data: a\r\n\r\ndata: b\r\rdata: c\n\n":        {"a", "b", "c"},
		": keep-alive\n\nevent: x\nid: 1\ndata: a\n\n": {"a"},
		"data:a\r\ndata:b\r\n\r\n":                     {"a b"},
		"data: a\n\ndata: [DONE]\n":                    {"a", "[DONE]"},
		"data: a\n\ndata: {\"cut":                      {"a"},
		"data:\n\n":                                    nil,
	} {
		if got, err := collect(strings.NewReader(stream)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gave %q, %v; want %q", stream, got, err, want)
		}
	}
	for _, huge := range []string{"data: " + strings.Repeat("x", maxEventBytes), strings.Repeat("data: 0123456789abcdef\n", maxEventBytes/16)} {
		if _, err := collect(strings.NewReader(huge)); err == nil {
			t.Error("an event past the limit was read")
		}
	}
}

// However a stream is cut into reads, it gives the same events; and whatever it
// holds, the client gets only whole JSON events.
func FuzzStream(f *testing.F) {
	f.Add("data: {\"choices\":[{\"delta\":{\"content\":\"a\"}}]}\r\n\r\ndata: [DONE]\r\n\r\n")
	f.Add("data: {\"choices\":[{\"delta\":{\"tool_calls\":[{\"function\":{\"name\":\"f\"}}]},\ndata: \"finish_reason\":\"stop\"}],\"usage\":{}}\n\n")
	f.Add("data: {\"type\":\"content_block_start\",\"content_block\":{\"type\":\"tool_use\",\"name\":\"f\"}}\n\ndata: {\"type\":\"message_stop\",\"usage\":null}\n\n")
	f.Fuzz(func(t *testing.T, stream string) {
		whole, _ := collect(strings.NewReader(stream))
		if pieces, _ := collect(iotest.OneByteReader(strings.NewReader(stream))); !slices.Equal(whole, pieces) {
			t.Fatalf("whole %q, in pieces %q", whole, pieces)
		}
		for _, dialect := range []Dialect{OpenAI{}, Anthropic{}} {
			var (
				s    Stream
				sent []byte
			)
			err := s.Relay(&Request{Choices: 1}, dialect.Events(), strings.NewReader(stream), func(events []byte) error {
				sent = append(sent, events...)
				return nil
			})
			if err == nil && len(sent) == 0 {
				t.Fatal("an empty stream passed for an answer")
			}
			for line := range bytes.Lines(sent) {
				if data, ok := bytes.CutPrefix(line, []byte("data: ")); string(line) != "\n" && (!ok || !json.Valid(data)) {
					t.Fatalf("sent %q", line)
				}
			}
		}
	})
}

func TestMaskReadsWhatATextQuotes(t *testing.T) {
	for text, want := range map[string]string{
		`{"note": "ring\n9876543210", "phone": 9876543210}`: `{"note":"ring\n[PHONE]","phone":"[PHONE]"}`,
		`["asha\u0040example.com"]`:                         `["[EMAIL]"]`,
		`{"asha@example.com": "vip"}`:                       `{"[EMAIL]":"vip"}`,
		`Found: "ring\n9876543210\tasha@example.com"`:       `Found: "ring\n[PHONE]\t[EMAIL]"`,
		`{ "total": 499, "note": "a\n b" }`:                 `{ "total": 499, "note": "a\n b" }`,
		`print("a\n b\\n")`:                                 `print("a\n b\\n")`,
	} {
		r := Request{Body: fmt.Appendf(nil, `{"messages":[{"content":%q}]}`, text)}
		if err := r.Mask(); err != nil || gjson.GetBytes(r.Body, "messages.0.content").Str != want {
			t.Errorf("%s was masked to %s, %v; want %s", text, r.Body, err, want)
		}
	}
}

// A request that is accepted stays JSON through masking and either dialect.
func FuzzRequest(f *testing.F) {
	f.Add(`{"model":"m","stream":true,"stream_options":null,"messages":[{"role":"user","content":"call 9876543210"}]}`)
	f.Add(`{"model":"m","tools":[{"function":{"parameters":{"a":1}}}],"messages":[{"role":"assistant","tool_calls":[{"function":{"arguments":"{\"otp\":123456}"}}]}]}`)
	f.Fuzz(func(t *testing.T, body string) {
		r, err := Parse(Chat, []byte(body))
		if err != nil || r.Mask() != nil {
			return
		}
		if !json.Valid(r.Body) {
			t.Fatalf("masked to %s", r.Body)
		}
		for _, dialect := range []Dialect{OpenAI{}, Anthropic{}} {
			if _, encoded, err := dialect.Encode(&r, "other"); err == nil && !json.Valid(encoded) {
				t.Fatalf("%T sent %s", dialect, encoded)
			}
		}
	})
}
