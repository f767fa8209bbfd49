package improve

import (
	"fmt"
	"slices"
	"strings"

	"sahayak/internal/agent"
	"sahayak/internal/fault"
	"sahayak/internal/nlu/intent"
)

// Lesson says what some messages mean.
type Lesson struct {
	Messages []string `json:"messages" required:"true" minItems:"1" maxItems:"200"`
	Target   Target   `json:"target" required:"true"`
}

// Target is what a Lesson's messages become: an intent's examples, or the
// phrasings of an FAQ.
type Target struct {
	Kind     string `json:"kind" required:"true" enum:"intent,faq,newFaq"`
	Intent   string `json:"intent,omitempty" doc:"For the kind intent."`
	FAQID    string `json:"faqId,omitempty" doc:"For the kind faq."`
	Question string `json:"question,omitempty" doc:"For the kind newFaq."`
	Answer   string `json:"answer,omitempty" doc:"For the kind newFaq."`
}

// Summary words the lesson for the agent's history.
func (l Lesson) Summary() string {
	what := "1 message"
	if len(l.Messages) != 1 {
		what = fmt.Sprintf("%d messages", len(l.Messages))
	}
	switch l.Target.Kind {
	case "intent":
		return fmt.Sprintf("Taught %s to the intent %.100s", what, l.Target.Intent)
	case "faq":
		return fmt.Sprintf("Taught %s to an FAQ", what)
	}
	return fmt.Sprintf("Taught %s to the new FAQ %.80q", what, l.Target.Question)
}

func (l Lesson) applyTo(d *agent.Definition) error {
	if slices.ContainsFunc(l.Messages, func(message string) bool { return strings.TrimSpace(message) == "" }) {
		return fault.Invalid("messages", "must not hold an empty one")
	}
	if l.Target.Kind == "intent" {
		return l.addExamples(d)
	}
	f, err := l.faq(d)
	if err != nil {
		return err
	}
	known := map[string]bool{agent.Sameness(f.Question): true}
	for _, phrasing := range f.Phrasings {
		known[agent.Sameness(phrasing)] = true
	}
	f.Phrasings = slices.Clip(f.Phrasings) // the serving version shares them
	for _, message := range l.Messages {
		if key := agent.Sameness(message); !known[key] {
			known[key], f.Phrasings = true, append(f.Phrasings, message)
		}
	}
	agent.FAQs.Put(d, f)
	return nil
}

func (l Lesson) addExamples(d *agent.Definition) error {
	if _, found := agent.Intents.Search(d, l.Target.Intent); !found {
		return fault.Invalid("target.intent", "the agent has no intent %.100q", l.Target.Intent)
	}
	var examples agent.Examples
	for _, message := range l.Messages {
		examples = append(examples, intent.Example{Text: message, Intent: l.Target.Intent})
	}
	examples.ApplyTo(d)
	return nil
}

func (l Lesson) faq(d *agent.Definition) (agent.FAQ, error) {
	if l.Target.Kind == "faq" {
		f, err := agent.FAQs.Get(d, l.Target.FAQID)
		if err != nil {
			err = fault.Invalid("target.faqId", "the agent has no FAQ %.100q", l.Target.FAQID)
		}
		return f, err
	}
	f := agent.NewFAQ()
	f.Question, f.Answer = l.Target.Question, l.Target.Answer
	return f, d.CheckQuestionIsNew(f)
}
