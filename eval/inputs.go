package main

import (
	"embed"
	"io"
	"os"
	"time"

	"sahayak/eval/dataset"
	"sahayak/eval/measure"
	"sahayak/eval/report"
)

//go:embed data
var shipped embed.FS

// evaluation is one run of the command: what it has read, and what it has found.
type evaluation struct {
	options
	progress *measure.Progress

	trainFile, testFile  dataset.File
	sheetFile, queryFile dataset.File
	battery              measure.Battery
	jobs                 []measure.Job

	results report.Results
}

// prepare reads and checks the files first, so that a bad one costs no training.
func prepare(o options, stderr io.Writer) (*evaluation, error) {
	e := &evaluation{options: o, progress: &measure.Progress{Out: stderr}}
	e.results = report.Results{CreatedAt: time.Now().UTC(), Server: o.url}

	var l loader
	e.testFile = l.file(o.test, "data/intents.jsonl")
	e.sheetFile, e.queryFile = l.file(o.faqs, "data/kitchen/faq.csv"), l.file(o.queries, "data/kitchen/queries.jsonl")
	if o.train != "" {
		e.trainFile = l.file(o.train, "")
	}
	e.battery = measure.Battery{
		Messages: load(&l, e.testFile, dataset.Intents),
		Queries:  load(&l, e.queryFile, func(f dataset.File) ([]dataset.Query, error) { return dataset.Queries(f, e.sheetFile) }),
		Hostile:  load(&l, l.file("", "data/hostile.jsonl"), dataset.Texts),
		Claims:   load(&l, l.file("", "data/claims.csv"), dataset.Texts),
	}
	for _, set := range o.sets {
		e.jobs = append(e.jobs, load(&l, l.file(set.path, ""), set.kind.Read))
	}
	return e, l.err
}

// loader keeps the first error, and does nothing after it.
type loader struct{ err error }

// file reads the file at path or, if that is empty, a shipped one.
func (l *loader) file(path, shippedName string) (f dataset.File) {
	switch {
	case l.err != nil:
	case path == "":
		f.Name = "eval/" + shippedName
		f.Content, l.err = shipped.ReadFile(shippedName)
	default:
		f.Name = path
		f.Content, l.err = os.ReadFile(path)
	}
	return f
}

func load[T any](l *loader, f dataset.File, read func(dataset.File) (T, error)) (value T) {
	if l.err == nil {
		value, l.err = read(f)
	}
	return value
}
