package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"slices"
	"sync/atomic"

	"sahayak/internal/nlu/corpus"
	"sahayak/scripts/internal/load"
	"sahayak/scripts/internal/product"
)

type message struct {
	Message   string `json:"message"`
	AgentID   string `json:"agentId"`
	SessionID string `json:"sessionId,omitempty"`
}

func body(text, sessionID string) []byte {
	encoded, _ := json.Marshal(message{text, "demo", sessionID}) // strings always encode
	return encoded
}

func request(text, sessionID string) []byte {
	return load.Post("/api/run", body(text, sessionID), product.Authorization)
}

func encode(messages []string) [][]byte {
	requests := make([][]byte, len(messages))
	for i, text := range messages {
		requests[i] = request(text, "")
	}
	return requests
}

func cycle(messages []string) load.Step { return load.Cycle(encode(messages)) }

// cycleRecased writes a message in another mix of capitals each time round, since
// NLP.js remembers the tokens of every text that it has seen. Short messages and
// those in Devanagari still recur.
func cycleRecased(messages []string) load.Step {
	var sent atomic.Int64
	requests := encode(messages)
	return func(c *load.Conn, _ int) error {
		n := int(sent.Add(1))
		request, capitals := slices.Clone(requests[n%len(requests)]), n/len(requests)
		_, text, _ := bytes.Cut(request, []byte(`{"message":"`))
		for i := 0; capitals > 0 && text[i] != '"' && text[i] != '\\'; i++ {
			if text[i] >= 'a' && text[i] <= 'z' {
				text[i] -= byte(capitals&1) * ('a' - 'A')
				capitals >>= 1
			}
		}
		_, err := c.Send(request)
		return err
	}
}

func texts(phrases []corpus.Phrase) (all []string) {
	for _, phrase := range phrases {
		all = append(all, phrase.Text)
	}
	return all
}

// chooseMessages returns questions and greetings, and a mix of all intents. From
// a file, both are all of its messages.
func chooseMessages() (questions, mix []string, err error) {
	if *messages != "" {
		mix, err = readMessages(*messages)
		return mix, mix, err
	}
	intents := maps.Clone(corpus.Intents())
	intents["out_of_scope"] = corpus.OutOfScope()
	const each = 50
	for i := range each {
		for _, name := range slices.Sorted(maps.Keys(intents)) {
			mix = append(mix, intents[name][i*len(intents[name])/each].Text)
		}
	}
	return texts(slices.Concat(intents["faq_query"], intents["shipping_query"], intents["greeting"][:100])), mix, nil
}

func readMessages(path string) (all []string, err error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	for lines := json.NewDecoder(bytes.NewReader(content)); ; {
		var line struct{ Text string }
		if err := lines.Decode(&line); errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		all = append(all, line.Text)
	}
}

// simplyAnswered keeps the messages that the server answers without asking anything back.
func simplyAnswered(sahayak *product.Sahayak, messages []string) (answered []string, err error) {
	for _, text := range messages {
		var reply struct{ ActionDecision, Awaiting string }
		if err := sahayak.Call(http.MethodPost, "/api/run", "application/json", bytes.NewReader(body(text, "")), &reply); err != nil {
			return nil, err
		}
		if reply.ActionDecision == "answer" && reply.Awaiting == "" {
			answered = append(answered, text)
		}
	}
	if len(answered) == 0 {
		return nil, errors.New("none of the messages is simply answered")
	}
	return answered, nil
}
