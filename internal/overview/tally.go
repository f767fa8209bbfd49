// Package overview turns the log into figures. Turns are tallied as they are
// stored, so a report reads a few sums however long the log and heavy the traffic.
package overview

import (
	"math"
	"strconv"
	"time"

	"sahayak/internal/conversation"
	"sahayak/internal/ident"
	"sahayak/internal/run"
	"sahayak/internal/tool"
)

// Measure is a family of counts.
type Measure string

// Each measure counts by a name of its own kind.
const (
	messages      Measure = "messages"      // by nothing
	conversations Measure = "conversations" // by ending
	intents       Measure = "intents"
	languages     Measure = "languages"
	toolCalls     Measure = "toolCalls"    // by tool
	toolFailures  Measure = "toolFailures" // by tool
	latencies     Measure = "latencies"    // by histogram bin
	ratings       Measure = "ratings"      // by whether the reply helped
)

// binsPerDoubling makes each latency bin 19% wider than the one before.
const binsPerDoubling = 4

// Key names one count, for the quarter hour that begins at Start, in Unix seconds.
type Key struct {
	Measure       Measure
	Start         int64
	AgentID, Name string
}

// Tallies are amounts to add to the stored counts, by the quarter hour.
type Tallies map[Key]int64

func (t Tallies) add(measure Measure, agentID string, at ident.ID, name string, amount int64) {
	t[Key{measure, at.Time().Truncate(quarter).Unix(), agentID, name}] += amount
}

// InEverySpan returns the amounts as they are stored: by the quarter hour, the hour and the day.
func (t Tallies) InEverySpan() map[time.Duration]Tallies {
	all := map[time.Duration]Tallies{}
	for _, span := range spans {
		all[span] = Tallies{}
		for key, amount := range t {
			key.Start = time.Unix(key.Start, 0).Truncate(span).Unix()
			all[span][key] += amount
		}
	}
	return all
}

// AddRating counts a rating of a run, or with an amount of -1 takes it back.
func (t Tallies) AddRating(agentID string, runID ident.ID, helpful bool, amount int64) {
	t.add(ratings, agentID, runID, strconv.FormatBool(helpful), amount)
}

// Turn is what counts of a chat turn.
type Turn struct {
	conversation.Standing
	// previous is set if the turn continues a conversation.
	previous                  conversation.Standing
	agentID, intent, language string
	latency                   float64
	tools, failedTools        []string
}

// TurnOf returns nil for a test, which does not count.
func TurnOf(turn *conversation.Turn) *Turn {
	r := &turn.Run
	if r.Test {
		return nil
	}
	t := &Turn{
		Standing: turn.Standing(), agentID: r.AgentID, latency: r.Latency.Total,
		intent: r.Classification.Intent, language: string(r.Classification.Language),
	}
	if continues(turn.Previous, t.Standing) {
		t.previous = turn.Previous
	}
	for _, call := range r.Calls() {
		// A tool that finds no order, or asks for proof, has worked.
		if t.tools = append(t.tools, call.ToolID); call.Result.Error == tool.Unavailable || call.Result.Error == tool.Refused {
			t.failedTools = append(t.failedTools, call.ToolID)
		}
	}
	return t
}

// continues is false where the bot itself starts over: after a long silence, and
// when staff have given the conversation back.
func continues(previous, next conversation.Standing) bool {
	return next.RunID.Time().Sub(previous.RunID.Time()) <= conversation.IdleLimit &&
		(previous.Ending != run.HandedOver || next.Ending == run.HandedOver)
}

// AddTurn counts a turn.
func (t Tallies) AddTurn(turn *Turn) {
	count := func(measure Measure, names ...string) {
		for _, name := range names {
			t.add(measure, turn.agentID, turn.RunID, name, 1)
		}
	}
	count(messages, "")
	count(intents, turn.intent)
	count(languages, turn.language)
	count(latencies, strconv.Itoa(int(math.Floor(binsPerDoubling*math.Log2(max(turn.latency, 0.001))))))
	count(toolCalls, turn.tools...)
	count(toolFailures, turn.failedTools...)

	// A conversation counts once, where its latest turn is, so it moves with each turn.
	count(conversations, string(turn.Ending))
	if previous := turn.previous; previous.RunID != 0 {
		t.add(conversations, turn.agentID, previous.RunID, string(previous.Ending), -1)
	}
}
