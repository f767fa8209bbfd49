package faq

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"

	"sahayak/internal/nlu/corpus"
	"sahayak/internal/nlu/lexicon"
	"sahayak/internal/nlu/sparse"
	"sahayak/internal/nlu/text"
)

const (
	epochs       = 4
	learningRate = 6
	headStart    = 2.5  // the first weight of a feature that one topic has to itself
	dropout      = 0.25 // the share of features hidden at each step
)

// TrainTopics learns the shipped topic bank. The same options give the same
// model. It fails only if ctx ends.
func TrainTopics(ctx context.Context, options Options) (*Topics, error) {
	return train(ctx, corpus.Topics(), options)
}

func train(ctx context.Context, bank []corpus.Topic, options Options) (*Topics, error) {
	unrelated := corpus.Topic{Name: "unrelated"}
	for _, phrase := range corpus.OutOfScope() {
		unrelated.Phrases = append(unrelated.Phrases, phrase.Text)
	}
	d := dataset{options: options, places: map[feature]int32{}, uses: map[string]int{}}
	for _, topic := range append([]corpus.Topic{unrelatedTopic: unrelated}, bank...) {
		d.add(topic)
	}
	rows := d.firstRows()
	random := rand.New(rand.NewPCG(1, 1))
	for epoch := range epochs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		random.Shuffle(len(d.samples), func(i, j int) { d.samples[i], d.samples[j] = d.samples[j], d.samples[i] })
		d.descend(rows, learningRate*float32(epochs-epoch)/epochs, random)
	}
	common := slices.DeleteFunc(slices.Sorted(maps.Keys(d.uses)), func(written string) bool { return d.uses[written] < 2 })
	return newTopics(parameters{Options: options, Names: d.names, Words: common, Weights: sparse.NewMatrix(d.features, rows)}), nil
}

// dataset is the topic bank as features.
type dataset struct {
	options  Options
	names    []string
	samples  []sample
	features []feature
	counts   [][]cell          // how often each feature occurs in each topic
	places   map[feature]int32 // in features, in counts and in the model's rows
	uses     map[string]int    // of each word
}

// sample is one phrasing: its topic and the places of its features.
type sample struct {
	topic  uint16
	places []int32
}

func (d *dataset) add(topic corpus.Topic) {
	id := uint16(len(d.names))
	d.names = append(d.names, topic.Name)
	var features []feature
	for _, phrase := range topic.Phrases {
		features = d.appendFeatures(features[:0], phrase)
		places := make([]int32, len(features))
		for i, f := range features {
			places[i] = d.count(f, id)
		}
		d.samples = append(d.samples, sample{id, places})
	}
}

// appendFeatures appends the features that [reading.read] finds in phrase.
func (d *dataset) appendFeatures(dst []feature, phrase string) []feature {
	var keys []lexicon.ID
	for _, written := range appendWords(nil, text.Analyze(phrase)) {
		d.uses[written]++
		key, f, withGrams := d.options.spell(written, dst)
		if !slices.Contains(keys, key) {
			dst = f.appendTo(withGrams)
		}
		keys = append(keys, key)
	}
	return appendPhraseFeatures(dst, keys, d.options.appendConcepts(nil, keys))
}

// count notes an occurrence of f in the newest topic and returns its place.
func (d *dataset) count(f feature, topic uint16) int32 {
	place, seen := d.places[f]
	if !seen {
		place = int32(len(d.features))
		d.places[f] = place
		d.features, d.counts = append(d.features, f), append(d.counts, nil)
	}
	counts := d.counts[place]
	if !seen || counts[len(counts)-1].Class != topic {
		counts = append(counts, cell{Class: topic})
	}
	counts[len(counts)-1].Weight++
	d.counts[place] = counts
	return place
}

// firstRows gives each feature a weight for the topics that have it and no others,
// which keeps the model small and quick to train. A weight starts from the share
// of the feature's occurrences that fall in its topic. It uses up the counts.
func (d *dataset) firstRows() []sparse.Row {
	rows := make([]sparse.Row, len(d.features))
	for place, cells := range d.counts {
		total := float32(1)
		for _, c := range cells {
			total += c.Weight
		}
		for i, c := range cells {
			cells[i].Weight = headStart * sqrt(c.Weight/total)
		}
		rows[place] = sparse.Row{Value: emphasis[d.features[place].kind()] * sqrt(rarity(len(cells), len(d.names))), Cells: cells}
	}
	return rows
}

// descend makes one pass of stochastic gradient descent on the softmax loss.
func (d *dataset) descend(rows []sparse.Row, rate float32, random *rand.Rand) {
	scores := make([]float32, len(d.names))
	var shown []sparse.Row
	for _, s := range d.samples {
		clear(scores)
		shown = shown[:0]
		energy := float32(minEnergy)
		for _, place := range s.places {
			if random.Float32() >= dropout {
				shown = append(shown, rows[place])
				energy += rows[place].AddTo(scores)
			}
		}
		scale := 1 / sqrt(energy)
		softmax(scores, scores, scale)
		scores[s.topic]--
		for _, r := range shown {
			step, cells := rate*scale*r.Value, r.Cells
			for i, c := range cells {
				cells[i].Weight -= step * scores[c.Class]
			}
		}
	}
}
