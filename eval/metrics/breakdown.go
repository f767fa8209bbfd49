package metrics

import (
	"cmp"
	"maps"
	"slices"
)

// Class scores one intent.
type Class struct {
	Intent    string  `json:"intent"`
	Precision Ratio   `json:"precision"`
	Recall    Ratio   `json:"recall"`
	F1        float64 `json:"f1"`
}

// PerIntent scores each intent that is labelled or predicted, in order of name.
func PerIntent(predictions []Prediction) []Class {
	classes := map[string]Class{}
	for _, p := range predictions {
		actual := classes[p.truth()]
		actual.Recall.Add(p.Right())
		classes[p.truth()] = actual
		predicted := classes[p.Intent]
		predicted.Precision.Add(p.Right())
		classes[p.Intent] = predicted
	}
	var sorted []Class
	for _, intent := range slices.Sorted(maps.Keys(classes)) {
		c := classes[intent]
		c.Intent, c.F1 = intent, 2*float64(c.Recall.Count)/float64(c.Recall.Total+c.Precision.Total)
		sorted = append(sorted, c)
	}
	return sorted
}

// Language scores the messages of one language.
type Language struct {
	Language string `json:"language"`
	Accuracy Ratio  `json:"accuracy"`
	Acting   Ratio  `json:"accuracyWhenActing"`
	Point
}

// PerLanguage scores each language, in order of name.
func PerLanguage(predictions []Prediction, threshold float64) []Language {
	groups := map[string][]Prediction{}
	for _, p := range predictions {
		groups[p.Language] = append(groups[p.Language], p)
	}
	var languages []Language
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		group := groups[name]
		languages = append(languages, Language{name, Summarize(group).Accuracy, Summarize(Acting(group, threshold)).Accuracy, At(group, threshold)})
	}
	return languages
}

// Cell is one entry of a confusion matrix.
type Cell struct {
	Label  string `json:"label"`
	Intent string `json:"predicted"`
	Count  int    `json:"count"`
}

// Confusion returns the cells that are not zero, largest first.
func Confusion(predictions []Prediction) []Cell {
	counts := map[Cell]int{}
	for _, p := range predictions {
		counts[Cell{Label: p.truth(), Intent: p.Intent}]++
	}
	var cells []Cell
	for cell, count := range counts {
		cell.Count = count
		cells = append(cells, cell)
	}
	slices.SortFunc(cells, func(a, b Cell) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Label, b.Label), cmp.Compare(a.Intent, b.Intent))
	})
	return cells
}
