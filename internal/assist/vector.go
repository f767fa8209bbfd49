package assist

import (
	"context"
	"encoding/json"
	"errors"
	"math"

	"sahayak/internal/llm/wire"
	"sahayak/internal/run"
)

// vector is an embedding at one signed byte for each dimension, which is enough
// for a cosine.
type vector []byte

var errBadVectors = errors.New("the reply does not hold one vector for each text")

func (t *Turn) embed(ctx context.Context, step *run.ModelStep, model string, texts []string) ([]vector, error) {
	reply, err := t.call(ctx, step, wire.Embeddings, struct {
		Model string   `json:"model"`
		Input []string `json:"input"`
	}{model, texts})
	if err != nil {
		return nil, err
	}
	var data []struct {
		Index     int
		Embedding []float64
	}
	if json.Unmarshal([]byte(reply.Get("data").Raw), &data) != nil || len(data) != len(texts) {
		return nil, errBadVectors
	}
	vectors := make([]vector, len(texts))
	for _, item := range data {
		if item.Index < 0 || item.Index >= len(texts) || vectors[item.Index] != nil {
			return nil, errBadVectors
		}
		if vectors[item.Index] = quantize(item.Embedding); vectors[item.Index] == nil {
			return nil, errBadVectors
		}
	}
	return vectors, nil
}

// quantize returns nil for values that have no direction.
func quantize(values []float64) vector {
	largest := 0.0
	for _, value := range values {
		largest = max(largest, math.Abs(value))
	}
	if largest == 0 {
		return nil
	}
	v := make(vector, len(values))
	for i, value := range values {
		v[i] = byte(int8(math.Round(value / largest * math.MaxInt8)))
	}
	return v
}

func cosine(a, b vector) float64 {
	var ab, aa, bb int
	for i := range a {
		x, y := int(int8(a[i])), int(int8(b[i]))
		ab, aa, bb = ab+x*y, aa+x*x, bb+y*y
	}
	return float64(ab) / math.Sqrt(float64(aa)*float64(bb))
}
