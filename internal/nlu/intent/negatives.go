package intent

import "slices"

// A shipped negative resembles an intent when its cosine with the intent's
// centroid is above minResemblance, and above this share of its examples' own.
// A tight intent thus keeps the negatives that merely share its small words.
const (
	minResemblance   = 0.17
	resemblanceShare = 0.35
)

// dropNearNegatives removes the shipped negatives, the samples from own on, that
// resemble an intent: the weather is in scope for an agent that was taught it.
func (d *dataset) dropNearNegatives(own int) {
	negatives := d.samples[own:]
	sum := make([]float32, len(d.features))
	for class := range d.intents {
		clear(sum)
		var members, squares float32
		for _, s := range d.samples[:own] {
			if s.class == class {
				s.vector[biasColumn+1:].addTo(sum, 1)
				members++
			}
		}
		for _, value := range sum {
			squares += value * value
		}
		length := sqrt(squares)
		limit := max(minResemblance, resemblanceShare*length/members)
		negatives = slices.DeleteFunc(negatives, func(s *sample) bool { return s.vector.dot(sum)/length > limit })
	}
	d.samples = d.samples[:own+len(negatives)]
}
