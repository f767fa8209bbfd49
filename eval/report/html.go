package report

import (
	"embed"
	"fmt"
	"html/template"
	"io"
	"math"
)

//go:embed templates
var templates embed.FS

var page = template.Must(template.New("report.html").Funcs(template.FuncMap{
	"percent":         percent,
	"score":           score,
	"change":          changeOf,
	"matrix":          matrixOf,
	"mixUps":          mixUps,
	"coveragePlot":    coveragePlot,
	"calibrationPlot": calibrationPlot,
}).ParseFS(templates, "templates/*"))

// writeHTML writes one page that needs no other file and runs no script.
func (r *Results) writeHTML(w io.Writer) error { return page.Execute(w, r) }

// change is a figure's distance from the whole product's, in percentage points.
type change struct {
	Text, Direction string
}

func changeOf(whole, variant Figure) change {
	points := math.Round(1000*(variant.Value-whole.Value)) / 10
	switch {
	case points < 0:
		return change{fmt.Sprintf("−%.1f", -points), "worse"}
	case points > 0:
		return change{fmt.Sprintf("+%.1f", points), "better"}
	}
	return change{}
}
