package intent

import (
	"context"
	"fmt"
	"maps"
	"math"
	"runtime"
	"slices"
	"sync"

	"sahayak/internal/nlu/sparse"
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
	var kept vector
	for column, weight := range weights {
		if weight > minWeight || weight < -minWeight {
			kept = append(kept, cell{int32(column), weight})
		}
	}
	return slices.Clone(kept)
}

// compile lays the weights of each class out by feature, as Classify reads them.
func (d *dataset) compile(weights []vector, calibration calibration) parameters {
	rows := make([]sparse.Row, len(d.features))
	for column := range rows {
		rows[column].Value = d.values[column]
	}
	for class, v := range weights {
		for _, c := range v {
			rows[c.column].Cells = append(rows[c.column].Cells, sparse.Cell{Class: uint16(class), Weight: c.value})
		}
	}
	return parameters{
		Options: d.options, Intents: d.intents, Words: slices.Sorted(maps.Keys(d.words)), Unseen: d.unseen, Calibration: calibration,
		Bias: rows[biasColumn], Weights: sparse.NewMatrix(d.features[biasColumn+1:], rows[biasColumn+1:]),
	}
}
