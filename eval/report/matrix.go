package report

import (
	"math"
	"slices"

	"sahayak/eval/metrics"
	"sahayak/internal/agent"
)

const (
	// roomyIntents is how many intents fit the page at full size.
	roomyIntents = 30
	shades       = 4
	maxMixUps    = 12
)

// matrix is a confusion matrix: a row for each label, a column for each prediction.
type matrix struct {
	Intents []string
	Rows    [][]matrixCell
	Dense   bool
}

type matrixCell struct {
	Count int
	Shade int // from 1 to shades, by the cell's share of its row
}

// matrixOf returns nil for more labels than an agent can have, since the cells
// grow with their square.
func matrixOf(in *Intents) *matrix {
	if len(in.Classes) > agent.MaxIntents+1 {
		return nil
	}
	m := &matrix{Dense: len(in.Classes) > roomyIntents}
	place := map[string]int{}
	for i, class := range in.Classes {
		place[class.Intent] = i
		m.Intents, m.Rows = append(m.Intents, class.Intent), append(m.Rows, make([]matrixCell, len(in.Classes)))
	}
	for _, cell := range in.Confusion {
		row := place[cell.Label]
		share := float64(cell.Count) / float64(in.Classes[row].Recall.Total)
		m.Rows[row][place[cell.Intent]] = matrixCell{cell.Count, int(math.Ceil(shades * math.Sqrt(share)))}
	}
	return m
}

// mixUps returns the largest cells off the diagonal.
func mixUps(confusion []metrics.Cell) []metrics.Cell {
	wrong := slices.DeleteFunc(slices.Clone(confusion), func(cell metrics.Cell) bool { return cell.Label == cell.Intent })
	return wrong[:min(len(wrong), maxMixUps)]
}
