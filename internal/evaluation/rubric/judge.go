package rubric

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/tidwall/gjson"

	"sahayak/internal/auth"
	"sahayak/internal/guard/pii"
	"sahayak/internal/llm"
	"sahayak/internal/llm/wire"
)

const (
	patience  = time.Minute
	maxReason = 500
)

// Judge is a model, asked in a caller's name and within the caller's limits.
type Judge struct {
	Router *llm.Router
	Model  string
	Caller auth.Principal
	// Residency is the agent's, which holds for its customers' words here too.
	Residency []string
}

// Judgement is the opinions on one run.
type Judgement struct {
	RunID    string    `json:"runId"`
	Model    string    `json:"model"`
	Opinions []Opinion `json:"opinions"`
}

// Opinion has a score and a reason, or else an error.
type Opinion struct {
	Rubric string `json:"rubric"`
	Score  int    `json:"score,omitempty" doc:"From 1 to 5."`
	Reason string `json:"reason,omitempty"`
	Error  string `json:"error,omitempty" doc:"Why there is no score."`
}

// Rate asks about each rubric in a call of its own.
func (j Judge) Rate(ctx context.Context, exchange Exchange, rubrics []Rubric) Judgement {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	opinions := make([]Opinion, len(rubrics))
	var calls sync.WaitGroup
	for i, r := range rubrics {
		calls.Go(func() {
			answer, err := j.ask(ctx, exchange, r)
			if err == nil {
				opinions[i], err = readOpinion(answer)
			}
			if opinions[i].Rubric = r.Code; err != nil {
				opinions[i].Error = forShow(err.Error())
			}
		})
	}
	calls.Wait()
	return Judgement{exchange.runID, j.Model, opinions}
}

// ask sets no temperature and no limit on tokens, since some models refuse either.
func (j Judge) ask(ctx context.Context, exchange Exchange, r Rubric) (string, error) {
	type message struct {
		Role    string `json:"role"`
		Content string `json:"content"`
	}
	record, err := json.Marshal(exchange, json.Deterministic(true))
	if err != nil {
		return "", err
	}
	body, err := json.Marshal(struct {
		Model    string    `json:"model"`
		Messages []message `json:"messages"`
	}{j.Model, []message{{"system", r.instructions()}, {"user", string(record)}}})
	if err != nil {
		return "", err
	}
	request, err := wire.Parse(wire.Chat, body)
	if err != nil {
		return "", err
	}
	j.Caller.ModelLimits.Mask = true
	call := j.Router.Begin(j.Caller.ID, j.Caller.ModelLimits, wire.Chat)
	call.Run.AgentID, call.Detail.UseCase, call.Residency = exchange.agentID, "rubric", j.Residency
	reply, err := call.Do(ctx, request)
	return gjson.GetBytes(reply, "choices.0.message.content").Str, err
}

// readOpinion takes one JSON object, bare or in a code fence, and guesses at nothing else.
func readOpinion(answer string) (Opinion, error) {
	var said struct {
		Score  float64 `json:"score"`
		Reason string  `json:"reason"`
	}
	if json.Unmarshal([]byte(strings.TrimPrefix(strings.Trim(answer, "` \r\n"), "json")), &said) != nil {
		return Opinion{}, errors.New("the judge's answer is not one JSON object with a score and a reason")
	}
	score := int(min(max(said.Score, 1), 5))
	if float64(score) != said.Score || said.Reason == "" {
		return Opinion{}, errors.New("the judge's answer lacks a reason, or a whole score from 1 to 5")
	}
	return Opinion{Score: score, Reason: forShow(said.Reason)}, nil
}

func forShow(text string) string { return fmt.Sprintf("%.*s", maxReason, pii.MaskText(text)) }
