package faq

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

var shipped = sync.OnceValue(func() *Topics {
	topics, _ := TrainTopics(context.Background(), Options{}) // fails only if the context ends
	return topics
})

// sheet is some FAQs and the queries put to them.
type sheet struct {
	entries []Entry
	queries []labelled
}

// labelled is a query and the row of its FAQ, counted from 1, or 0 for none.
type labelled struct {
	Text string `json:"text"`
	FAQ  int    `json:"faq"`
}

// tuningSheets name the model-written, model-labelled sheets in testdata. The
// weights are fitted on them, so they guard against regressions and prove nothing.
var tuningSheets = []string{"skincare", "pets", "campus"}

func readSheet(t testing.TB, name string) sheet {
	t.Helper()
	read := func(file string) *bytes.Reader {
		content, err := os.ReadFile(filepath.Join("testdata", name, file))
		if err != nil {
			t.Fatal(err)
		}
		return bytes.NewReader(content)
	}
	rows, err := csv.NewReader(read("faq.csv")).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var s sheet
	for _, row := range rows[1:] {
		s.entries = append(s.entries, Entry{Question: row[0], Answer: row[1]})
	}
	for decoder := json.NewDecoder(read("queries.jsonl")); decoder.More(); {
		var q labelled
		if err := decoder.Decode(&q); err != nil {
			t.Fatal(err)
		}
		s.queries = append(s.queries, q)
	}
	return s
}
