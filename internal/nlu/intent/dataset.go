package intent

import (
	"cmp"
	"math"
	"slices"

	"sahayak/internal/nlu/corpus"
	"sahayak/internal/nlu/lexicon"
	"sahayak/internal/nlu/text"
)

var (
	folds               = 4
	nearness    float32 = 0.2
	idfPow              = 1.0
	unseenScale float32 = 1
	smooth      float32 = 0
)

// dataset is the examples and shipped negatives as vectors. A class is an index
// into intents; the class after the last is out of scope.
type dataset struct {
	options  Options
	intents  []string
	samples  []*sample
	columns  map[feature]int32
	features []feature // by column
	counts   []int32   // of the samples that have each column
	words    map[string]lexicon.ID
	total    int
}

func newDataset(examples []Example, options Options) *dataset {
	d := &dataset{
		options: options, columns: map[feature]int32{}, words: map[string]lexicon.ID{},
		features: []feature{biasColumn: 0}, counts: []int32{biasColumn: 0},
	}
	examples = canonical(examples)
	for _, example := range examples {
		if example.Intent != OutOfScope {
			d.intents = append(d.intents, example.Intent)
		}
	}
	d.intents = slices.Compact(d.intents)
	for _, example := range examples {
		class, found := slices.BinarySearch(d.intents, example.Intent)
		if !found {
			class = len(d.intents)
		}
		d.add(example.Text, class)
	}
	own := len(d.samples)
	if !options.NoNegatives {
		for _, phrase := range corpus.OutOfScope() {
			d.add(phrase.Text, len(d.intents))
		}
	}
	d.total = len(d.samples)
	for _, s := range d.samples {
		d.weigh(s)
	}
	d.dropNearNegatives(own)
	return d
}

// canonical returns the examples in one order, without repeats.
func canonical(examples []Example) []Example {
	return slices.Compact(slices.SortedFunc(slices.Values(examples), func(a, b Example) int {
		return cmp.Or(cmp.Compare(a.Intent, b.Intent), cmp.Compare(a.Text, b.Text))
	}))
}

// add appends a sample whose vector counts the features of message.
func (d *dataset) add(message string, class int) {
	words := appendWords(nil, text.Analyze(message))
	if len(words) == 0 {
		return
	}
	var buffer [512]feature
	features := buffer[:0]
	keys := make([]lexicon.ID, len(words))
	for i, word := range words {
		keys[i] = d.options.keyOf(word)
		d.words[word] = keys[i]
		if !slices.Contains(keys[:i], keys[i]) {
			features = d.options.appendWordFeatures(features, word, keys[i])
		}
	}
	features = d.options.appendPhraseFeatures(features, keys, words)
	slices.Sort(features)

	v := append(make(vector, 0, len(features)+1), cell{biasColumn, biasValue})
	for i, f := range features {
		if emphasis[f.kind()] == 0 {
			continue
		}
		if i == 0 || f != features[i-1] {
			column := d.columnOf(f)
			d.counts[column]++
			v = append(v, cell{column: column})
		}
		v[len(v)-1].value++
	}
	d.samples = append(d.samples, &sample{vector: v, class: class, fold: len(d.samples) % folds, words: len(words)})
}

func (d *dataset) columnOf(f feature) int32 {
	column, known := d.columns[f]
	if !known {
		column = int32(len(d.features))
		d.columns[f] = column
		d.features = append(d.features, f)
		d.counts = append(d.counts, 0)
	}
	return column
}

// rarity is the inverse document frequency of a feature that count samples have.
func (d *dataset) rarity(count int32) float32 {
	return float32(math.Pow(1+math.Log(float64(1+d.total)/float64(1+count)), idfPow))
}

// valueOf is what one occurrence of a column's feature adds to a vector.
func (d *dataset) valueOf(column int32) float32 {
	return emphasis[d.features[column].kind()] * d.rarity(d.counts[column])
}

// weigh turns the counts of s into TF-IDF values of about unit length. The
// length is summed over occurrences, so that each word's part in it is fixed.
func (d *dataset) weigh(s *sample) {
	cells := s.vector[1:]
	energy := smooth
	for i, c := range cells {
		value := d.valueOf(c.column)
		energy += c.value * value * value
		cells[i].value *= value
	}
	s.squares = biasValue * biasValue
	length := sqrt(energy)
	for i := range cells {
		cells[i].value /= length
		s.squares += cells[i].value * cells[i].value
	}
}

// dropNearNegatives removes the shipped negatives, the samples from own on, that
// resemble an intent: small talk is in scope for an agent that was taught it.
func (d *dataset) dropNearNegatives(own int) {
	centroid, scratch := make([]float32, len(d.features)), make([]float32, len(d.features))
	negatives := d.samples[own:]
	for class := range d.intents {
		clear(centroid)
		addCentroid(centroid, scratch, d.samples[:own], class)
		negatives = slices.DeleteFunc(negatives, func(s *sample) bool { return s.vector.dot(centroid) > nearness*centroidShare })
	}
	d.samples = d.samples[:own+len(negatives)]
}
