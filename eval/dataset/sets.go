package dataset

import (
	"bytes"
	"strconv"

	"sahayak/internal/agent"
	"sahayak/internal/table"
)

// Message is a text with its label.
type Message struct {
	Text, Label string
	Also        []string // other acceptable labels
	Language    string   // "" if the file does not say
}

// Intents reads messages labelled with intents, from a table or Rasa NLU YAML.
func Intents(f File) ([]Message, error) {
	if contentType, _ := f.ContentType(); contentType == yamlType {
		examples, err := agent.ReadRasaExamples(bytes.NewReader(f.Content))
		messages := make([]Message, len(examples))
		for i, example := range examples {
			messages[i] = Message{Text: example.Text, Label: example.Intent}
		}
		return checked(f, messages, err)
	}
	intent := table.Column{Name: "intent", Aliases: []string{"label", "intent name", "category"}, Required: true}
	return readRows(f, []table.Column{textColumn, intent, languageColumn, {Name: "also"}}, func(c cells) Message {
		return Message{Text: c.message(), Label: c.required("intent"), Also: c.list("also"), Language: c.language()}
	})
}

// Labelled reads messages whose column holds one of the given labels.
func Labelled(f File, column string, labels ...string) ([]Message, error) {
	return readRows(f, []table.Column{textColumn, {Name: column, Required: true}}, func(c cells) Message {
		return Message{Text: c.message(), Label: c.oneOf(column, labels)}
	})
}

// Texts reads messages and ignores any labels.
func Texts(f File) ([]string, error) {
	return readRows(f, []table.Column{textColumn}, cells.message)
}

// Query is a question for a sheet of FAQs.
type Query struct {
	Text, Language string
	// FAQ counts the sheet's questions from 1. It is 0 if none of them answers.
	FAQ int
}

// Queries reads queries, and checks them against their sheet of FAQs.
func Queries(queries, sheet File) ([]Query, error) {
	format, err := sheet.format()
	if err != nil {
		return nil, err
	}
	read, err := agent.ReadFAQs(bytes.NewReader(sheet.Content), format)
	if _, err := checked(sheet, read.FAQs, err); err != nil {
		return nil, err
	}
	faqs := len(read.FAQs)
	return readRows(queries, []table.Column{textColumn, languageColumn, {Name: "faq", Required: true}}, func(c cells) Query {
		number, err := strconv.Atoi(c.Get("faq"))
		if err != nil || number < 0 || number > faqs {
			c.refuse("faq", "must be the number of an FAQ from 1 to %d, or 0 for none", faqs)
		}
		return Query{Text: c.message(), Language: c.language(), FAQ: number}
	})
}

// Reply is an answer, and the evidence that it should rest on.
type Reply struct {
	Text, Evidence string
	Supported      bool
}

// Replies reads replies labelled supported or unsupported.
func Replies(f File) ([]Reply, error) {
	columns := []table.Column{
		{Name: "answer", Aliases: []string{"reply"}, Required: true},
		{Name: "evidence", Required: true},
		{Name: "label", Required: true},
	}
	return readRows(f, columns, func(c cells) Reply {
		label := c.oneOf("label", []string{"supported", "unsupported"})
		return Reply{Text: c.required("answer"), Evidence: c.Get("evidence"), Supported: label == "supported"}
	})
}
