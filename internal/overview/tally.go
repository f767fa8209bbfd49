// Package overview turns the log into figures. Runs are tallied in the
// background, so a report reads a few sums however long the log is, and
// answering a customer pays nothing for it.
package overview

import (
	"math"
	"strconv"
	"time"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/ident"
	"sahayak/internal/run"
	"sahayak/internal/ticket"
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

// How a conversation stands after a turn.
const (
	answered   = "answered"
	handedOver = "handedOver"
	abandoned  = "abandoned"
)

// binsPerDoubling makes each latency bin 19% wider than the one before.
const binsPerDoubling = 4

// Turn is a run, and the one before it in its conversation, if there is one.
type Turn struct {
	*run.Run
	Previous *run.Run
}

// Key names one count, for the Span that begins at Start.
type Key struct {
	Measure       Measure
	Span          time.Duration
	Start         time.Time
	AgentID, Name string
}

// Tallies are amounts to add to the stored counts, by the quarter hour.
type Tallies map[Key]int64

func (t Tallies) add(measure Measure, agentID string, at ident.ID, name string, amount int64) {
	t[Key{measure, quarter, at.Time().Truncate(quarter), agentID, name}] += amount
}

// InEverySpan returns the amounts as they are stored: also by the hour and the day.
func (t Tallies) InEverySpan() Tallies {
	all := Tallies{}
	for key, amount := range t {
		for _, span := range spans {
			all[Key{key.Measure, span, key.Start.Truncate(span), key.AgentID, key.Name}] += amount
		}
	}
	return all
}

// AddRating counts a rating of a run, or with an amount of -1 takes it back.
func (t Tallies) AddRating(agentID string, runID ident.ID, helpful bool, amount int64) {
	t.add(ratings, agentID, runID, strconv.FormatBool(helpful), amount)
}

func tally(turns []Turn) Tallies {
	t := Tallies{}
	for _, turn := range turns {
		if !turn.Test {
			t.addTurn(turn)
		}
	}
	return t
}

func (t Tallies) addTurn(turn Turn) {
	count := func(measure Measure, name string) { t.add(measure, turn.AgentID, turn.ID, name, 1) }
	count(messages, "")
	count(intents, turn.Classification.Intent)
	count(languages, string(turn.Classification.Language))
	count(latencies, strconv.Itoa(int(math.Floor(binsPerDoubling*math.Log2(max(turn.Latency.Total, 0.001))))))

	calls := turn.EarlierTool
	if turn.Tool != nil {
		calls = append(calls[:len(calls):len(calls)], *turn.Tool)
	}
	for _, call := range calls {
		// A tool that finds no order, or asks for proof, has worked.
		if count(toolCalls, call.ToolID); call.Result.Error == tool.Unavailable || call.Result.Error == tool.Refused {
			count(toolFailures, call.ToolID)
		}
	}

	// A conversation counts once, where its latest turn is, so it moves with each turn.
	count(conversations, ending(turn.Run))
	if turn.continues() {
		t.add(conversations, turn.AgentID, turn.Previous.ID, ending(turn.Previous), -1)
	}
}

// continues is false where the bot itself starts over: after a long silence, and
// when staff have given the conversation back.
func (t Turn) continues() bool {
	return t.Previous != nil && t.ID.Time().Sub(t.Previous.ID.Time()) <= conversation.IdleLimit &&
		(ending(t.Previous) != handedOver || ending(t.Run) == handedOver)
}

// ending says how a conversation would count if r were its last turn.
func ending(r *run.Run) string {
	switch {
	case r.Owner == ticket.Waiting || r.Owner == ticket.WithPerson:
		return handedOver
	case r.Awaiting != "" || r.Gap != "" || r.Action == agent.Block:
		return abandoned
	}
	return answered
}
