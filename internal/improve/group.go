package improve

import (
	"cmp"
	"slices"
	"time"

	"sahayak/internal/agent"
	"sahayak/internal/ident"
	"sahayak/internal/nlu/language"
	"sahayak/internal/run"
)

// MaxMessages is how many wordings a group lists, and a lesson takes.
const MaxMessages = 200

// Group is messages that ask much the same.
type Group struct {
	Text string `json:"text" doc:"Its most frequent wording."`
	Failures
	Messages []Message `json:"messages" doc:"Each wording once, the most frequent first."`
}

// Message is one wording, and what the bot last made of it.
type Message struct {
	Text string `json:"text"`
	Failures
	RunID       ident.ID          `json:"runId"`
	Reply       string            `json:"reply"`
	Intent      string            `json:"intent"`
	Language    language.Language `json:"language"`
	Suggestions []run.Suggestion  `json:"suggestions,omitempty" doc:"What the bot thought might be meant."`
}

// Failures counts runs. A badly rated run counts as that alone.
type Failures struct {
	Count      int       `json:"count"`
	Unanswered int       `json:"unanswered"`
	Unsure     int       `json:"unsure"`
	Unhelpful  int       `json:"unhelpful" doc:"Rated down by the customer."`
	LastSeen   time.Time `json:"lastSeen"`
}

func failureOf(r *run.Run) Failures {
	f := Failures{Count: 1, LastSeen: r.CreatedAt}
	switch {
	case r.Rating != nil && !r.Rating.Helpful:
		f.Unhelpful = 1
	case r.Gap == run.Unsure:
		f.Unsure = 1
	default:
		f.Unanswered = 1
	}
	return f
}

func (f *Failures) add(more Failures) {
	f.Count, f.Unanswered = f.Count+more.Count, f.Unanswered+more.Unanswered
	f.Unsure, f.Unhelpful = f.Unsure+more.Unsure, f.Unhelpful+more.Unhelpful
	if more.LastSeen.After(f.LastSeen) {
		f.LastSeen = more.LastSeen
	}
}

func (f Failures) compare(other Failures) int {
	return cmp.Or(cmp.Compare(other.Count, f.Count), other.LastSeen.Compare(f.LastSeen))
}

// group puts each wording with the likest group's first, or starts a group with
// it. Comparing with the first alone keeps a group from drifting to another subject.
func group(runs []run.Run) []Group {
	var (
		groups []Group
		firsts likeness
	)
	for _, message := range wordings(runs) {
		terms := termsOf(message.Text)
		at, found := firsts.nearest(terms)
		if !found {
			at, groups = firsts.add(terms), append(groups, Group{Text: message.Text})
		}
		if groups[at].add(message.Failures); len(groups[at].Messages) < MaxMessages {
			groups[at].Messages = append(groups[at].Messages, message)
		}
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return a.compare(b.Failures) })
	return groups
}

// wordings merges runs, newest first, that have the same message.
func wordings(runs []run.Run) []Message {
	var messages []Message
	places := map[string]int{}
	for i := range runs {
		r := &runs[i]
		key := agent.Sameness(r.Message)
		if _, seen := places[key]; !seen {
			places[key] = len(messages)
			messages = append(messages, Message{
				Text: r.Message, RunID: r.ID, Reply: r.Response, Suggestions: r.Suggestions,
				Intent: r.Classification.Intent, Language: r.Classification.Language,
			})
		}
		messages[places[key]].add(failureOf(r))
	}
	slices.SortStableFunc(messages, func(a, b Message) int { return a.compare(b.Failures) })
	return messages
}
