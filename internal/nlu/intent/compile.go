package intent

import (
	"maps"
	"slices"
)

// compile lays the weights of each class out by feature, as Classify reads them.
func (d *dataset) compile(weights []vector) parameters {
	p := parameters{
		Options: d.options, Intents: d.intents, Words: slices.Sorted(maps.Keys(d.words)),
		Features: d.features, Values: make([]float32, len(d.features)), Starts: make([]uint32, len(d.features)+1),
		Unseen: d.rarity(0) * unseenScale,
	}
	for _, v := range weights {
		for _, c := range v {
			p.Starts[c.column+1]++
		}
	}
	for column := range d.features {
		p.Starts[column+1] += p.Starts[column]
		p.Values[column] = d.valueOf(int32(column))
	}
	p.Values[biasColumn] = biasValue
	next := slices.Clone(p.Starts)
	total := p.Starts[len(d.features)]
	p.Classes, p.Weights = make([]uint16, total), make([]float32, total)
	for class, v := range weights {
		for _, c := range v {
			p.Classes[next[c.column]] = uint16(class)
			p.Weights[next[c.column]] = c.value * p.Values[c.column]
			next[c.column]++
		}
	}
	return p
}
