package report

import (
	"fmt"
	"math"

	"sahayak/eval/metrics"
)

// The plotting area, within the view box of the "plot" template.
const (
	plotLeft, plotRight = 56.0, 484.0
	plotTop, plotBottom = 16.0, 276.0
	plotSteps           = 5
)

// plot is a line chart in SVG coordinates.
type plot struct {
	Title, XName, YName string
	XTicks, YTicks      []mark
	Line, Dots          []mark
	// Diagonal draws the line on which x equals y.
	Diagonal bool

	// The axes run from these shares up to 1.
	xFrom, yFrom float64
}

type mark struct {
	X, Y, Radius float64
	Label, Hint  string
}

func newPlot(title, xName, yName string, xFrom, yFrom float64) *plot {
	p := &plot{Title: title, XName: xName, YName: yName, xFrom: xFrom, yFrom: yFrom}
	tick := func(x, y, value float64) mark {
		m := p.at(x, y)
		m.Label = fmt.Sprintf("%.0f%%", 100*value)
		return m
	}
	for step := range plotSteps + 1 {
		part := float64(step) / plotSteps
		x, y := xFrom+part*(1-xFrom), yFrom+part*(1-yFrom)
		p.XTicks, p.YTicks = append(p.XTicks, tick(x, yFrom, x)), append(p.YTicks, tick(xFrom, y, y))
	}
	return p
}

func (p *plot) at(x, y float64) mark {
	return mark{
		X: math.Round(10*(plotLeft+(x-p.xFrom)/(1-p.xFrom)*(plotRight-plotLeft))) / 10,
		Y: math.Round(10*(plotBottom-(y-p.yFrom)/(1-p.yFrom)*(plotBottom-plotTop))) / 10,
	}
}

// axisFrom returns the multiple of 5% below a share, so that ticks are whole percentages.
func axisFrom(lowest float64) float64 { return min(math.Floor(lowest*20)/20, 0.95) }

func coveragePlot(in *Intents) *plot {
	coverage, precision := 1.0, 1.0
	for _, point := range in.Curve {
		coverage, precision = min(coverage, point.Coverage.Value()), min(precision, point.Precision.Value())
	}
	p := newPlot("Accuracy against coverage", "In-scope messages acted on", "Right among them", axisFrom(coverage), axisFrom(precision))
	for _, point := range in.Curve {
		m := p.at(point.Coverage.Value(), point.Precision.Value())
		p.Line = append(p.Line, m)
		for _, tried := range in.Thresholds {
			if tried.Threshold == point.Threshold {
				m.Radius, m.Label = 4, fmt.Sprint(point.Threshold)
				m.Hint = fmt.Sprintf("At %v: %v acted on, %v right", point.Threshold, point.Coverage, point.Precision)
				p.Dots = append(p.Dots, m)
			}
		}
	}
	return p
}

func calibrationPlot(c metrics.Calibration) *plot {
	p := newPlot("Calibration", "Confidence", "Right", 0, 0)
	p.Diagonal = true
	largest := 1
	for _, bin := range c.Bins {
		largest = max(largest, bin.Accuracy.Total)
	}
	for _, bin := range c.Bins {
		m := p.at(bin.Confidence, bin.Accuracy.Value())
		m.Radius = math.Round(3 + 8*math.Sqrt(float64(bin.Accuracy.Total)/float64(largest)))
		m.Hint = fmt.Sprintf("%d messages at about %s: %v right", bin.Accuracy.Total, percent(bin.Confidence), bin.Accuracy)
		p.Line, p.Dots = append(p.Line, m), append(p.Dots, m)
	}
	return p
}
