package planner

import (
	"slices"
	"strings"

	"sahayak/internal/agent"
	"sahayak/internal/gate"
	"sahayak/internal/nlu/lexicon"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/nlu/text"
	"sahayak/internal/tool"
)

// lightVerbs say nothing of what a tool does, when its name has to stand for it.
var lightVerbs = []string{"get", "fetch", "list", "check", "create", "make", "issue", "send", "do", "run"}

// wish is what a clause asks for: a tool, by way of an intent or of its own words.
type wish struct {
	tool   *tool.Tool
	intent *agent.Intent
	// declined means that the clause forbids it: "don't refund".
	declined bool
}

// request is a stretch of the goal, and what it asks for.
type request struct {
	piece
	wish
	// saying means that it ends in words that are to be passed on.
	saying bool
}

// planLocally reads a goal with the agent's own classifier, its tools' action
// words and the slot readers. The same goal always gives the same steps.
func planLocally(a *agent.Snapshot, goal string) (steps []Step, unplanned []string) {
	whole, f := text.Analyze(goal), filler{agent: a, recent: map[string]string{}}
	steps = []Step{}
	for _, r := range readRequests(whole, f) {
		c := readClause(whole.Text[r.start:r.end])
		if r.tool == nil || r.declined {
			// "For order 1042, …" asks for nothing, but says what the rest is about.
			if f.noteOrder(c); !slot.SaysLittle(c.Message) {
				unplanned = append(unplanned, gate.Label(c.text))
			}
			continue
		}
		for _, arguments := range f.calls(c, r.wish) {
			steps = append(steps, Step{Tool: r.tool.Name, Arguments: arguments, Why: c.text})
			f.remember(arguments)
		}
	}
	return steps, unplanned
}

func readRequests(goal text.Message, f filler) (requests []request) {
	for _, p := range pieces(goal) {
		c := readClause(goal.Text[p.start:p.end])
		r := request{p, wishOf(c, f), c.said != "" && strings.HasSuffix(c.text, c.said)}
		if len(requests) > 0 {
			last, numbers := &requests[len(requests)-1], len(numberRuns(c.Message))
			named, _ := wordsWish(c, f)
			switch elliptic := named.tool == nil && numbers > 0 && c.onlyLinksNumbers(); {
			case last.saying && named.tool == nil, elliptic && numbers == 1:
				last.end = p.end // more of a message, or one more order
				continue
			case elliptic:
				r.wish = last.wish // "… and ₹200 on 1043"
			}
		}
		requests = append(requests, r)
	}
	return requests
}

func wishOf(c clause, f filler) wish {
	if slot.SaysLittle(c.Message) {
		return wish{}
	}
	byIntent := intentWish(f.agent, c)
	byWords, at := wordsWish(c, f)
	switch {
	case byWords.tool == nil:
		return byIntent
	case byWords.tool.Category != tool.ReadOnly && !byWords.declined && c.isQuestion():
		// A question about a refund is no order to make one.
		if byIntent.tool != nil && byIntent.tool.Category == tool.ReadOnly {
			return byIntent
		}
		return wish{}
	case byIntent.tool == byWords.tool && !byWords.declined,
		byIntent.tool != nil && byIntent.tool.Category == tool.ReadOnly && at > 0 && !f.completes(c, byWords):
		return byIntent
	}
	return byWords
}

// intentWish is what the bot would do if a customer wrote the clause.
func intentWish(a *agent.Snapshot, c clause) wish {
	prediction := a.Classifier.Classify(c.Message)
	in := a.Intent(prediction.Intent)
	if in == nil || prediction.Confidence < a.Settings.ConfidenceThreshold {
		return wish{}
	}
	_, _, declined := slot.Forbids(c.Message, in.ActionWords)
	switch aboutOrder := len(slot.OrderNumbers(c.Message)) > 0; {
	case in.Action == agent.ToolCall && (aboutOrder || !slot.General(c.Message)):
		return wish{a.Toolset[in.Tool], in, declined}
	case in.Report != "" && aboutOrder:
		return wish{tool: a.Toolset[tool.OrderLookup], intent: in}
	case in.Action == agent.Escalate && in.FAQ != agent.FAQFirst && !in.Label.IsZero():
		return wish{tool: a.Toolset[tool.CreateTicket], intent: in}
	}
	return wish{}
}

// wordsWish finds the tool that the clause names, and at which word. Of several,
// one whose arguments are all there comes first, and then the one named first.
func wordsWish(c clause, f filler) (best wish, bestAt int) {
	words := make([]lexicon.ID, len(c.Tokens))
	for i, token := range c.Tokens {
		words[i] = lexicon.IDOf(token.Lower)
	}
	bestComplete := false
	for _, d := range f.agent.Tools {
		words := c.withNouns(words, f.agent.Toolset[d.Name])
		for _, phrase := range actionPhrases(d) {
			at := findWords(words, phrase)
			if at < 0 {
				continue
			}
			_, _, declined := slot.Forbids(c.Message, append([]string{c.At(at)}, lightVerbs...))
			w := wish{tool: f.agent.Toolset[d.Name], declined: declined}
			if declined {
				return w, at // "don't refund or delete" forbids both
			}
			if complete := f.completes(c, w); best.tool == nil || complete && !bestComplete || complete == bestComplete && at < bestAt {
				best, bestAt, bestComplete = w, at, complete
			}
		}
	}
	return best, bestAt
}

// withNouns lets an id stand for its noun: "tell CUST-2" names a customer.
func (c clause) withNouns(words []lexicon.ID, t *tool.Tool) []lexicon.ID {
	words = slices.Clone(words)
	for _, p := range t.Arguments() {
		name, runs := nameWords(p.Name), numberRuns(c.Message)
		if len(name) < 2 || name[len(name)-1] != "id" {
			continue
		}
		noun := name[len(name)-2]
		if id := runs.takeID(c.Message, noun); id != "" {
			start := strings.Index(c.Text, id)
			if at := slices.IndexFunc(c.Tokens, func(token text.Token) bool { return token.Start == start }); at >= 0 {
				words[at] = lexicon.IDOf(noun)
			}
		}
	}
	return words
}

func actionPhrases(d tool.Definition) []string {
	if len(d.ActionWords) > 0 {
		return d.ActionWords
	}
	words := nameWords(d.Name)
	if len(words) > 1 && slices.Contains(lightVerbs, words[0]) {
		words = words[1:]
	}
	return []string{strings.Join(words, " ")}
}

// findWords returns where the first of a phrase's words is, if all of them are
// there, in any order and any spelling. Otherwise it returns -1.
func findWords(words []lexicon.ID, phrase string) int {
	first := -1
	for i, word := range lexicon.AppendIDs(nil, text.Analyze(phrase)) {
		at := slices.Index(words, word)
		if at < 0 {
			return -1
		}
		if i == 0 {
			first = at
		}
	}
	return first
}
