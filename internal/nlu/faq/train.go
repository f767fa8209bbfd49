package faq

import (
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"sahayak/internal/nlu/corpus"
	"sahayak/internal/nlu/lexicon"
	"sahayak/internal/nlu/text"
)

var (
	epochs               = 4
	learningRate float32 = 6
	headStart    float32 = 1
	dropout      float32 = 0.2
	trainTemp    float32 = 1
	idfPow       float32 = 1
)

// emphasis scales the rarity of each kind of feature.
var emphasis = [kinds]float32{spelling: 1, sound: 1.5, skeleton: 1, opening: 1, concept: 2.5, gram: 0.6, pair: 1, conceptPair: 1}

// TrainTopics learns the shipped topic bank. The same options give the same
// model. It fails only if ctx ends.
func TrainTopics(ctx context.Context, options Options) (*Topics, error) {
	return train(ctx, corpus.Topics(), options)
}

// sample is one phrasing: its topic and the rows of its features.
type sample struct {
	topic uint16
	rows  []int32
}

func train(ctx context.Context, bank []corpus.Topic, options Options) (*Topics, error) {
	unrelated := corpus.Topic{Name: "unrelated"}
	for _, phrase := range corpus.OutOfScope() {
		unrelated.Phrases = append(unrelated.Phrases, phrase.Text)
	}
	p, samples := layOut(append([]corpus.Topic{unrelatedTopic: unrelated}, bank...), options)
	random := rand.New(rand.NewPCG(1, 1))
	for epoch := range epochs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
		p.descend(samples, learningRate*float32(epochs-epoch)/float32(epochs), random)
	}
	return newTopics(p), nil
}

// layOut gives each feature a weight for the topics that have it, and no
// others, which keeps the model small and quick to train. A weight starts at
// the share of the feature's occurrences that fall in its topic.
func layOut(bank []corpus.Topic, options Options) (parameters, []sample) {
	p := parameters{Options: options}
	rowOf, words := map[feature]int32{}, map[string]bool{}
	var samples []sample
	var features []feature
	for topic, entry := range bank {
		p.Names = append(p.Names, entry.Name)
		for _, phrase := range entry.Phrases {
			written := appendWords(nil, text.Analyze(phrase).Tokens)
			features = options.appendFeatures(features[:0], written)
			s := sample{topic: uint16(topic), rows: make([]int32, len(features))}
			for i, f := range features {
				at, seen := rowOf[f]
				if !seen {
					at, rowOf[f] = int32(len(p.Rows)), int32(len(p.Rows))
					p.Rows = append(p.Rows, row{Feature: f})
				}
				p.Rows[at].count(s.topic)
				s.rows[i] = at
			}
			for _, word := range written {
				words[word] = true
			}
			samples = append(samples, s)
		}
	}
	p.Words = slices.Sorted(maps.Keys(words))
	for i := range p.Rows {
		r := &p.Rows[i]
		var total float32
		for _, count := range r.Weights {
			total += count
		}
		r.Value = emphasis[r.Feature.kind()] * rarity(len(r.Topics), len(bank))
		for j := range r.Weights {
			r.Weights[j] = headStart * sqrt(r.Weights[j]/(total+1))
		}
	}
	return p, samples
}

// count notes an occurrence in topic. Topics arrive in order.
func (r *row) count(topic uint16) {
	if last := len(r.Topics) - 1; last < 0 || r.Topics[last] != topic {
		r.Topics, r.Weights = append(r.Topics, topic), append(r.Weights, 0)
	}
	r.Weights[len(r.Weights)-1]++
}

// appendFeatures appends every feature of a text.
func (o Options) appendFeatures(dst []feature, words []string) []feature {
	keys := make([]lexicon.ID, len(words))
	for i, written := range words {
		key, f, withGrams := o.spell(written, dst)
		if !slices.Contains(keys[:i], key) {
			dst = f.appendTo(withGrams)
		}
		keys[i] = key
	}
	return appendPhraseFeatures(dst, keys, o.appendConcepts(nil, keys))
}

// descend makes one pass of stochastic gradient descent on the softmax loss.
// Each step hides some features, so that no phrasing is learnt by one alone.
func (p *parameters) descend(samples []sample, rate float32, random *rand.Rand) {
	scores := make([]float32, len(p.Names))
	var shown []*row
	for _, s := range samples {
		clear(scores)
		shown = shown[:0]
		energy := float32(minEnergy)
		for _, at := range s.rows {
			if random.Float32() >= dropout {
				shown = append(shown, &p.Rows[at])
				energy += p.Rows[at].addTo(scores)
			}
		}
		scale := 1 / sqrt(energy)
		softmax(scores, scale)
		scores[s.topic]--
		for _, r := range shown {
			step := rate * scale * r.Value
			for i, topic := range r.Topics {
				r.Weights[i] -= step * scores[topic]
			}
		}
	}
}

// softmax turns scores, multiplied by scale, into probabilities.
func softmax(scores []float32, scale float32) {
	top := slices.Max(scores)
	var sum float32
	for i, score := range scores {
		scores[i] = exp((score - top) * scale)
		sum += scores[i]
	}
	for i := range scores {
		scores[i] /= sum
	}
}

// rarity is 1 for what occurs in none of total places, and near 0 for what
// occurs in all.
func rarity(count, total int) float32 {
	return float32(math.Pow(math.Log(float64(total+2)/float64(count+1))/math.Log(float64(total+2)), float64(idfPow)))
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
func exp(x float32) float32  { return float32(math.Exp(float64(x))) }
func log(x float32) float32  { return float32(math.Log(float64(x))) }
