package intent

import (
	"slices"

	"sahayak/internal/nlu/lexicon"
	"sahayak/internal/nlu/sparse"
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
	words sparse.Map[knownWord]
	// wordScores has a score for each class, for one known word after another.
	wordScores []float32
}

// knownWord is the sum of the features of a word met in training.
type knownWord struct {
	identity
	energy float32
	start  uint32 // in wordScores
}

func newModel(p parameters) *Model {
	classes := len(p.Intents) + 1
	m := &Model{p: p, wordScores: make([]float32, len(p.Words)*classes)}
	var features []feature
	for i, word := range p.Words {
		known := knownWord{identity: p.Options.identify(word), start: uint32(i * classes)}
		features = p.Options.appendWordFeatures(features[:0], word, known.key)
		known.energy = m.addFeatures(m.wordScores[known.start:], features)
		m.words.Set(text.Hash(word), known)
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
		known, isKnown := m.words.Get(text.Hash(word))
		if !isKnown {
			known.identity = m.p.Options.identify(word)
		}
		switch {
		case slices.Contains(keys, known.key): // a word counts once
		case isKnown:
			energy += known.energy
			for class, score := range m.wordScores[known.start:][:len(scores)] {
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
	m.p.Bias.AddTo(scores)
}

// addFeatures adds the weights of features to scores and returns their energy.
func (m *Model) addFeatures(scores []float32, features []feature) (energy float32) {
	return m.p.Weights.Accumulate(scores, features, func(f feature) float32 {
		value := f.emphasis() * m.p.Unseen
		return value * value
	})
}
