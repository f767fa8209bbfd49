package proxy_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"sahayak/internal/llm/standin"
)

const anthropic = `"kind":"anthropic"`

var anthropicEvents = []string{
	`{"type":"message_start","message":{"id":"msg_1","model":"claude","content":[],"usage":{"input_tokens":3,"cache_creation_input_tokens":5,"cache_read_input_tokens":2,"output_tokens":1}}}`,
	`{"type":"ping"}`,
	`{"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}`,
	`{"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"Checking."}}`,
	`{"type":"content_block_stop","index":0}`,
	`{"type":"content_block_start","index":1,"content_block":{"type":"tool_use","id":"toolu_1","name":"lookup","input":{}}}`,
	`{"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":"{\"id\":"}}`,
	`{"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":"7}"}}`,
	`{"type":"content_block_stop","index":1}`,
	`{"type":"content_block_start","index":2,"content_block":{"type":"tool_use","id":"toolu_2","name":"now","input":{}}}`,
	`{"type":"content_block_delta","index":2,"delta":{"type":"input_json_delta","partial_json":""}}`,
	`{"type":"content_block_stop","index":2}`,
	`{"type":"message_delta","delta":{"stop_reason":"tool_use"},"usage":{"output_tokens":5}}`,
	`{"type":"message_stop"}`,
}

// callsTools answers as Anthropic does, whole or streamed.
func callsTools(w http.ResponseWriter, r standin.Request) {
	if r.Get("stream").Bool() {
		standin.Streams(anthropicEvents...)(w, r)
		return
	}
	standin.Replies(200, `{"id":"msg_1","type":"message","model":"claude","stop_reason":"tool_use","content":[{"type":"text","text":"Checking."},
		{"type":"tool_use","id":"toolu_1","name":"lookup","input":{"id":7}},{"type":"tool_use","id":"toolu_2","name":"now","input":{}}],
		"usage":{"input_tokens":3,"cache_creation_input_tokens":5,"cache_read_input_tokens":2,"output_tokens":5}}`)(w, r)
}

func TestAnthropic(t *testing.T) {
	scenes(t, map[string]func(scene){
		"tool definitions and a conversation survive translation": func(s scene) {
			const schema = `{"type":"object","properties":{"id":{"$ref":"#/$defs/id"}},"required":["id"],"additionalProperties":false,"$defs":{"id":{"type":"integer"}}}`
			p := s.provider(callsTools, anthropic)
			reply := s.admin.Do("POST", "/v1/chat/completions", fmt.Sprintf(`{"model":%q,"temperature":1.5,"stop":"END","seed":1,"top_k":4,
				"max_completion_tokens":50,"tool_choice":"required","parallel_tool_calls":false,
				"tools":[{"type":"function","function":{"name":"lookup","description":"Finds it","parameters":%s}},{"type":"function","function":{"name":"now"}}],
				"messages":[{"role":"system","content":"Be brief."},
					{"role":"user","content":[{"type":"text","text":"This"},{"type":"image_url","image_url":{"url":"data:image/png;base64,AAAA"}}]},
					{"role":"assistant","content":null,"tool_calls":[{"id":"a","function":{"name":"lookup","arguments":"{\"id\":1}"}},{"id":"b","function":{"name":"now","arguments":""}}]},
					{"role":"tool","tool_call_id":"a","content":"found"},{"role":"tool","tool_call_id":"b","content":""}]}`, s.model, schema)).OK()
			var want any
			if err := json.Unmarshal(fmt.Appendf(nil, `{"model":%q,"temperature":1,"stop_sequences":["END"],"top_k":4,"max_tokens":50,
				"tool_choice":{"type":"any","disable_parallel_tool_use":true},"system":[{"type":"text","text":"Be brief."}],
				"tools":[{"name":"lookup","description":"Finds it","input_schema":%s},{"name":"now","input_schema":{"type":"object","properties":{}}}],
				"messages":[{"role":"user","content":[{"type":"text","text":"This"},{"type":"image","source":{"type":"base64","media_type":"image/png","data":"AAAA"}}]},
					{"role":"assistant","content":[{"type":"tool_use","id":"a","name":"lookup","input":{"id":1}},{"type":"tool_use","id":"b","name":"now","input":{}}]},
					{"role":"user","content":[{"type":"tool_result","tool_use_id":"a","content":[{"type":"text","text":"found"}]},{"type":"tool_result","tool_use_id":"b"}]}]}`,
				s.model, schema), &want); err != nil {
				s.Fatal(err)
			}
			sent := p.Last()
			s.want("difference", cmp.Diff(want, gjson.Parse(sent.Body).Value()), "")
			s.want("call", []string{sent.Path, sent.Header.Get("X-Api-Key"), sent.Header.Get("Anthropic-Version")}, []string{"/v1/messages", providerKey, "2023-06-01"})
			s.want("reply", get(reply, "choices.0.[finish_reason,message.content,message.tool_calls.#.function.arguments]"), `["tool_calls","Checking.",["{\"id\":7}","{}"]]`)
			s.want("usage, cached input included", get(reply, "usage"), standin.Usage)
		},
		"an overload before content falls back, and a cut after it is an error": func(s scene) {
			p := s.provider(standin.Streams(anthropicEvents[0], `{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}`), anthropic)
			s.provider(standin.Says("saved"))
			s.want("text", said(s.chat(s.admin, streamed)), "saved")
			p.Behave(standin.Streams(anthropicEvents[:7]...))
			all := events(s.chat(s.admin, streamed))
			s.want("code", gjson.Get(all[len(all)-1], "error.code"), "stream_interrupted")
		},
		"what it cannot do goes to a provider that can": func(s scene) {
			p := s.provider(callsTools, anthropic)
			s.wantError(s.chat(s.admin, `"n":2`), 400, "unsupported")
			s.provider(standin.Says("both"))
			s.want("text", said(s.chat(s.admin, `"n":2`)), "both")
			s.want("calls", len(p.Requests()), 0)
		},
	})
}
