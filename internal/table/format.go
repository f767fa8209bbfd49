// Package table reads and writes the sheets in which FAQs, intents and orders
// come and go. It takes files as spreadsheets save them, and refuses what it
// could only read by guessing.
package table

import (
	"strings"

	"sahayak/internal/fault"
)

// Format is a kind of file. Its value is the usual file extension.
type Format string

// The formats that Read and Write know.
const (
	CSV       Format = "csv"
	TSV       Format = "tsv"
	XLSX      Format = "xlsx"
	JSONLines Format = "jsonl"
)

const (
	csvType       = "text/csv"
	tsvType       = "text/tab-separated-values"
	xlsxType      = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
	jsonLinesType = "application/x-ndjson"
)

// FormatOf returns the format that a Content-Type header names.
func FormatOf(contentType string) (Format, error) {
	mediaType, _, _ := strings.Cut(contentType, ";")
	switch strings.ToLower(strings.TrimSpace(mediaType)) {
	case csvType, "application/csv", "text/x-csv", "text/comma-separated-values", "text/plain", "",
		"application/vnd.ms-excel",          // browsers on Windows
		"application/x-www-form-urlencoded": // curl's default
		return CSV, nil
	case tsvType, "text/tsv":
		return TSV, nil
	case xlsxType:
		return XLSX, nil
	case jsonLinesType, "application/ndjson", "application/jsonl", "application/jsonlines",
		"application/x-jsonlines", "application/json":
		return JSONLines, nil
	}
	return "", fault.Invalid("Content-Type", "%.80q is not a table; send the file itself as %s, %s, %s or %s",
		mediaType, csvType, tsvType, jsonLinesType, xlsxType)
}

// ContentType returns the Content-Type header for a file that Write made.
func (f Format) ContentType() string {
	switch f {
	case TSV:
		return tsvType + "; charset=utf-8"
	case XLSX:
		return xlsxType
	case JSONLines:
		return jsonLinesType
	default:
		return csvType + "; charset=utf-8"
	}
}

func unknownFormat(f Format) error {
	return fault.Invalid("format", "%.20q is not one of %s, %s, %s and %s", f, CSV, TSV, XLSX, JSONLines)
}
