package intent

import (
	"math"
	"math/rand/v2"
)

var (
	cost          float32 = 2
	passes                = 8
	centroidShare float32 = 0.5
	biasValue     float32 = 0.3
	balance               = 0.5
	negCost       float32 = 1
	shrink        float32 = 0.3
	nbPow                 = 0.0
)

// biasColumn is the column of a constant that every vector holds.
const biasColumn = 0

// cell is one non-zero value of a sparse vector.
type cell struct {
	column int32
	value  float32
}

type vector []cell

func (v vector) dot(dense []float32) (sum float32) {
	for _, c := range v {
		sum += c.value * dense[c.column]
	}
	return sum
}

func (v vector) addTo(dense []float32, scale float32) {
	for _, c := range v {
		dense[c.column] += scale * c.value
	}
}

// sample is an example ready for training.
type sample struct {
	vector     vector
	squares    float32 // the vector's squared length
	unfamiliar float32
	class      int
	fold       int
	words      int
}

// separate fills weights with a linear function that is high for the samples of
// class and low for the others: a support vector machine with squared hinge
// loss, solved by dual coordinate descent (Hsieh et al. 2008).
func separate(weights []float32, samples []*sample, class int) {
	clear(weights)
	type dual struct {
		*sample
		alpha float32
	}
	active := make([]dual, len(samples))
	members := 0
	for i, s := range samples {
		active[i].sample = s
		if s.class == class {
			members++
		}
	}
	memberCost := cost * float32(math.Pow(float64(len(samples))/float64(max(1, members))/16, balance))
	random := rand.New(rand.NewPCG(1, 1))
	for pass := range passes {
		random.Shuffle(len(active), func(i, j int) { active[i], active[j] = active[j], active[i] })
		kept := active[:0]
		for _, d := range active {
			sign, softness := float32(-1), 0.5/cost
			if d.class == class {
				sign, softness = 1, 0.5/memberCost
			}
			gradient := sign*d.vector.dot(weights) - 1 + softness*d.alpha
			if alpha := max(0, d.alpha-gradient/(d.squares+softness)); alpha != d.alpha {
				d.vector.addTo(weights, sign*(alpha-d.alpha))
				d.alpha = alpha
			} else if pass > 0 && alpha == 0 && gradient > shrink {
				continue // so far beyond the margin that it will not matter again
			}
			kept = append(kept, d)
		}
		active = kept
	}
}

// addCentroid moves weights towards the mean of the class, which rewards words
// that the machine had no need for. scratch is as long as weights.
func addCentroid(weights, scratch []float32, samples []*sample, class int) {
	clear(scratch)
	for _, s := range samples {
		if s.class == class {
			s.vector.addTo(scratch, 1)
		}
	}
	scratch[biasColumn] = 0
	var squares float32
	for _, value := range scratch {
		squares += value * value
	}
	if squares == 0 {
		return
	}
	scale := centroidShare / sqrt(squares)
	for column, value := range scratch {
		weights[column] += scale * value
	}
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
