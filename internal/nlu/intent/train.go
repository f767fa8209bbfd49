package intent

import (
	"context"
	"fmt"
	"maps"
	"math"
	"runtime"
	"slices"
	"sync"
)

const (
	// Sample i is held out in fold i % folds. Samples are ordered by class, so
	// every fold gets its share of each.
	folds = 4
	// minWeight is the least weight worth storing.
	minWeight = 0.01
	// maxIntents keeps every class within a uint16.
	maxIntents = math.MaxUint16
)

// Train builds a model from examples. The same examples and options give the
// same model, whatever their order and the number of cores. It stops with the
// error of ctx if that ends first.
func Train(ctx context.Context, examples []Example, options Options) (*Model, error) {
	d := newDataset(examples, options)
	if len(d.intents) > maxIntents {
		return nil, fmt.Errorf("examples name %d intents; the limit is %d", len(d.intents), maxIntents)
	}
	classes := len(d.intents) + 1
	weights := make([]vector, classes)
	heldOut := make([][]float32, len(d.samples)) // by sample, then class
	var others [folds][]*sample
	for i, s := range d.samples {
		heldOut[i] = make([]float32, classes)
		for fold := range others {
			if fold != i%folds {
				others[fold] = append(others[fold], s)
			}
		}
	}

	var group sync.WaitGroup
	workers := min(runtime.GOMAXPROCS(0), classes)
	for worker := range workers {
		group.Go(func() {
			l := learner{weights: make([]float32, len(d.features))}
			for class := worker; class < classes && ctx.Err() == nil; class += workers {
				for fold, samples := range others {
					l.fit(samples, class)
					for i := fold; i < len(d.samples); i += folds {
						heldOut[i][class] = d.samples[i].vector.dot(l.weights)
					}
				}
				l.fit(d.samples, class)
				weights[class] = prune(l.weights)
			}
		})
	}
	group.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	calibration := calibrate(d.samples, heldOut, classes)
	d.samples = nil // the largest part, freed before the model takes its room
	return newModel(d.compile(weights, calibration)), nil
}

func prune(weights []float32) vector {
	var sparse vector
	for column, weight := range weights {
		if weight > minWeight || weight < -minWeight {
			sparse = append(sparse, cell{int32(column), weight})
		}
	}
	return slices.Clone(sparse)
}

// compile lays the weights of each class out by feature, as Classify reads them.
func (d *dataset) compile(weights []vector, calibration calibration) parameters {
	starts := make([]uint32, len(d.features)+1)
	for _, v := range weights {
		for _, c := range v {
			starts[c.column+1]++
		}
	}
	for column := range d.features {
		starts[column+1] += starts[column]
	}
	total := starts[len(d.features)]
	p := parameters{
		Options: d.options, Intents: d.intents, Words: slices.Sorted(maps.Keys(d.words)),
		Features: d.features, Values: d.values, Unseen: d.unseen, Calibration: calibration,
		Starts: starts, Classes: make([]uint16, total), Weights: make([]float32, total),
	}
	next := slices.Clone(starts)
	for class, v := range weights {
		for _, c := range v {
			p.Classes[next[c.column]] = uint16(class)
			p.Weights[next[c.column]] = c.value * d.values[c.column]
			next[c.column]++
		}
	}
	return p
}
