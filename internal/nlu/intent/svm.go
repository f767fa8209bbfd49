package intent

import "math/rand/v2"

const (
	cost = 2 // of a sample inside the margin
	// evenOdds is the ratio of all samples to a class's own at which both have the same cost.
	evenOdds = 16
	// The n examples of a class must score 1 + smallClassMargin/√n. Few examples
	// cover few wordings, so a partial match has to count for more.
	smallClassMargin = 5
	// refusalWeight raises the cost of an agent's own out-of-scope examples, which
	// are written to lie close to an intent.
	refusalWeight = 4

	passes = 8
	// settled is how far beyond the margin a sample must lie to be left out of later passes.
	settled = 0.3
)

// learner fits one class at a time, reusing its memory.
type learner struct {
	weights []float32 // by column
	active  []dual
}

type dual struct {
	*sample
	alpha float32
}

// side is what the machine demands of the members of a class, or of the rest.
type side struct{ sign, margin, softness float32 }

// fit sets the weights so that samples of class score high and all others low. It
// solves a support vector machine with squared hinge loss by dual coordinate
// descent (Hsieh et al. 2008).
func (l *learner) fit(samples []*sample, class int) {
	clear(l.weights)
	l.active = l.active[:0]
	var members float32
	for _, s := range samples {
		l.active = append(l.active, dual{sample: s})
		if s.class == class {
			members++
		}
	}
	memberCost := cost * sqrt(float32(len(samples))/members/evenOdds)
	inside := side{sign: 1, margin: 1 + smallClassMargin/sqrt(members), softness: 0.5 / memberCost}
	outside := side{sign: -1, margin: 1, softness: 0.5 / cost}

	random := rand.New(rand.NewPCG(1, 1)) // fixed, so that training is repeatable
	for pass := range passes {
		random.Shuffle(len(l.active), func(i, j int) { l.active[i], l.active[j] = l.active[j], l.active[i] })
		kept := l.active[:0]
		for _, d := range l.active {
			demand := outside
			if d.class == class {
				demand = inside
			}
			if d.refusal {
				demand.softness /= refusalWeight
			}
			if isSettled := l.step(&d, demand); pass == 0 || !isSettled {
				kept = append(kept, d)
			}
		}
		l.active = kept
	}
}

// step moves the weights as far as is best for one sample.
func (l *learner) step(d *dual, demand side) (isSettled bool) {
	gradient := demand.sign*d.vector.dot(l.weights) - demand.margin + demand.softness*d.alpha
	alpha := max(0, d.alpha-gradient/(d.squares+demand.softness))
	if alpha == d.alpha {
		return gradient > settled
	}
	d.vector.addTo(l.weights, demand.sign*(alpha-d.alpha))
	d.alpha = alpha
	return false
}
