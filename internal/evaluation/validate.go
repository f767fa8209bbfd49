package evaluation

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

var (
	languages = []string{"english", "hinglish", "hindi", "other"}
	actions   = []string{"answer", "tool_call", "escalate", "block"}
	sources   = []string{"faq", "tool", "template", "model", "clarification", "none"}
)

// validator keeps the first fault of a suite.
type validator struct {
	*Suite
	err error
}

func (v *validator) require(ok bool, at Place, format string, args ...any) {
	if !ok && v.err == nil {
		v.err = v.Fault(at, format, args...)
	}
}

// oneOf lets a value be left out.
func (v *validator) oneOf(at Place, key, value string, allowed []string) {
	if value != "" && !slices.Contains(allowed, value) {
		v.require(false, at.In(key), "must be one of %s, not %s", strings.Join(allowed, ", "), excerpt(value))
	}
}

func (v *validator) fraction(at Place, value *float64) {
	v.require(value != nil && *value >= 0 && *value <= 1, at, "must be a number from 0 to 1")
}

func (s *Suite) validate() error {
	v := &validator{Suite: s}
	v.require(len(s.Cases) > 0, Place{"cases"}, "needs at least one case")
	v.require(len(s.Evaluators) > 0, Place{"evaluators"}, "needs at least one evaluator")
	var codes []string
	for i := range s.Evaluators {
		v.evaluator(Place{"evaluators", i}, &s.Evaluators[i])
		codes = append(codes, s.Evaluators[i].code())
	}
	// A misspelt threshold would look like a gate and hold nothing back.
	for _, code := range slices.Sorted(maps.Keys(s.Thresholds)) {
		at := Place{"thresholds", code}
		v.require(slices.Contains(codes, code), at, "names no evaluator of this suite, which has %s", strings.Join(codes, ", "))
		v.fraction(at, s.Thresholds[code])
	}
	firstWith := make(map[string]int, len(s.Cases))
	for i := 0; i < len(s.Cases) && v.err == nil; i++ {
		c, at := &s.Cases[i], Place{"cases", i}
		if first, taken := firstWith[c.ID]; taken && c.ID != "" {
			v.require(false, at.In("id"), "%s is already the id of cases[%d]", excerpt(c.ID), first)
		}
		firstWith[c.ID] = i
		v.trajectory(at, "trajectory", c.Trajectory)
		v.trajectory(at, "reference_trajectory", c.ReferenceTrajectory)
		if c.Messages != nil {
			v.conversation(at, c)
		} else {
			v.require(c.Language == "" && c.Settings == Settings{} && c.StandIns == nil, at, "needs messages beside language, settings or stand_ins")
		}
	}
	return v.err
}

func (v *validator) trajectory(at Place, key string, messages []Message) {
	calls := 0
	for i, message := range messages {
		if message.Role == "" {
			v.require(false, at.In(key, i), "needs a role")
		}
		if j := slices.IndexFunc(message.ToolCalls, func(call ToolCall) bool { return call.Name == "" }); j >= 0 {
			v.require(false, at.In(key, i, "tool_calls", j), "needs a name")
		}
		calls += len(message.ToolCalls)
	}
	if calls > MaxCalls {
		v.require(false, at.In(key), "has %d tool calls, and the limit is %d", calls, MaxCalls)
	}
}

func (v *validator) conversation(at Place, c *Case) {
	v.require(c.Output == nil && c.Trajectory == nil, at, "has messages, so its output and trajectory come from the agent: leave them out")
	v.oneOf(at, "language", c.Language, languages)
	v.scoredBy(replyMatch, at, c.Language != "")
	for i := range c.Messages {
		v.step(at.In("messages", i), &c.Messages[i])
	}
	v.require(len(c.Messages) > 0 && c.Messages[0].Say != "", at.In("messages"), "must start with something that the customer says")
}

func (v *validator) step(at Place, s *Step) {
	says, replies := s.Say != "", s.Staff != ""
	v.require(says != replies != s.Resolve && (!says || !replies), at, "needs exactly one of say, staff and resolve")
	v.require(says || cmp.Or(s.Intent, s.Action) == "" && !s.expectsOfReply() && s.Customer == nil, at, "gets no reply, so it can only expect tickets")
	v.require(!slices.Contains(s.Has, "") && !slices.Contains(s.Lacks, ""), at, "has empty text under has or lacks")
	v.oneOf(at, "action", s.Action, actions)
	v.oneOf(at, "source", s.Source, sources)
	v.oneOf(at, "language", s.Language, languages)
	v.scoredBy(intentMatch, at, s.Intent != "")
	v.scoredBy(actionMatch, at, s.Action != "")
	v.scoredBy(replyMatch, at, s.expectsOfReply())
	v.scoredBy(ticketMatch, at, s.ExpectsTickets())
}

// scoredBy refuses an expectation that nothing would check.
func (v *validator) scoredBy(kind string, at Place, expected bool) {
	listed := !expected || slices.ContainsFunc(v.Evaluators, func(e Evaluator) bool { return e.Type == kind })
	v.require(listed, at, "expects what only %s checks: add {type: %[1]s} to evaluators", kind)
}
