package report

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"sahayak/internal/table"
)

// Save writes results.json, results.csv and report.html into a folder, and
// returns their paths.
func (r *Results) Save(dir string) (paths []string, err error) {
	for _, file := range []struct {
		name  string
		write func(io.Writer) error
	}{{"results.json", r.writeJSON}, {"results.csv", r.writeCSV}, {"report.html", r.writeHTML}} {
		var content bytes.Buffer
		if err := file.write(&content); err != nil {
			return nil, err
		}
		path := filepath.Join(dir, file.name)
		if err := os.WriteFile(path, content.Bytes(), 0o644); err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}

func (r *Results) writeJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}

// writeCSV writes a row for each case.
func (r *Results) writeCSV(w io.Writer) error {
	var rows [][]string
	add := func(set, file string, cases []Case) {
		for _, c := range cases {
			rows = append(rows, []string{
				set, file, number(c.Threshold), c.Text, c.Language, c.Expected, c.Got,
				strconv.FormatBool(c.Right), number(c.Confidence), c.Action, number(c.Latency),
			})
		}
	}
	if r.Intents != nil {
		add("Intents", r.Intents.File, r.Intents.Cases)
	}
	for _, set := range r.Sets {
		add(set.Title, set.File, set.Cases)
	}
	header := []string{"set", "file", "threshold", "text", "language", "expected", "got", "right", "confidence", "action", "latencyMs"}
	return table.Write(w, table.CSV, header, slices.Values(rows))
}

func number(value float64) string {
	if value == 0 {
		return ""
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}
