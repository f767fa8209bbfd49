package faq

import (
	"slices"

	"sahayak/internal/nlu/text"
)

type Index struct {
	topics *Topics
	exact  wordings
	dist   [][]float32
}

// Build indexes entries.
func Build(topics *Topics, entries []Entry, options Options) *Index {
	x := &Index{topics: topics, exact: newWordings(len(entries))}
	var r reading
	for i, e := range entries {
		m := text.Analyze(e.Question)
		x.exact.add(m, int32(i))
		for _, p := range e.Phrasings {
			x.exact.add(text.Analyze(p), int32(i))
		}
		r.read(topics, m.Tokens)
		softmax(r.scores, 1.5)
		x.dist = append(x.dist, slices.Clone(r.scores))
	}
	return x
}

// Match finds the FAQs that fit message.
func (x *Index) Match(message text.Message) Match {
	if entry, ok := x.exact.find(message); ok {
		return Match{Answer, []Candidate{{int(entry), 1}}}
	}
	var r reading
	r.read(x.topics, message.Tokens)
	softmax(r.scores, 1.5)
	var best Candidate
	for i, d := range x.dist {
		var dot float32
		for t := 1; t < len(d); t++ {
			dot += d[t] * r.scores[t]
		}
		if float64(dot) > best.Score {
			best = Candidate{i, float64(dot)}
		}
	}
	switch {
	case best.Score > 0.25:
		return Match{Answer, []Candidate{best}}
	case best.Score > 0.05:
		return Match{Suggest, []Candidate{best}}
	}
	return Match{}
}
