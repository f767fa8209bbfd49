package faq

import (
	"cmp"
	"slices"

	"sahayak/internal/nlu/text"
)

// The probabilities at which the verdict changes.
const (
	answerAt  = 0.65 // of the best FAQ
	suggestAt = 0.2  // of the candidates together
	offerAt   = 0.03 // of a single candidate
)

const (
	maxCandidates = 3
	// minNameWeight is the least that a word must say to tell two FAQs apart.
	minNameWeight = 0.12
	// nameMargin is the lead, in log odds, that naming the right one overcomes.
	nameMargin = 1.5
)

// rival is a document in the running for a query.
type rival struct {
	*document
	score          float32
	spelt, sounded wordSet // the query's telling words that the wording has
	namesSubject   bool
	otherNumber    bool // each has a number that the other lacks
}

// Match finds the FAQs that fit message. An entry's own question or phrasing,
// in any case and punctuation, is always answered by that entry.
func (x *Index) Match(message text.Message) Match {
	if len(x.documents) == 0 {
		return Match{}
	}
	if entry, found := x.exact.find(message); found {
		return Match{Answer, []Candidate{{int(entry), 1, true}}}
	}
	q := queries.Get().(*query)
	defer queries.Put(q)
	if q.prepare(x, message); len(q.words) == 0 {
		return Match{}
	}
	weights := &withTopics
	if x.options.NoTopics {
		weights = &withoutTopics
	}
	var buffer [shortlistSize]rival
	rivals := x.shortlist(buffer[:0], q)
	for i := range rivals {
		s := q.measure(&rivals[i])
		rivals[i].score = s.logOdds(weights)
	}
	return decide(rivals)
}

// decide shares the probability among the rivals and the case that none fits.
func decide(rivals []rival) Match {
	var buffer [shortlistSize]rival
	left, total := buffer[:0], float32(1)
	for _, r := range rivals {
		if !slices.ContainsFunc(rivals, func(other rival) bool { return other.displaces(r) }) {
			r.score = exp(r.score)
			left, total = append(left, r), total+r.score
		}
	}
	slices.SortStableFunc(left, func(a, b rival) int { return cmp.Compare(b.score, a.score) })

	var candidates []Candidate
	var together float64
	for _, r := range left[:min(len(left), maxCandidates)] {
		if probability := float64(r.score / total); probability >= offerAt {
			candidates = append(slices.Grow(candidates, maxCandidates-len(candidates)), Candidate{int(r.entry), probability, r.namesSubject})
			together += probability
		}
	}
	switch {
	case together < suggestAt:
		return Match{}
	case candidates[0].Score < answerAt || left[0].otherNumber:
		return Match{Suggest, candidates}
	}
	return Match{Answer, candidates}
}

// displaces reports whether r and other ask one question about different things,
// and the query names r's. The model alone would find them both likely.
func (r rival) displaces(other rival) bool {
	namesMore := other.spelt&^r.spelt == 0 && other.sounded&^r.sounded == 0 &&
		(r.spelt != other.spelt || r.sounded != other.sounded)
	if !namesMore || r.score < other.score-nameMargin {
		return false
	}
	common := 0
	for _, w := range r.words {
		if slices.ContainsFunc(other.words, func(o *word) bool { return o.key == w.key }) {
			common++
		}
	}
	return 5*common >= 3*max(len(r.words), len(other.words))
}
