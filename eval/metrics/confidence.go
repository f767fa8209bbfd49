package metrics

import "math"

// Point is what one threshold trades.
type Point struct {
	Threshold float64 `json:"threshold"`
	// Coverage is the in-scope messages that get an intent at or above the
	// threshold, and Precision those of them that get the right one.
	Coverage  Ratio `json:"coverage"`
	Precision Ratio `json:"precision"`
}

// At returns the Point of a threshold.
func At(predictions []Prediction, threshold float64) Point {
	point := Point{Threshold: threshold}
	for _, p := range predictions {
		if p.Label == OutOfScope {
			continue
		}
		point.Coverage.Add(p.actedOn(threshold))
		if p.actedOn(threshold) {
			point.Precision.Add(p.Right())
		}
	}
	return point
}

// Curve returns a Point for each hundredth from 0 up, while any message is covered.
func Curve(predictions []Prediction) []Point {
	var curve []Point
	for hundredths := range 100 {
		if point := At(predictions, float64(hundredths)/100); point.Coverage.Count > 0 {
			curve = append(curve, point)
		}
	}
	return curve
}

// Bin holds the predictions of one tenth of the range of confidence.
type Bin struct {
	Confidence float64 `json:"meanConfidence"`
	Accuracy   Ratio   `json:"accuracy"`
}

// Calibration compares confidence with accuracy.
type Calibration struct {
	// Error is the expected calibration error: the gap between the two in each
	// bin, weighted by the bin's share of the messages.
	Error float64 `json:"error"`
	Bins  []Bin   `json:"bins"`
}

// Calibrate sorts predictions into ten bins, and leaves out the empty ones.
func Calibrate(predictions []Prediction) Calibration {
	var bins [10]Bin
	for _, p := range predictions {
		bin := &bins[min(max(int(p.Confidence*10), 0), len(bins)-1)]
		bin.Confidence += p.Confidence
		bin.Accuracy.Add(p.Right())
	}
	var c Calibration
	for _, bin := range bins {
		if size := float64(bin.Accuracy.Total); size > 0 {
			bin.Confidence /= size
			c.Error += size / float64(len(predictions)) * math.Abs(bin.Confidence-bin.Accuracy.Value())
			c.Bins = append(c.Bins, bin)
		}
	}
	return c
}
