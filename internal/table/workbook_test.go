package table_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"testing"

	"github.com/xuri/excelize/v2"

	"sahayak/internal/fault"
	"sahayak/internal/table"
)

// workbook returns a cover sheet and, behind it, a sheet whose one answer is a
// number in the given style.
func workbook(t testing.TB, number string, style excelize.Style) *bytes.Buffer {
	t.Helper()
	book := excelize.NewFile()
	defer book.Close()
	_, sheetErr := book.NewSheet("FAQs")
	id, styleErr := book.NewStyle(&style)
	var file bytes.Buffer
	if err := errors.Join(sheetErr, styleErr,
		book.SetCellStr("Sheet1", "A1", "Question"),
		book.SetCellStr("FAQs", "A1", "Help centre"),
		book.SetSheetRow("FAQs", "B3", &[]string{"Question", "Answer"}),
		book.SetCellStr("FAQs", "B5", "q"),
		book.SetCellDefault("FAQs", "C5", number),
		book.SetCellStyle("FAQs", "C5", "C5", id),
		book.Write(&file),
	); err != nil {
		t.Fatal(err)
	}
	return &file
}

func TestWorkbookNumbersAndDatesReadPlainly(t *testing.T) {
	for _, c := range []struct {
		number  string
		builtIn int
		custom  string
		want    string
	}{
		{number: "919876543210", want: "919876543210"},
		{number: "919876543210", builtIn: 11, want: "919876543210"},
		{number: "40312345678901234", want: "40312345678901234"},
		{number: "4.03123456789012E+17", want: "403123456789012000"},
		{number: "0.30000000000000004", want: "0.3"},
		{number: "1042", builtIn: 3, want: "1042"},
		{number: "1299.5", custom: "#,##0;[Red]-#,##0", want: "1299.5"},
		{number: "42", custom: "00000", want: "00042"},
		{number: "0.1", builtIn: 9, want: "10%"},
		{number: "499", custom: `"₹"0`, want: "₹499"},
		{number: "7", custom: `0" days"`, want: "7 days"},
		{number: "46054", builtIn: 14, want: "2026-02-01"},
		{number: "46054", custom: `[$-4009]dd/mm/yy`, want: "2026-02-01"},
		{number: "46054.75", builtIn: 22, want: "2026-02-01 18:00:00"},
		{number: "46054.75", custom: "d mmm h:mm AM/PM", want: "2026-02-01 18:00:00"},
		{number: "0.75", custom: "hh:mm", want: "18:00"},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			style := excelize.Style{NumFmt: c.builtIn}
			if c.custom != "" {
				style.CustomNumFmt = &c.custom
			}
			wantRows(t, workbook(t, c.number, style), table.XLSX, "5:q="+c.want)
		})
	}
}

func TestAWorkbookThatUnpacksTooLargeIsRefused(t *testing.T) {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", UncompressedSize64: 1 << 30})
	if err := errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	wantFault(t, &file, table.XLSX, fault.CodeTooLarge, "256 MB unpacked")
}

// FuzzReadWorkbook replaces one part of a sound workbook, since changes to the
// archive itself rarely get past its checksums.
func FuzzReadWorkbook(f *testing.F) {
	sound := workbook(f, "46054", excelize.Style{CustomNumFmt: new("dd/mm/yy")}).Bytes()
	parts, err := zip.NewReader(bytes.NewReader(sound), int64(len(sound)))
	if err != nil {
		f.Fatal(err)
	}
	for i, part := range parts.File {
		r, _ := part.Open()
		content, _ := io.ReadAll(r)
		f.Add(i, content)
		f.Add(i, []byte("<styleSheet><cellXfs><xf numFmtId=\"14\"/></cellXfs></styleSheet>"))
	}
	f.Fuzz(func(t *testing.T, replaced int, content []byte) {
		var file bytes.Buffer
		archive := zip.NewWriter(&file)
		for i, part := range parts.File {
			if i != replaced {
				_ = archive.Copy(part)
			} else if w, err := archive.CreateHeader(&zip.FileHeader{Name: part.Name}); err == nil {
				_, _ = w.Write(content)
			}
		}
		_ = archive.Close()
		if _, err := readFAQs(&file, table.XLSX); err != nil && !fault.Is(err, fault.CodeInvalid) {
			t.Errorf("%v is not a fault", err)
		}
	})
}
