package agent

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"sahayak/internal/fault"
	"sahayak/internal/nlu/intent"
	"sahayak/internal/table"
)

var exampleColumns = []table.Column{
	{Name: "text", Aliases: []string{"example", "examples", "message", "utterance", "sentence", "query"}, Required: true},
	{Name: "intent", Aliases: []string{"label", "intent name", "category"}, Required: true},
}

// Examples are labelled messages, as read from a file.
type Examples []intent.Example

// ReadExamples reads a sheet. If any row is wrong it returns them all as one error.
func ReadExamples(r io.Reader, format table.Format) (Examples, error) {
	var (
		examples Examples
		problems table.Problems
	)
	for row, err := range table.Read(r, format, exampleColumns) {
		if err != nil {
			return nil, err
		}
		examples.add(intent.Example{Text: row.Get("text"), Intent: row.Get("intent")}, row.Number, &problems)
		if len(examples) > MaxExamples {
			return nil, errTooManyExamples()
		}
	}
	return examples, problems.Err()
}

// add appends the example from a row of a file, or notes what is wrong with it.
func (e *Examples) add(example intent.Example, row int, problems *table.Problems) {
	err := cmp.Or(checkText("text", example.Text, maxExample), checkText("intent", example.Intent, maxIntentName))
	if invalid, ok := errors.AsType[*fault.Error](err); ok {
		problems.Add(row, invalid.Field, "%s", invalid.Message)
		return
	}
	*e = append(*e, example)
}

func errTooManyExamples() error {
	return fault.New(fault.CodeTooLarge, "an agent holds at most %d examples", MaxExamples)
}

// ApplyTo adds the examples that d's intents lack, creating intents as needed.
// An intent's name matches in any letter case.
func (e Examples) ApplyTo(d *Definition) Imported {
	intents := map[string]*Intent{}
	known := map[intent.Example]bool{}
	for _, in := range d.Intents {
		in.Examples = slices.Clip(in.Examples)
		intents[strings.ToLower(in.Name)] = &in
		for _, text := range in.Examples {
			known[intent.Example{Text: Sameness(text), Intent: in.Name}] = true
		}
	}
	var (
		count Imported
		grown = map[*Intent]bool{}
	)
	for _, example := range e {
		in := intents[strings.ToLower(example.Intent)]
		if in == nil {
			in = new(NewIntent())
			in.Name = example.Intent
			intents[strings.ToLower(in.Name)] = in
		}
		if key := (intent.Example{Text: Sameness(example.Text), Intent: in.Name}); known[key] {
			count.Unchanged++
		} else {
			known[key], grown[in] = true, true
			in.Examples = append(in.Examples, example.Text)
			count.Created++
		}
	}
	// In order of name, each new intent moves only the few that d already had.
	for _, in := range slices.SortedFunc(maps.Keys(grown), func(a, b *Intent) int { return cmp.Compare(a.Name, b.Name) }) {
		Intents.Put(d, *in)
	}
	return count
}

// WriteExamples writes a sheet that ReadExamples reads back unchanged.
func WriteExamples(w io.Writer, format table.Format, d *Definition) error {
	return table.Write(w, format, header(exampleColumns), func(yield func([]string) bool) {
		for _, example := range d.Examples() {
			if !yield([]string{example.Text, example.Intent}) {
				return
			}
		}
	})
}

// Examples returns what the agent's classifier is trained on.
func (d *Definition) Examples() Examples {
	var examples Examples
	for _, in := range d.Intents {
		for _, text := range in.Examples {
			examples = append(examples, intent.Example{Text: text, Intent: in.Name})
		}
	}
	return examples
}
