package faq

import "math"

// softmax turns scores, multiplied by scale, into probabilities, which may take their
// place. It returns the largest score.
func softmax(probabilities, scores []float32, scale float32) (top float32) {
	top, probabilities = largest(scores), probabilities[:len(scores)]
	var sum float32
	for i, score := range scores {
		probabilities[i] = decay((top - score) * scale)
		sum += probabilities[i]
	}
	multiply(probabilities, 1/sum)
	return top
}

// decay approximates exp(-x) for x ≥ 0 as (1 - x/256)^256, several times
// quicker than math.Exp and close wherever the result is large enough to matter.
func decay(x float32) float32 {
	if x > 20 {
		return 0
	}
	y := 1 - x/256
	y *= y
	y *= y
	y *= y
	y *= y
	y *= y
	y *= y
	y *= y
	return y * y
}

// largest is slices.Max without its costly care for NaN.
func largest(values []float32) float32 {
	top := values[0]
	for _, value := range values {
		if value > top {
			top = value
		}
	}
	return top
}

func multiply(values []float32, factor float32) {
	for i := range values {
		values[i] *= factor
	}
}

func add(sums, values []float32) {
	sums = sums[:len(values)]
	for ; len(values) >= 4 && len(sums) >= 4; sums, values = sums[4:], values[4:] {
		sums[0], sums[1], sums[2], sums[3] = sums[0]+values[0], sums[1]+values[1], sums[2]+values[2], sums[3]+values[3]
	}
	for i, value := range values {
		sums[i] += value
	}
}

// zeroed returns size zeros, in the memory of values if there is room.
func zeroed(values []float32, size int) []float32 {
	return append(values[:0], make([]float32, size)...)
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
func exp(x float32) float32  { return float32(math.Exp(float64(x))) }
func log(x float32) float32  { return float32(math.Log(float64(x))) }
