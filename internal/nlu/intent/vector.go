package intent

import "math"

// vector is sparse: it lists its non-zero cells.
type vector []cell

type cell struct {
	column int32
	value  float32
}

// Every sample's vector starts with this constant, whose weight is the bias.
const (
	biasColumn = 0
	biasValue  = 0.3
)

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

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
