package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"slices"
	"strings"

	"sahayak/internal/client"
	"sahayak/internal/pipeline"
	"sahayak/scripts/internal/product"
)

// step is something that a user does.
type step func(*site) error

func inOrder(steps ...step) step {
	return func(s *site) error {
		for _, next := range steps {
			if err := next(s); err != nil {
				return err
			}
		}
		return nil
	}
}

// call fails unless the reply holds what is expected, so that no refusal is timed.
func (s *site) call(request client.Request, expected string) error {
	response, err := s.client.Open(context.Background(), request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err == nil && !bytes.Contains(reply, []byte(expected)) {
		err = fmt.Errorf("the reply to %s lacks %s: %.400s", request.Path, expected, reply)
	}
	return err
}

func get(paths ...string) step {
	return func(s *site) error {
		for _, path := range paths {
			if err := s.call(client.Request{Path: strings.ReplaceAll(path, "{long}", s.long.ConversationID)}, ""); err != nil {
				return err
			}
		}
		return nil
	}
}

// post takes headers as names and values in turn.
func post(path, expected string, body func(*site) string, headers ...string) step {
	header := http.Header{}
	for pair := range slices.Chunk(headers, 2) {
		header.Set(pair[0], pair[1])
	}
	return func(s *site) error {
		return s.call(client.Request{Method: http.MethodPost, Path: path, Header: header, Body: json.RawMessage(body(s))}, expected)
	}
}

// filled makes a body with a text in the place of %s, of so many bytes times the site's size.
func filled(format string, length int) func(*site) string {
	const sentence = "The parcel for my sister has not come yet. "
	return func(s *site) string {
		return fmt.Sprintf(format, strings.Repeat(sentence, s.size*length/len(sentence)+1)[:s.size*length])
	}
}

func fixed(body string) func(*site) string { return func(*site) string { return body } }

func (s *site) say(message, sessionID string) (pipeline.Response, error) {
	return s.client.Run(context.Background(), pipeline.Request{AgentID: "demo", Message: message, SessionID: sessionID})
}

// chat starts a conversation with each message.
func chat(messages ...string) step {
	return func(s *site) error {
		for _, message := range messages {
			if _, err := s.say(message, ""); err != nil {
				return err
			}
		}
		return nil
	}
}

func sayMore(s *site) (err error) {
	s.long, err = s.say(askForPolicy, s.long.SessionID)
	return err
}

func askForRefund(s *site) (err error) {
	n := s.nextOrder()
	var reply pipeline.Response
	for _, message := range []string{"mera order kahan hai", product.OrderNumber(n), product.OrderPhone(n), askForPolicy, "I want a refund", "yes"} {
		if reply, err = s.say(message, reply.SessionID); err != nil {
			return err
		}
	}
	if reply.Tool == nil || !reply.Tool.Result.Success {
		return fmt.Errorf("the refund was not filed: %s", reply.Response)
	}
	return nil
}

func authorize(outcome string, body func(*site) string) step {
	return post("/api/gate/authorize", `"outcome":"`+outcome+`"`, body)
}

func setPolicy(s *site) error {
	const policy = `{"rules":[{"name":"Notices","tools":["send_notice"],"verdict":"allow"},
		{"name":"Small refunds","tools":["issue_refund"],"when":"arguments.amount < 500","verdict":"allow"}]}`
	return s.call(client.Request{Method: http.MethodPut, Path: "/api/policy?agentId=demo", Body: json.RawMessage(policy)}, "Small refunds")
}

func refund(amount int, outcome string) step {
	return authorize(outcome, func(s *site) string {
		return fmt.Sprintf(`{"agentId":"demo","tool":"issue_refund","arguments":{"orderId":%q,"amount":%d}}`, product.OrderNumber(s.nextOrder()), amount)
	})
}

func callTool(path, name, arguments, expected string) step {
	const version = "2026-07-28"
	body := fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q,"arguments":%s,
		"_meta":{"io.modelcontextprotocol/protocolVersion":%q,"io.modelcontextprotocol/clientCapabilities":{}}}}`, name, arguments, version)
	return post(path, expected, fixed(body),
		"Accept", "application/json, text/event-stream", "Mcp-Protocol-Version", version, "Mcp-Method", "tools/call", "Mcp-Name", name)
}

func command(args ...string) step {
	return func(s *site) error {
		cmd := exec.Command(string(s.binary), args...)
		cmd.Env = []string{"SAHAYAK_URL=" + s.client.URL, "SAHAYAK_KEY=" + product.AdminKey}
		if output, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("%w: %s", err, output)
		}
		return nil
	}
}
