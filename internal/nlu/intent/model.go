package intent

import (
	"slices"

	"sahayak/internal/nlu/lexicon"
	"sahayak/internal/nlu/text"
)

const (
	rankingSize   = 3
	maxConfidence = 0.999
	// minOdds is how many times likelier than out of scope an intent must be. It
	// is above 1 because real strays lie nearer to an agent's subject than the
	// shipped ones, on which that chance is measured.
	minOdds = 2

	// Buffers of this size stay on the stack; a longer message outgrows them.
	usualWords = 32
)

// Model is a trained classifier. It never changes and is safe for concurrent use.
type Model struct {
	p     parameters
	bias  row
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
	identity
	energy float32
	scores []float32
}

func newModel(p parameters) *Model {
	m := &Model{p: p, rows: make(map[feature]row, len(p.Features)), words: make(map[string]knownWord, len(p.Words))}
	for column, f := range p.Features {
		r := row{p.Starts[column], p.Starts[column+1], p.Values[column] * p.Values[column]}
		if column == biasColumn {
			m.bias = r
		} else {
			m.rows[f] = r
		}
	}
	var features []feature
	for _, word := range p.Words {
		known := knownWord{identity: p.Options.identify(word), scores: make([]float32, len(p.Intents)+1)}
		features = p.Options.appendWordFeatures(features[:0], word, known.key)
		known.energy = m.addFeatures(known.scores, features)
		m.words[word] = known
	}
	return m
}

// Classify returns the intent of message.
func (m *Model) Classify(message text.Message) Prediction {
	intents := m.p.Intents
	chances := append(make([]float32, 0, 32), make([]float32, len(intents)+1)...)
	if words := appendWords(make([]string, 0, usualWords), message); len(words) > 0 {
		m.score(chances, words)
		m.p.Calibration.apply(chances)
	} else {
		chances[len(intents)] = 1
	}

	verdict := Score{OutOfScope, min(float64(chances[len(intents)]), maxConfidence)}
	ranking := make([]Score, min(rankingSize, len(intents)))
	for rank := range ranking {
		best := slices.Index(chances, slices.Max(chances[:len(intents)]))
		ranking[rank] = Score{intents[best], min(float64(chances[best]), maxConfidence)}
		chances[best] = -1
	}
	if len(ranking) > 0 && ranking[0].Confidence > minOdds*verdict.Confidence {
		verdict = ranking[0]
	}
	return Prediction{Intent: verdict.Intent, Confidence: verdict.Confidence, Ranking: ranking}
}

// score fills scores, which are zero, with each class's score for words.
func (m *Model) score(scores []float32, words []string) {
	var energy float32
	features := make([]feature, 0, 6*usualWords)
	keys, forms := make([]lexicon.ID, 0, usualWords), make([]lexicon.ID, 0, usualWords)
	for _, word := range words {
		known, isKnown := m.words[word]
		if !isKnown {
			known.identity = m.p.Options.identify(word)
		}
		switch {
		case slices.Contains(keys, known.key): // a word counts once
		case isKnown:
			energy += known.energy
			for class, score := range known.scores {
				scores[class] += score
			}
		default:
			energy += m.addFeatures(scores, m.p.Options.appendWordFeatures(features, word, known.key))
		}
		keys, forms = append(keys, known.key), append(forms, known.form)
	}
	energy += m.addFeatures(scores, m.p.Options.appendPhraseFeatures(features, keys, forms))
	length := sqrt(energy)
	for class := range scores {
		scores[class] /= length
	}
	m.addRow(scores, m.bias)
}

// addFeatures adds the weights of features to scores and returns their energy.
func (m *Model) addFeatures(scores []float32, features []feature) (energy float32) {
	for _, f := range features {
		if r, seen := m.rows[f]; seen {
			energy += r.energy
			m.addRow(scores, r)
		} else {
			value := f.emphasis() * m.p.Unseen
			energy += value * value
		}
	}
	return energy
}

func (m *Model) addRow(scores []float32, r row) {
	weights := m.p.Weights[r.start:r.end]
	for i, class := range m.p.Classes[r.start:r.end] {
		scores[class] += weights[i]
	}
}
