package agent_test

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"

	"sahayak/internal/agent"
	"sahayak/internal/fault"
	"sahayak/internal/table"
)

var textFormats = []table.Format{table.CSV, table.TSV, table.JSONLines}

// accepted fails the test on an error that a user may not be shown.
func accepted(t *testing.T, rows int, err error) bool {
	t.Helper()
	if err != nil && !fault.Is(err, fault.CodeInvalid) {
		t.Fatalf("%v is not a fault", err)
	}
	return err == nil && rows > 0
}

func FuzzImportedFAQsExportAndImportUnchanged(f *testing.F) {
	f.Add("question,answer,phrasings\nDo you ship?,\"Yes, \"\"always\"\"\",\"ship?\nभेजते हो\"\n'=1,+91 98765,@a")
	f.Add("q;a;hindi\r\nA;b;ग\r\na?;b;")
	f.Add(`{"question":" q\t","answer":"'-1","phrasings":["a","a\r"]}`)
	f.Fuzz(func(t *testing.T, file string) {
		for _, format := range textFormats {
			sheet, err := agent.ReadFAQs(strings.NewReader(file), format)
			if !accepted(t, len(sheet.FAQs), err) {
				continue
			}
			var d agent.Definition
			if first, second := sheet.ApplyTo(&d), sheet.ApplyTo(&d); first.Created != len(sheet.FAQs) || second.Unchanged != len(sheet.FAQs) {
				t.Fatalf("%d FAQs came to %+v, and then %+v", len(sheet.FAQs), first, second)
			}
			for _, format := range textFormats {
				var export bytes.Buffer
				if err := agent.WriteFAQs(&export, format, sheet.FAQs); err != nil {
					t.Fatal(err)
				}
				if again, err := agent.ReadFAQs(&export, format); err != nil || !reflect.DeepEqual(again.FAQs, sheet.FAQs) {
					t.Fatalf("as %s, %#v came back as %#v, %v", format, sheet.FAQs, again.FAQs, err)
				}
			}
		}
	})
}

func FuzzImportedExamplesExportAndImportUnchanged(f *testing.F) {
	f.Add("text,intent\nhello,greeting\n\"Hello!\n\",Greeting\n=1,'+a")
	f.Add(`{"utterance":"नमस्ते\t","label":1}`)
	f.Fuzz(func(t *testing.T, file string) {
		for _, format := range textFormats {
			examples, err := agent.ReadExamples(strings.NewReader(file), format)
			if !accepted(t, len(examples), err) {
				continue
			}
			var d agent.Definition
			if first, second := examples.ApplyTo(&d), examples.ApplyTo(&d); first.Created != len(d.Examples()) || second.Unchanged != len(examples) {
				t.Fatalf("%d examples came to %+v, and then %+v", len(examples), first, second)
			}
			for _, format := range textFormats {
				var export bytes.Buffer
				if err := agent.WriteExamples(&export, format, &d); err != nil {
					t.Fatal(err)
				}
				if again, err := agent.ReadExamples(&export, format); err != nil || !slices.Equal(again, d.Examples()) {
					t.Fatalf("as %s, %q came back as %q, %v", format, d.Examples(), again, err)
				}
			}
		}
	})
}
