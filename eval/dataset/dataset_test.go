package dataset_test

import (
	"reflect"
	"strings"
	"testing"

	"sahayak/eval/dataset"
)

func file(name, content string) dataset.File {
	return dataset.File{Name: name, Content: []byte(content)}
}

func TestIntentsReadAlikeFromEachFormat(t *testing.T) {
	plain := dataset.Message{Text: "hi there", Label: "greeting"}
	full := dataset.Message{Text: "hi there", Label: "greeting", Also: []string{"a", "b"}, Language: "english"}
	for name, c := range map[string]struct {
		content string
		want    dataset.Message
	}{
		"a.CSV":   {"Utterance,Label\nhi there,greeting\n", plain},
		"a.yml":   {"nlu:\n- intent: greeting\n  examples: |\n    - hi [there](place)\n", plain},
		"a.tsv":   {"text\tintent\talso\tlanguage\nhi there\tgreeting\t\"a\nb\"\tEnglish\n", full},
		"a.jsonl": {`{"text": "hi there", "intent": "greeting", "also": ["a", "b"], "language": "english"}`, full},
	} {
		got, err := dataset.Intents(file(name, c.content))
		if err != nil || len(got) != 1 {
			t.Fatalf("%s: %+v, %v", name, got, err)
		}
		if len(got[0].Also) == 0 {
			got[0].Also = nil
		}
		if !reflect.DeepEqual(got[0], c.want) {
			t.Errorf("%s: got %+v, want %+v", name, got[0], c.want)
		}
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestErrorsNameTheFileAndTheCause(t *testing.T) {
	sheet := file("faq.csv", "question,answer\nOpen today?,Yes.\n")
	for want, err := range map[string]error{
		"must end in .csv":     errorOf(dataset.Intents(file("bad.txt", "text,intent\n"))),
		"has no rows":          errorOf(dataset.Intents(file("bad.csv", "text,intent\n"))),
		"must not be empty":    errorOf(dataset.Intents(file("bad.csv", "text,intent\nhi,\n"))),
		"at most 4000":         errorOf(dataset.Texts(file("bad.csv", "text\n"+strings.Repeat("a", 4001)))),
		"only intents":         errorOf(dataset.Texts(file("bad.yml", "nlu: []"))),
		"from 1 to 1":          errorOf(dataset.Queries(file("bad.csv", "text,faq\nhi,2\n"), sheet)),
		"one of supported":     errorOf(dataset.Replies(file("bad.csv", "answer,evidence,label\na,b,c\n"))),
		"line 2: spans: 1 to":  errorOf(dataset.PersonalData(file("bad.jsonl", "\n"+`{"text": "hi", "spans": [{"start": 1, "end": 9}]}`))),
		"a part of the text":   errorOf(dataset.PersonalData(file("bad.jsonl", `{"text": "hi", "secrets": ["42"]}`))),
		"must be a JSON objec": errorOf(dataset.PersonalData(file("bad.jsonl", "text,secrets"))),
	} {
		if err == nil || !strings.HasPrefix(err.Error(), "bad.") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzPersonalData(f *testing.F) {
	f.Add(`{"text": "otp 1234", "secrets": ["1234"], "spans": [{"type": "otp", "start": 4, "end": 8}]}`)
	f.Fuzz(func(t *testing.T, content string) {
		messages, _ := dataset.PersonalData(file("a.jsonl", content))
		for _, m := range messages {
			for _, secret := range m.Secrets {
				if secret == "" || !strings.Contains(m.Text, secret) {
					t.Fatalf("%q is not in %q", secret, m.Text)
				}
			}
		}
	})
}
