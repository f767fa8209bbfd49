// Package metrics turns predictions into figures. It knows nothing of the product.
package metrics

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
)

// Ratio is how many of a number of cases had some property.
type Ratio struct {
	Count, Total int
}

// Add counts one more case.
func (r *Ratio) Add(hit bool) {
	r.Total++
	if hit {
		r.Count++
	}
}

// Value returns the share from 0 to 1. Without cases it is 0.
func (r Ratio) Value() float64 { return float64(r.Count) / float64(max(r.Total, 1)) }

// String returns a percentage, or a dash if there were no cases.
func (r Ratio) String() string {
	if r.Total == 0 {
		return "–"
	}
	return fmt.Sprintf("%.1f%%", 100*r.Value())
}

// MarshalJSON adds the value, which is null if there were no cases.
func (r Ratio) MarshalJSON() ([]byte, error) {
	var value *float64
	if r.Total > 0 {
		value = new(r.Value())
	}
	return json.Marshal(struct {
		Value *float64 `json:"value"`
		Count int      `json:"count"`
		Total int      `json:"total"`
	}{value, r.Count, r.Total})
}

// Detection scores a detector of one thing, such as spam.
type Detection struct {
	Recall, FalseAlarms Ratio
}

// Add counts one case.
func (d *Detection) Add(present, detected bool) {
	if present {
		d.Recall.Add(detected)
	} else {
		d.FalseAlarms.Add(detected)
	}
}

// BalancedAccuracy is the mean of the accuracies on the two classes. It is
// undefined unless both occur.
func (d Detection) BalancedAccuracy() (value float64, defined bool) {
	return (d.Recall.Value() + 1 - d.FalseAlarms.Value()) / 2, d.Recall.Total > 0 && d.FalseAlarms.Total > 0
}

// Spread describes a sample by its mean and two percentiles.
type Spread struct {
	Mean float64 `json:"mean"`
	P50  float64 `json:"p50"`
	P95  float64 `json:"p95"`
}

// SpreadOf takes percentiles by nearest rank.
func SpreadOf(sample []float64) Spread {
	if len(sample) == 0 {
		return Spread{}
	}
	sorted, size, sum := slices.Sorted(slices.Values(sample)), float64(len(sample)), 0.0
	for _, value := range sorted {
		sum += value
	}
	percentile := func(share float64) float64 { return sorted[int(math.Ceil(share*size))-1] }
	return Spread{Mean: sum / size, P50: percentile(0.5), P95: percentile(0.95)}
}
