package faq

import (
	"slices"

	"sahayak/internal/nlu/text"
)

const (
	// keptTopics is how many of its likeliest topics stand for a text.
	keptTopics = 8
	// answerShare is the say that an answer has in the topic of its question.
	answerShare = 0.5
	// softening spreads a text over the topics next to its own, since an FAQ
	// usually answers more than its question asks.
	softening = 0.75
)

// Index matches messages against one sheet of FAQs. It never changes and is
// safe for concurrent use.
type Index struct {
	topics    *Topics
	options   Options
	exact     wordings
	documents []document
	byFeature map[feature][]posting
	byTopic   [][]posting
}

// document is one wording of an entry: its question or a phrasing.
type document struct {
	entry   int32
	words   []*word
	wording passage
	answer  passage // shared by the entry's documents
}

// passage is a wording or an answer, as it is compared with messages.
type passage struct {
	features []feature
	topics   []cell // with their probabilities, likeliest first
}

// Build indexes entries. The options must be those that topics was trained with.
func Build(topics *Topics, entries []Entry, options Options) *Index {
	x := &Index{
		topics: topics, options: options, exact: newWordings(len(entries)),
		documents: make([]document, 0, len(entries)),
		byFeature: map[feature][]posting{}, byTopic: make([][]posting, len(topics.p.Names)),
	}
	var (
		wording, answer reading
		lean            []float32
	)
	for i, entry := range entries {
		answer.read(topics, text.Analyze(entry.Answer))
		lean = append(lean[:0], answer.logits...)
		multiply(lean, answerShare)
		shared := x.passageOf(&answer)
		for n, written := range slices.Concat([]string{entry.Question}, entry.Phrasings) {
			message := text.Analyze(written)
			x.exact.add(message, owner{int32(i), n == 0})
			wording.read(topics, message)
			add(wording.logits, lean)
			x.add(document{int32(i), wording.keepWords(), x.passageOf(&wording), shared})
		}
	}
	return x
}

// passageOf uses up the logits of r.
func (x *Index) passageOf(r *reading) passage {
	p := passage{features: r.features()}
	if !x.options.NoTopics && len(r.words) > 0 {
		softmax(r.logits, r.logits, softening)
		p.topics = appendLikeliest(make([]cell, 0, keptTopics), r.logits)
	}
	return p
}
