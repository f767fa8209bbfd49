package intent

import (
	"math"
	"slices"
)

// calibration turns scores into probabilities with a softmax. Its numbers are the
// slope of an intent's score, and the offset and slope of the out-of-scope score.
type calibration [3]float64

// usual is the calibration of a model with too few examples to measure its own.
var usual = calibration{5, -1.5, 2}

const (
	// usualWeight is how firmly a fit is drawn to the usual calibration.
	usualWeight = 5
	// outOfScopeShare is the share of messages that are expected to fit no intent.
	outOfScopeShare = 0.15
)

// terms returns what the numbers of a calibration are multiplied by to give the
// logit of class. The last score is that of out of scope.
func terms(scores []float32, class int) [3]float64 {
	if class == len(scores)-1 {
		return [3]float64{0, 1, float64(scores[class])}
	}
	return [3]float64{float64(scores[class]), 0, 0}
}

// apply replaces scores by probabilities.
func (c calibration) apply(scores []float32) {
	for class := range scores {
		scores[class] = float32(dot(c, terms(scores, class)))
	}
	top := slices.Max(scores)
	var sum float32
	for class, logit := range scores {
		scores[class] = float32(math.Exp(float64(logit - top)))
		sum += scores[class]
	}
	for class := range scores {
		scores[class] /= sum
	}
}

// calibrate finds by Newton's method the calibration under which the samples'
// classes are likeliest, given the scores that they got while held out.
func calibrate(samples []*sample, heldOut [][]float32, classes int) calibration {
	weights := classWeights(samples, classes)
	chances := make([]float32, classes)
	c := usual
	for range 25 {
		var loss quadratic
		for j := range c {
			loss.gradient[j], loss.hessian[j][j] = usualWeight*(c[j]-usual[j]), usualWeight
		}
		for i, s := range samples {
			copy(chances, heldOut[i])
			c.apply(chances)
			loss.add(heldOut[i], chances, s.class, weights[s.class])
		}
		step := loss.newtonStep()
		length := math.Sqrt(dot(step, step))
		for j := range c {
			c[j] -= step[j] / max(1, length) // a long step can overshoot
		}
		if length < 0.01 {
			break
		}
	}
	return c
}

// classWeights returns what a sample of each class counts for in calibration.
func classWeights(samples []*sample, classes int) []float64 {
	sizes := make([]float64, classes)
	for _, s := range samples {
		sizes[s.class]++
	}
	weights, inScope := make([]float64, classes), 0.0
	for class, size := range sizes[:classes-1] {
		if size > 1 { // a lone example, held out, leaves nothing to learn from
			weights[class] = 1
			inScope += size
		}
	}
	weights[classes-1] = outOfScopeShare / (1 - outOfScopeShare) * inScope / max(1, sizes[classes-1])
	return weights
}

// quadratic approximates the log loss near one calibration.
type quadratic struct {
	gradient [3]float64
	hessian  [3][3]float64
}

func (q *quadratic) add(scores, chances []float32, truth int, weight float64) {
	var mean [3]float64
	for class, chance := range chances {
		x := terms(scores, class)
		for j := range x {
			mean[j] += float64(chance) * x[j]
		}
		q.addCurvature(x, weight*float64(chance))
	}
	q.addCurvature(mean, -weight)
	for j, actual := range terms(scores, truth) {
		q.gradient[j] += weight * (mean[j] - actual)
	}
}

func (q *quadratic) addCurvature(x [3]float64, weight float64) {
	for j := range x {
		for k := range x {
			q.hessian[j][k] += weight * x[j] * x[k]
		}
	}
}

// newtonStep solves hessian·step = gradient by Gauss-Seidel iteration.
func (q *quadratic) newtonStep() (step [3]float64) {
	for range 200 {
		for j := range step {
			step[j] += (q.gradient[j] - dot(q.hessian[j], step)) / q.hessian[j][j]
		}
	}
	return step
}

func dot(a, b [3]float64) float64 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }
