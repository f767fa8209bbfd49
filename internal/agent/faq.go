package agent

import (
	"cmp"
	"strings"

	"sahayak/internal/fault"
	"sahayak/internal/ident"
	"sahayak/internal/nlu/language"
	"sahayak/internal/nlu/text"
	"sahayak/internal/reply"
)

const (
	maxQuestion  = 1000
	maxAnswer    = 10_000
	maxPhrasings = 500
)

// FAQ is a question that customers ask, and the store's answer.
type FAQ struct {
	ID             string   `json:"id"`
	Question       string   `json:"question"`
	Answer         string   `json:"answer"`
	AnswerHinglish string   `json:"answerHinglish,omitempty"`
	AnswerHindi    string   `json:"answerHindi,omitempty"`
	Phrasings      []string `json:"phrasings,omitempty" doc:"Other ways to ask it, in any language."`
}

// NewFAQ returns an empty FAQ with an id that sorts after all earlier ones.
func NewFAQ() FAQ { return FAQ{ID: ident.New().String()} }

// AnswerIn returns the answer for a language, or else the main one.
func (f *FAQ) AnswerIn(lang language.Language) string {
	return reply.Text{English: f.Answer, Hinglish: f.AnswerHinglish, Hindi: f.AnswerHindi}.In(lang)
}

// Tidy gives the texts the form in which a sheet holds them, so that exporting
// and importing changes nothing. Each line of a phrasing becomes one.
func (f *FAQ) Tidy() {
	for _, field := range []*string{&f.Question, &f.Answer, &f.AnswerHinglish, &f.AnswerHindi} {
		*field = strings.TrimSpace(plainBreaks.Replace(*field))
	}
	lines := plainBreaks.Replace(strings.Join(f.Phrasings, "\n"))
	f.Phrasings = nil
	for phrasing := range strings.Lines(lines) {
		if phrasing = strings.TrimSpace(phrasing); phrasing != "" {
			f.Phrasings = append(f.Phrasings, phrasing)
		}
	}
}

var plainBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (f *FAQ) validate() error {
	if len(f.Phrasings) > maxPhrasings {
		return fault.Invalid("phrasings", "must be at most %d", maxPhrasings)
	}
	err := cmp.Or(
		checkText("question", f.Question, maxQuestion),
		checkText("answer", f.Answer, maxAnswer),
		checkText("answerHinglish", cmp.Or(f.AnswerHinglish, "-"), maxAnswer),
		checkText("answerHindi", cmp.Or(f.AnswerHindi, "-"), maxAnswer),
	)
	for _, phrasing := range f.Phrasings {
		err = cmp.Or(err, checkText("phrasings", phrasing, maxQuestion))
	}
	return err
}

// Sameness is equal for two spellings of one question or example.
func Sameness(s string) string {
	return strings.TrimRight(strings.ToLower(text.Sanitize(s)), "?.!। ")
}

// CheckQuestionIsNew refuses an FAQ whose question another FAQ already has.
func (d *Definition) CheckQuestionIsNew(f FAQ) error {
	question := Sameness(f.Question)
	for _, other := range d.FAQs {
		if other.ID != f.ID && Sameness(other.Question) == question {
			return &fault.Error{Code: fault.CodeConflict, Field: "question", Message: "FAQ " + other.ID + " already asks this"}
		}
	}
	return nil
}
