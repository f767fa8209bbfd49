// Package dataset reads labelled messages, from the formats that the product imports.
package dataset

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"

	"sahayak/internal/fault"
	"sahayak/internal/table"
)

// File is a data set as it is stored. The extension of its name gives the format.
type File struct {
	Name    string
	Content []byte
}

const yamlType = "application/yaml"

var contentTypes = map[string]string{
	".csv":    table.CSV.ContentType(),
	".tsv":    table.TSV.ContentType(),
	".xlsx":   table.XLSX.ContentType(),
	".jsonl":  table.JSONLines.ContentType(),
	".ndjson": table.JSONLines.ContentType(),
	".json":   table.JSONLines.ContentType(),
	".yml":    yamlType,
	".yaml":   yamlType,
}

// ContentType names the file's format to the API.
func (f File) ContentType() (string, error) {
	contentType, known := contentTypes[strings.ToLower(filepath.Ext(f.Name))]
	if !known {
		return "", fmt.Errorf("%s: the name must end in .csv, .tsv, .xlsx, .jsonl, .json or .yml", f.Name)
	}
	return contentType, nil
}

func (f File) format() (table.Format, error) {
	contentType, err := f.ContentType()
	if err != nil {
		return "", err
	}
	if contentType == yamlType {
		return "", fmt.Errorf("%s: only intents can be read from YAML", f.Name)
	}
	return table.FormatOf(contentType)
}

// readRows makes an item of each row. parse notes what is wrong with a row, so
// that one error can list it all.
func readRows[T any](f File, columns []table.Column, parse func(cells) T) ([]T, error) {
	format, err := f.format()
	if err != nil {
		return nil, err
	}
	var (
		items    []T
		problems table.Problems
	)
	for row, err := range table.Read(bytes.NewReader(f.Content), format, columns) {
		if err != nil {
			return nil, f.blame(err)
		}
		items = append(items, parse(cells{row, &problems}))
	}
	return checked(f, items, problems.Err())
}

func checked[T any](f File, items []T, err error) ([]T, error) {
	if err == nil && len(items) == 0 {
		err = fault.New(fault.CodeInvalid, "the file has no rows")
	}
	if err != nil {
		return nil, f.blame(err)
	}
	return items, nil
}

func (f File) blame(err error) error { return fmt.Errorf("%s: %w", f.Name, err) }
