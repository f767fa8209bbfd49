package table_test

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sahayak/internal/fault"
	"sahayak/internal/table"
)

var (
	formats   = []table.Format{table.CSV, table.TSV, table.XLSX, table.JSONLines}
	faqHeader = []string{"question", "answer"}
)

func TestCSVOpensRightInExcel(t *testing.T) {
	var file strings.Builder
	rows := [][]string{{"वापसी", "₹499,\nonly"}, {" =1+1", "a;@b"}, {"+9198", `6"`}}
	if err := table.Write(&file, table.CSV, faqHeader, slices.Values(rows)); err != nil {
		t.Fatal(err)
	}
	want := "\uFEFFquestion,answer\r\nवापसी,\"₹499,\nonly\"\r\n'=1+1,\"a;@b\"\r\n'+9198,\"6\"\"\"\r\n"
	if file.String() != want {
		t.Errorf("got %q, want %q", file.String(), want)
	}
}

func TestExportThenImportChangesNothing(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"=", "+", "-", "@", "'", `"`, `="`, ",", ";", "|", "\t", "\n", " ", "a", "007", "1E+5", "₹", "वा", "👍", "<&", "sep=", "_x000D_",
	})
	cell := rapid.Map(rapid.SliceOfN(pieces, 0, 6), func(p []string) string { return strings.TrimSpace(strings.Join(p, "")) })
	row := rapid.SliceOfN(cell, 2, 2).Filter(func(cells []string) bool { return cells[0] != "" })
	rapid.Check(t, func(t *rapid.T) {
		f := rapid.SampledFrom(formats).Draw(t, "format")
		rows := rapid.SliceOfN(row, 1, 40).Draw(t, "rows")
		var file bytes.Buffer
		if err := table.Write(&file, f, faqHeader, slices.Values(rows)); err != nil {
			t.Fatal(err)
		}
		var got [][]string
		for row, err := range table.Read(&file, f, faqColumns) {
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, []string{row.Get("question"), row.Get("answer")})
		}
		if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", rows) {
			t.Fatalf("got %q, want %q", got, rows)
		}
	})
}

func TestACellTooLongForAWorkbookIsNotCutShort(t *testing.T) {
	err := table.Write(io.Discard, table.XLSX, faqHeader, slices.Values([][]string{{"q", strings.Repeat("a", 40_000)}}))
	if !fault.Is(err, fault.CodeInvalid) || !strings.Contains(err.Error(), "row 2, column B") {
		t.Errorf("got %v, want a fault that names the cell", err)
	}
}
