package agent

import (
	"errors"
	"io"
	"reflect"
	"strings"

	"sahayak/internal/fault"
	"sahayak/internal/table"
)

var faqColumns = []table.Column{
	{Name: "question", Aliases: []string{"questions", "q", "faq", "सवाल", "प्रश्न"}, Required: true},
	{Name: "answer", Aliases: []string{"answers", "a", "response", "reply", "जवाब", "उत्तर"}, Required: true},
	{Name: "answerHinglish", Aliases: []string{"hinglish", "hinglish answer"}},
	{Name: "answerHindi", Aliases: []string{"hindi", "hindi answer"}},
	{Name: "phrasings", Aliases: []string{"other phrasings", "variations", "alternatives"}},
}

// Imported counts what an import did with its rows.
type Imported struct {
	Created   int `json:"created"`
	Updated   int `json:"updated"`
	Unchanged int `json:"unchanged"`
}

// FAQSheet is a file of FAQs, read and checked.
type FAQSheet struct {
	FAQs []FAQ
	// An FAQ keeps what the file has no column for.
	hasHinglish, hasHindi, hasPhrasings bool
}

// ReadFAQs reads a sheet. If any row is wrong it returns them all as one error.
func ReadFAQs(r io.Reader, format table.Format) (FAQSheet, error) {
	var (
		sheet    FAQSheet
		problems table.Problems
		seen     = map[string]int{}
		rows     []int
	)
	for row, err := range table.Read(r, format, faqColumns) {
		if err != nil {
			return FAQSheet{}, err
		}
		f := sheet.parse(row)
		if invalid, ok := errors.AsType[*fault.Error](f.validate()); ok {
			problems.Add(row.Number, invalid.Field, "%s", invalid.Message)
			continue
		}
		if first, repeated := seen[Sameness(f.Question)]; repeated {
			if sheet.FAQs[first].Answer != f.Answer {
				problems.Add(row.Number, "question", "is also in row %d, with another answer", rows[first])
			}
			continue
		}
		if len(sheet.FAQs) == MaxFAQs {
			return FAQSheet{}, fault.New(fault.CodeTooLarge, "an agent holds at most %d FAQs", MaxFAQs)
		}
		seen[Sameness(f.Question)] = len(sheet.FAQs)
		sheet.FAQs, rows = append(sheet.FAQs, f), append(rows, row.Number)
	}
	return sheet, problems.Err()
}

func (s *FAQSheet) parse(row table.Row) FAQ {
	s.hasHinglish = s.hasHinglish || row.Has("answerHinglish")
	s.hasHindi = s.hasHindi || row.Has("answerHindi")
	s.hasPhrasings = s.hasPhrasings || row.Has("phrasings")
	f := FAQ{
		Question:       row.Get("question"),
		Answer:         row.Get("answer"),
		AnswerHinglish: row.Get("answerHinglish"),
		AnswerHindi:    row.Get("answerHindi"),
		Phrasings:      []string{row.Get("phrasings")},
	}
	f.Tidy()
	return f
}

// ApplyTo adds the sheet's FAQs to d. One whose question d already has takes
// that FAQ's place, so importing twice makes no duplicates.
func (s FAQSheet) ApplyTo(d *Definition) Imported {
	existing := make(map[string]FAQ, len(d.FAQs))
	for _, f := range d.FAQs {
		existing[Sameness(f.Question)] = f
	}
	var count Imported
	for _, f := range s.FAQs {
		old, found := existing[Sameness(f.Question)]
		if !found {
			old = NewFAQ()
		}
		f = s.merged(old, f)
		switch {
		case !found:
			count.Created++
		case reflect.DeepEqual(f, old):
			count.Unchanged++
		default:
			count.Updated++
		}
		FAQs.Put(d, f)
	}
	return count
}

func (s FAQSheet) merged(old, f FAQ) FAQ {
	f.ID = old.ID
	if !s.hasHinglish {
		f.AnswerHinglish = old.AnswerHinglish
	}
	if !s.hasHindi {
		f.AnswerHindi = old.AnswerHindi
	}
	if !s.hasPhrasings {
		f.Phrasings = old.Phrasings
	}
	return f
}

// WriteFAQs writes a sheet that ReadFAQs reads back unchanged.
func WriteFAQs(w io.Writer, format table.Format, faqs []FAQ) error {
	return table.Write(w, format, header(faqColumns), func(yield func([]string) bool) {
		for _, f := range faqs {
			if !yield([]string{f.Question, f.Answer, f.AnswerHinglish, f.AnswerHindi, strings.Join(f.Phrasings, "\n")}) {
				return
			}
		}
	})
}

func header(columns []table.Column) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return names
}
