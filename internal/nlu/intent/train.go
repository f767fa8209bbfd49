package intent

import (
	"context"
"math"
	"runtime"

	"golang.org/x/sync/errgroup"
)

var gain, gainPow = 1.5, 0.5
var prune float32 = 0.01

// Train builds a model from examples. The same examples and options give the
// same model, in whatever order they come. It fails only if ctx ends.
func Train(ctx context.Context, examples []Example, options Options) (*Model, error) {
	d := newDataset(examples, options)
	classes := len(d.intents) + 1
	weights := make([]vector, classes)
	heldOut := make([]float32, len(d.samples)*classes)

	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for class := range classes {
		group.Go(func() error {
			if ctx.Err() == nil {
				weights[class] = d.learn(class, heldOut)
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	p := d.compile(weights)
	p.Calibration = calibrate(d.samples, heldOut, classes)
	return newModel(p), nil
}

// learn returns the weights of class. On the way it gives every sample, in
// heldOut, the score of a model that was trained without that sample's fold.
func (d *dataset) learn(class int, heldOut []float32) vector {
	weights, scratch := make([]float32, len(d.features)), make([]float32, len(d.features))
	fit := func(samples []*sample) {
		separate(weights, samples, class)
		addCentroid(weights, scratch, samples, class)
		n := 0
		for _, s := range samples {
			if s.class == class {
				n++
			}
		}
		g := float32(1 + gain/math.Pow(float64(max(n,1)), gainPow))
		for c := 1; c < len(weights); c++ {
			weights[c] *= g
		}
	}
	for fold := range folds {
		var others []*sample
		for _, s := range d.samples {
			if s.fold != fold {
				others = append(others, s)
			}
		}
		fit(others)
		for i, s := range d.samples {
			if s.fold == fold {
				heldOut[i*(len(d.intents)+1)+class] = s.vector.dot(weights)
			}
		}
	}
	fit(d.samples)
	var sparse vector
	for column, weight := range weights {
		if weight > prune || weight < -prune {
			sparse = append(sparse, cell{int32(column), weight})
		}
	}
	return sparse
}
