package faq

import "sahayak/internal/nlu/lexicon"

const (
	// unrelatedTopic is the topic of messages that are no store matter.
	unrelatedTopic = 0
	// minEnergy keeps a text of a few common words from looking decisive.
	minEnergy = 1
)

// Topics tells what a text is about, among the questions that many stores are
// asked. It never changes, is safe for concurrent use and serves every [Index].
type Topics struct {
	p     parameters
	rows  map[feature]*row
	words map[string]*word
}

// parameters is all that a topic model stores.
type parameters struct {
	Options Options
	Names   []string
	Words   []string
	Rows    []row
}

// row holds the weights of a feature for the topics that have it.
type row struct {
	Feature feature
	Value   float32 // what the feature adds to a text's vector
	Topics  []uint16
	Weights []float32
}

// addTo adds the row to scores and returns its energy: what it adds to the
// squared length of a text's vector.
func (r *row) addTo(scores []float32) (energy float32) {
	weights := r.Weights[:len(r.Topics)]
	for i, topic := range r.Topics {
		scores[topic] += r.Value * weights[i]
	}
	return r.Value * r.Value
}

// word is all that the model makes of one word, wherever it stands.
type word struct {
	key    lexicon.ID
	forms  forms
	rarity float32 // among topics: "kya" is near 0, "warranty" near 1
	energy float32
	scores []float32 // by topic
}

func newTopics(p parameters) *Topics {
	t := &Topics{p: p, rows: make(map[feature]*row, len(p.Rows)), words: make(map[string]*word, len(p.Words))}
	for i := range p.Rows {
		t.rows[p.Rows[i].Feature] = &p.Rows[i]
	}
	for _, written := range p.Words {
		t.words[written] = new(t.study(written, make([]float32, len(p.Names))))
	}
	return t
}

// study works a word out from its features, adding their weights to scores.
func (t *Topics) study(written string, scores []float32) word {
	var buffer [64]feature
	key, f, grams := t.p.Options.spell(written, buffer[:0])
	return word{key: key, forms: f, rarity: t.rarityOf(f[sound]), energy: t.accumulate(scores, f.appendTo(grams)), scores: scores}
}

func (t *Topics) rarityOf(f feature) float32 {
	if r := t.rows[f]; r != nil {
		return r.Value / emphasis[f.kind()]
	}
	return 1
}

// accumulate adds the weights of features to scores and returns their energy.
// Features never met in training have energy too, so unfamiliar text scores low.
func (t *Topics) accumulate(scores []float32, features []feature) (energy float32) {
	for _, f := range features {
		if r := t.rows[f]; r != nil {
			energy += r.addTo(scores)
		} else {
			energy += emphasis[f.kind()] * emphasis[f.kind()] * unseen
		}
	}
	return energy
}

var unseen float32 = 0.5
