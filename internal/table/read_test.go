package table_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"sahayak/internal/fault"
	"sahayak/internal/table"
)

var faqColumns = []table.Column{
	{Name: "question", Aliases: []string{"sawal"}, Required: true},
	{Name: "answer", Aliases: []string{"reply text", "जवाब"}, Required: true},
	{Name: "tags"},
}

// readFAQs returns each row as "number:question=answer".
func readFAQs(r io.Reader, f table.Format) (rows []string, err error) {
	for row, err := range table.Read(r, f, faqColumns) {
		if err != nil {
			return rows, err
		}
		rows = append(rows, fmt.Sprintf("%d:%s=%s", row.Number, row.Get("question"), row.Get("answer")))
	}
	return rows, nil
}

func wantRows(t *testing.T, r io.Reader, f table.Format, want ...string) {
	t.Helper()
	if got, err := readFAQs(r, f); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %.80q, %v; want %.80q", got, err, want)
	}
}

func wantFault(t *testing.T, r io.Reader, f table.Format, code fault.Code, message string) {
	t.Helper()
	if _, err := readFAQs(r, f); !fault.Is(err, code) || !strings.Contains(err.Error(), message) {
		t.Errorf("got %v, want a fault %q that says %q", err, code, message)
	}
}

func TestReadsCSVAsPeopleSaveIt(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("question\tanswer\r\nवापसी\t₹499\r\n")
	long := strings.Repeat("a", 70_000)
	for name, c := range map[string]struct {
		file string
		want []string
	}{
		"header only":         {"question,answer", nil},
		"header spelling":     {"Notes, REPLY_TEXT ,Question *\nx, a ,q", []string{"2:q=a"}},
		"first filled alias":  {"जवाब,replyText,answer,sawal\nc,b,,q", []string{"2:q=b"}},
		"semicolons":          {"question;answer\na, b, c;d, e", []string{"2:a, b, c=d, e"}},
		"pipes":               {"question|answer\nq|a", []string{"2:q=a"}},
		"sep line":            {"sep=;\r\nquestion;answer\r\nq;a", []string{"2:q=a"}},
		"titles":              {"Our FAQs, 2026\nQuestion\n\nquestion;answer\nq;a", []string{"5:q=a"}},
		"gaps":                {",question,,answer,\n,,,,\n\n,q,,a,", []string{"4:q=a"}},
		"joined exports":      {"question,answer\nq,a\n\uFEFFAnswer,Question\nb,r", []string{"2:q=a", "4:r=b"}},
		"lone CR":             {"question,answer\rq,a\rr,b\r", []string{"2:q=a", "3:r=b"}},
		"quoted line break":   {"question,answer\r\nq,\"a\r\n\"\"b\"\"\"\r\nr,c", []string{"2:q=a\n\"b\"", "3:r=c"}},
		"spaces round quotes": {`question, "answer"` + "\n" + `q, "a, b" `, []string{"2:q=a, b"}},
		"inch mark":           {"question,answer\n6\" pot?,8\" too", []string{`2:6" pot?=8" too`}},
		"short row":           {"question,answer,tags\nq", []string{"2:q="}},
		"trailing delimiter":  {"question,answer\nq,a,\nr,b", []string{"2:q=a", "3:r=b"}},
		"all rows padded":     {"question,answer,tags\nq,a,,\nr,b,t,", []string{"2:q=a", "3:r=b"}},
		"byte-order mark":     {"\uFEFF\"question\",answer\nq,a", []string{"2:q=a"}},
		"UTF-16":              {utf16, []string{"2:वापसी=₹499"}},
		"late non-ASCII":      {"question,answer\n" + long + ",₹", []string{"2:" + long + "=₹"}},
		"phones":              {"question,answer\n+919876543210,'+919876543210", []string{"2:+919876543210=+919876543210"}},
		"guarded zeros":       {"question,answer\n'tis,=\"0042\"", []string{"2:'tis=0042"}},
	} {
		t.Run(name, func(t *testing.T) { wantRows(t, strings.NewReader(c.file), table.CSV, c.want...) })
	}
}

func TestReadsJSON(t *testing.T) {
	for file, want := range map[string][]string{
		`{"Question":"q","answer":12345678901234567890,"x":{}}` + "\r\n\r\n" + `{"sawal":["a"," b",3],"answer":null}`: {
			"1:q=12345678901234567890", "3:a\nb\n3=",
		},
		"\uFEFF [\n{\n\"question\":\"q\",\"answer\":true},\n{\"question\":\"r\",\"answer\":\"'=b\"}\n]\n": {"2:q=true", "4:r='=b"},
		"[]": nil,
	} {
		wantRows(t, strings.NewReader(file), table.JSONLines, want...)
	}
}

