package intent

import "math"

// calibration turns scores into probabilities with a softmax.
type calibration [3]float64

var (
	prior               = calibration{5, -1, 2}
	priorWeight         = 5.0
	oosShare            = 0.15
	abstain     float32 = 1
)

// apply replaces scores, of which the last is out of scope, by probabilities.
func (c calibration) apply(scores []float32) {
	last := len(scores) - 1
	top := float32(math.Inf(-1))
	for class, score := range scores {
		if class == last {
			scores[class] = float32(c[1]) + float32(c[2])*score
		} else {
			scores[class] = float32(c[0]) * score
		}
		top = max(top, scores[class])
	}
	var sum float32
	for class, logit := range scores {
		scores[class] = float32(math.Exp(float64(logit - top)))
		sum += scores[class]
	}
	for class := range scores {
		scores[class] /= sum
	}
}

func calibrate(samples []*sample, heldOut []float32, classes int) calibration {
	last := classes - 1
	sizes := make([]int, classes)
	for _, s := range samples {
		sizes[s.class]++
	}
	negativeWeight := oosShare / (1 - oosShare) * float64(len(samples)-sizes[last]) / float64(max(1, sizes[last]))
	c := prior
	p := make([]float32, classes)
	for range 25 {
		var g calibration
		var h [3][3]float64
		for j := range c {
			g[j], h[j][j] = priorWeight*(c[j]-prior[j]), priorWeight
		}
		for i, s := range samples {
			weight := 1.0
			if s.class == last {
				weight = negativeWeight
			} else if sizes[s.class] < 2 {
				continue
			}
			scores := heldOut[i*classes:][:classes]
			copy(p, scores)
			c.apply(p)
			var mean calibration
			var squares float64
			for k, score := range scores[:last] {
				mean[0] += float64(p[k] * score)
				squares += float64(p[k] * score * score)
			}
			out := calibration{0, 1, float64(scores[last])}
			mean[1], mean[2] = float64(p[last]), float64(p[last])*out[2]
			truth := calibration{float64(scores[s.class])}
			if s.class == last {
				truth = out
			}
			h[0][0] += weight * squares
			for j := range c {
				g[j] += weight * (mean[j] - truth[j])
				for k := range c {
					h[j][k] += weight * (float64(p[last])*out[j]*out[k] - mean[j]*mean[k])
				}
			}
		}
		var step calibration
		for range 200 {
			for j := range c {
				r := g[j]
				for k := range c {
					r -= h[j][k] * step[k]
				}
				step[j] += r / h[j][j]
			}
		}
		size := max(math.Abs(step[0]), math.Abs(step[1]), math.Abs(step[2]))
		for j := range c {
			c[j] -= step[j] / max(1, size)
		}
		if size < 0.01 {
			break
		}
	}
	return c
}
