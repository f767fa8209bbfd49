package intent

import (
	"cmp"
	"math"
	"slices"

	"sahayak/internal/nlu/corpus"
	"sahayak/internal/nlu/lexicon"
	"sahayak/internal/nlu/text"
)

// dataset is the examples and the shipped negatives as vectors. A class is an
// index into intents; the class after the last is out of scope.
type dataset struct {
	options  Options
	intents  []string
	samples  []*sample
	words    map[string]identity
	columns  map[feature]int32
	features []feature // by column
	counts   []int32   // of the samples that have each column
	values   []float32 // what one occurrence adds to each column
	unseen   float32   // the rarity of a feature that no sample has
}

type sample struct {
	vector  vector
	squares float32 // the vector's squared length
	class   int
	refusal bool // an example of out of scope, as opposed to a shipped negative
}

func newDataset(examples []Example, options Options) *dataset {
	d := &dataset{
		options: options, words: map[string]identity{}, columns: map[feature]int32{},
		features: []feature{biasColumn: 0}, counts: []int32{biasColumn: 0},
	}
	examples = slices.DeleteFunc(canonical(examples), func(example Example) bool {
		return len(appendWords(nil, text.Analyze(example.Text))) == 0
	})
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
		d.add(example.Text, &sample{class: class, refusal: !found})
	}
	own := len(d.samples)
	if !options.NoNegatives {
		for _, phrase := range corpus.OutOfScope() {
			d.add(phrase.Text, &sample{class: len(d.intents)})
		}
	}
	d.weigh()
	d.dropNearNegatives(own)
	return d
}

// canonical returns the examples in one order, without repeats.
func canonical(examples []Example) []Example {
	return slices.Compact(slices.SortedFunc(slices.Values(examples), func(a, b Example) int {
		return cmp.Or(cmp.Compare(a.Intent, b.Intent), cmp.Compare(a.Text, b.Text))
	}))
}

// add appends s, with a vector that counts the features of message.
func (d *dataset) add(message string, s *sample) {
	features := make([]feature, 0, 512)
	keys, forms := make([]lexicon.ID, 0, usualWords), make([]lexicon.ID, 0, usualWords)
	for _, word := range appendWords(make([]string, 0, usualWords), text.Analyze(message)) {
		id := d.options.identify(word)
		d.words[word] = id
		if !slices.Contains(keys, id.key) {
			features = d.options.appendWordFeatures(features, word, id.key)
		}
		keys, forms = append(keys, id.key), append(forms, id.form)
	}
	features = d.options.appendPhraseFeatures(features, keys, forms)
	slices.Sort(features)

	v := append(make(vector, 0, len(features)+1), cell{biasColumn, biasValue})
	for i, f := range features {
		if i == 0 || f != features[i-1] {
			column := d.columnOf(f)
			d.counts[column]++
			v = append(v, cell{column: column})
		}
		v[len(v)-1].value++
	}
	s.vector = v
	d.samples = append(d.samples, s)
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

// weigh turns counts into TF-IDF vectors of about unit length. The length is
// summed over occurrences, so that a word's part in it can be worked out alone.
func (d *dataset) weigh() {
	rarity := func(count int32) float32 {
		return float32(1 + math.Log(float64(1+len(d.samples))/float64(1+count)))
	}
	// Text that the examples do not explain is a sign of another subject.
	const strangeness = 1.15
	d.unseen = strangeness * rarity(0)
	d.values = make([]float32, len(d.features))
	for column, f := range d.features {
		d.values[column] = f.emphasis() * rarity(d.counts[column])
	}
	d.values[biasColumn] = biasValue

	for _, s := range d.samples {
		cells := s.vector[biasColumn+1:]
		var energy float32
		for _, c := range cells {
			energy += c.value * d.values[c.column] * d.values[c.column]
		}
		length := sqrt(energy)
		s.squares = biasValue * biasValue
		for i, c := range cells {
			cells[i].value *= d.values[c.column] / length
			s.squares += cells[i].value * cells[i].value
		}
	}
}