func TestRefusesWhatItWouldMisread(t *testing.T) {
	const header, object = "question,answer\n", `{"question":"q","answer":"a"}` + "\n"
	huge := strings.Repeat("x", 2<<20)
	for name, c := range map[string]struct {
		format     table.Format
		file, want string
	}{
		"empty":            {table.CSV, "\n,\n", "the file is empty"},
		"no header":        {table.CSV, "q,a", "row 1, column question: is missing"},
		"missing column":   {table.CSV, "FAQs\nquestion;text\nq;a", `row 2, column answer: is missing from the names "question, text"`},
		"column twice":     {table.CSV, "question,answer,Answer", "row 1, column answer: appears twice"},
		"stray comma":      {table.CSV, header + "q,Yes, we do", "row 2, column C: the row has 3 cells"},
		"hidden overflow":  {table.CSV, "question,answer,tags\nq,a,\nr,Yes, we do,", "row 3, column D: the row has 4 cells"},
		"unclosed quote":   {table.CSV, header + "q,\"a\nr,b", "row 2, column B: a quote is opened"},
		"swallowed row":    {table.CSV, header + "q,\"a\nr,\"b\"", "row 2, column B: a quote is unclosed"},
		"Windows-1252":     {table.CSV, header + "q,caf\xe9", `row 2, column B: the text is not UTF-8; save the file as "CSV UTF-8"`},
		"bad after a mark": {table.CSV, "\uFEFF" + header + "q,caf\xe9", "not UTF-8"},
		"unmarked UTF-16":  {table.CSV, "q\x00u\x00", "row 1, column A: the text is not UTF-8"},
		"endless row":      {table.CSV, header + huge, "row 2, column A: the row is longer"},
		"endless quote":    {table.CSV, header + `"` + huge, "row 2, column A: a quote is not closed"},
		"empty JSON":       {table.JSONLines, " \n", "the file is empty"},
		"broken JSON":      {table.JSONLines, object + "\n{oops}", "row 3: is not valid JSON"},
		"cut JSON":         {table.JSONLines, object + `{"question":`, "row 2: is not valid JSON"},
		"cut array":        {table.JSONLines, "[" + object, "not closed"},
		"second array":     {table.JSONLines, "[]\n[" + object + "]", "row 2: is not valid JSON"},
		"stray brace":      {table.JSONLines, object + "}" + object, "row 2: is not valid JSON"},
		"no object":        {table.JSONLines, object + "7", "row 2: must be a JSON object"},
		"missing key":      {table.JSONLines, object + `{"question":"q"}`, "row 2, column answer: is missing"},
		"nested value":     {table.JSONLines, `{"question":"q","answer":{}}`, "row 1, column answer: must be a string"},
		"JSON not UTF-8":   {table.JSONLines, "{\"question\":\"\xe9\"}", "row 1: the text is not UTF-8"},
		"endless object":   {table.JSONLines, object + `{"question":"` + huge, "row 2: the row is longer"},
		"no workbook":      {table.XLSX, header, "not an xlsx workbook"},
		"unknown format":   {"pdf", header, `"pdf" is not one of`},
	} {
		t.Run(name, func(t *testing.T) { wantFault(t, strings.NewReader(c.file), c.format, fault.CodeInvalid, c.want) })
	}
}

func TestABrokenUploadIsNeverTakenForTheEnd(t *testing.T) {
	for f, file := range map[table.Format]string{
		table.CSV:       "question,answer\n" + strings.Repeat("q,a\n", 20_000),
		table.TSV:       "question\tanswer\nq\ta\n",
		table.JSONLines: `{"question":"q","answer":"a"}`,
		table.XLSX:      "PK",
	} {
		_, err := readFAQs(io.MultiReader(strings.NewReader(file), iotest.ErrReader(io.ErrUnexpectedEOF)), f)
		if !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("%s: got %v, want the reader's error", f, err)
		}
	}
}

func TestHasTellsAnEmptyCellFromAnAbsentColumn(t *testing.T) {
	var got []bool
	for _, file := range []string{"question,answer,tags\nq,a,\nr,b,", "question,answer\nq,a"} {
		for row := range table.Read(strings.NewReader(file), table.CSV, faqColumns) {
			got = append(got, row.Has("tags"))
			break
		}
	}
	if !slices.Equal(got, []bool{true, false}) {
		t.Errorf("Has = %v, want true and then false", got)
	}
}

func TestFormatOf(t *testing.T) {
	for contentType, want := range map[string]table.Format{
		"": table.CSV, "Text/Plain; charset=UTF-8": table.CSV, "application/vnd.ms-excel": table.CSV,
		"application/x-www-form-urlencoded": table.CSV, "application/json": table.JSONLines, "application/pdf": "",
	} {
		if got, err := table.FormatOf(contentType); got != want || (err != nil) != (want == "") {
			t.Errorf("FormatOf(%q) = %q, %v; want %q", contentType, got, err, want)
		}
	}
	for _, f := range formats {
		if got, _ := table.FormatOf(f.ContentType()); got != f {
			t.Errorf("the content type of %s is read as %q", f, got)
		}
	}
}

func TestProblemsListTheFirstFifty(t *testing.T) {
	var problems table.Problems
	if err := problems.Err(); err != nil {
		t.Fatalf("no problems gave %v", err)
	}
	for row := 2; row < 62; row++ {
		problems.Add(row, "answer", "is %s", "empty")
	}
	err, _ := errors.AsType[*fault.Error](problems.Err())
	if err.Message != "row 2, column answer: is empty (and 59 more)" || len(err.Details) != 50 || err.Details[49].Row != 51 {
		t.Errorf("got %q with %d details", err.Message, len(err.Details))
	}
}

func FuzzReadText(f *testing.F) {
	for _, seed := range []string{
		"sep=;\nT\nquestion;answer\r\n\"a\"\"\n\";'=b", `[{"question":["a",1],"answer":null}]`, "\xff\xfeq\x00",
		`{"question":"q","answer":1}` + "\n{",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, file string) {
		for _, format := range []table.Format{table.CSV, table.JSONLines} {
			if _, err := readFAQs(strings.NewReader(file), format); err != nil && !fault.Is(err, fault.CodeInvalid) {
				t.Errorf("%s: %v is not a fault", format, err)
			}
		}
	})
}

func BenchmarkReadMillionCSVRows(b *testing.B) {
	file := "question,answer,tags\n" + strings.Repeat("Where is my order?,\"On its way, by road.\",orders\r\n", 1_000_000)
	b.SetBytes(int64(len(file)))
	for b.Loop() {
		for _, err := range table.Read(strings.NewReader(file), table.CSV, faqColumns) {
			if err != nil {
				b.Fatal(err)
			}
		}
	}
}
