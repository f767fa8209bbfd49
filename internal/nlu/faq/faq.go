// Package faq finds the FAQ that answers a message, across languages.
//
// Operators write one English question; customers ask something else, in
// Hinglish or Hindi. The bridge is [Topics], a classifier trained on the shipped
// topic bank, which reads both sides. An [Index] shortlists FAQs by topic and by
// word, measures a few signals for each, and turns them into the probability
// that it is the one meant, or that none is.
package faq

// Options switch parts of the method off, to measure what each is worth.
type Options struct {
	NoCharGrams       bool
	NoTransliteration bool
	NoConcepts        bool
	NoTopics          bool
}

// Entry is one FAQ.
type Entry struct {
	Question  string
	Answer    string
	Phrasings []string // other ways to ask it, in any language
}

// Verdict says what to do with the candidates of a [Match].
type Verdict uint8

// The verdicts, from least to most certain.
const (
	None    Verdict = iota // nothing fits
	Suggest                // offer the candidates: "did you mean"
	Answer                 // the first candidate answers the message
)

// String returns the verdict's name in lower case.
func (v Verdict) String() string { return [...]string{"none", "suggest", "answer"}[v] }

// Match is what an [Index] makes of a message.
type Match struct {
	Verdict    Verdict
	Candidates []Candidate // best first, three at most, and empty for None
}

// Candidate is an FAQ worth offering.
type Candidate struct {
	Entry int     // its place among the entries given to [Build]
	Score float64 // the probability that it is the one meant; 1 for its own wording
	// NamesSubject means that the FAQ has the message's most telling word, in
	// some form or language, and not just its topic.
	NamesSubject bool
}
