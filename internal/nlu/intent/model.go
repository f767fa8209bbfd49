// Package intent learns from examples what a customer wants.
package intent

import (
	"slices"

	"sahayak/internal/nlu/lexicon"
	"sahayak/internal/nlu/text"
)

// OutOfScope is the intent of a message that fits no other. Examples that carry
// it teach the model what to refuse.
const OutOfScope = "out_of_scope"
var floor = 0.0

// Example is a message and the intent it should get.
type Example struct {
	Text   string
	Intent string
}

// Options switch parts of the method off, to measure what each is worth.
type Options struct {
	NoCharGrams       bool
	NoTransliteration bool
	NoConcepts        bool
	NoNegatives       bool // train without the shipped out-of-scope messages
}

// Prediction is what a model makes of a message.
type Prediction struct {
	Intent     string  // OutOfScope when the model abstains
	Confidence float64 // the probability that Intent is right; always below 1
	Ranking    []Score // the best three in-scope intents, even when it abstains
}

// Score is the probability of one intent.
type Score struct {
	Intent     string  `json:"intent"`
	Confidence float64 `json:"confidence"`
}

const (
	rankingSize   = 3
	maxConfidence = 0.999
)

// Model is a trained classifier. It never changes and is safe for concurrent use.
type Model struct {
	p     parameters
	rows  map[feature]row
	words map[string]knownWord
}

// row locates the weights of a feature.
type row struct {
	start, end uint32
	energy     float32 // what the feature adds to a vector's squared length
}

// knownWord is the sum of the features of a word met in training.
type knownWord struct {
	key    lexicon.ID
	energy float32
	scores []float32
}

func newModel(p parameters) *Model {
	m := &Model{p: p, rows: make(map[feature]row, len(p.Features)), words: make(map[string]knownWord, len(p.Words))}
	for column, f := range p.Features {
		m.rows[f] = row{p.Starts[column], p.Starts[column+1], p.Values[column] * p.Values[column]}
	}
	var features []feature
	for _, word := range p.Words {
		known := knownWord{key: p.Options.keyOf(word), scores: make([]float32, len(p.Intents)+1)}
		features = p.Options.appendWordFeatures(features[:0], word, known.key)
		known.energy = m.accumulate(known.scores, features)
		m.words[word] = known
	}
	return m
}

// accumulate adds the weights of features to scores and returns their energy.
// Features never seen in training have energy too, so unfamiliar text scores low.
func (m *Model) accumulate(scores []float32, features []feature) (energy float32) {
	for _, f := range features {
		r, seen := m.rows[f]
		if !seen {
			value := emphasis[f.kind()] * m.p.Unseen
			energy += value * value
			continue
		}
		energy += r.energy
		weights := m.p.Weights[r.start:r.end]
		for i, class := range m.p.Classes[r.start:r.end] {
			scores[class] += weights[i]
		}
	}
	return energy
}

// Classify returns the intent of message.
func (m *Model) Classify(message text.Message) Prediction {
	var buffer [32]float32
	scores := slices.Grow(buffer[:0], len(m.p.Intents)+1)[:len(m.p.Intents)+1]
	m.score(scores, message)
	m.p.Calibration.apply(scores)

	prediction := Prediction{Intent: OutOfScope, Confidence: min(float64(scores[len(m.p.Intents)]), maxConfidence)}
	prediction.Ranking = make([]Score, min(rankingSize, len(m.p.Intents)))
	for rank := range prediction.Ranking {
		best := slices.Index(scores, slices.Max(scores[:len(m.p.Intents)]))
		prediction.Ranking[rank] = Score{m.p.Intents[best], min(float64(scores[best]), maxConfidence)}
		scores[best] = -1
	}
	if len(prediction.Ranking) > 0 && prediction.Ranking[0].Confidence > floor && prediction.Ranking[0].Confidence > float64(abstain)*prediction.Confidence {
		prediction.Intent, prediction.Confidence = prediction.Ranking[0].Intent, prediction.Ranking[0].Confidence
	}
	return prediction
}

func (m *Model) score(scores []float32, message text.Message) {
	var (
		wordBuffer    [32]string
		keyBuffer     [32]lexicon.ID
		featureBuffer [192]feature
	)
	energy := smooth
	keys, features := keyBuffer[:0], featureBuffer[:0]
	for _, word := range appendWords(wordBuffer[:0], message) {
		known, isKnown := m.words[word]
		if !isKnown {
			known.key = m.p.Options.keyOf(word)
		}
		switch {
		case slices.Contains(keys, known.key):
		case isKnown:
			energy += known.energy
			for class, score := range known.scores {
				scores[class] += score
			}
		default:
			energy += m.accumulate(scores, m.p.Options.appendWordFeatures(features, word, known.key))
		}
		keys = append(keys, known.key)
	}
	energy += m.accumulate(scores, m.p.Options.appendPhraseFeatures(features, keys, appendWords(nil, message)))
	length := sqrt(energy)
	for class := range scores {
		scores[class] /= length
	}
	m.accumulate(scores, []feature{0})
}
