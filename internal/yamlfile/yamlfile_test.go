package yamlfile_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"sahayak/internal/yamlfile"
)

type item struct {
	Name  string `json:"name" required:"true" maxLength:"5"`
	Kind  string `json:"kind,omitempty" enum:"a,b"`
	Count int    `json:"count" minimum:"1"`
}

type document struct {
	Text   string            `json:"text,omitempty"`
	Texts  []string          `json:"texts,omitempty"`
	On     bool              `json:"enabled,omitempty"`
	Share  float64           `json:"share,omitempty"`
	Items  []item            `json:"items,omitempty"`
	Labels map[string]string `json:"labels,omitempty"`
	Any    json.RawMessage   `json:"any,omitempty"`
}

func TestAFileReadsAsAPersonWouldWriteIt(t *testing.T) {
	const file = `text: |-
  नमस्` + "\u200d" + `ते 🙏
  second: line

  # fourth
texts:
  - plain, with a comma
  - "007"
  - "no"
  - "a: b"
  - "\x1b[2J"
items:
  - name: one
    count: 2
any:
  z:
    - - 1.50
      - null
    - {}
  a: "1"
`
	var d document
	if err := yamlfile.Unmarshal([]byte(file), &d); err != nil {
		t.Fatal(err)
	}
	if want := `{"z":[[1.50,null],{}],"a":"1"}`; string(d.Any) != want {
		t.Errorf("any is %s, want %s", d.Any, want)
	}
	written, _ := yamlfile.Marshal(d)
	if diff := cmp.Diff(file, string(written)); diff != "" {
		t.Error(diff)
	}
}

func TestDefaultsAliasesAndBareNumbers(t *testing.T) {
	got := document{Share: 0.5}
	err := yamlfile.Unmarshal([]byte("text: &n 0042\ntexts: [*n, yes]\nshare:\nitems: [{name: a}]"), &got, item{Count: 3})
	want := document{Text: "0042", Texts: []string{"0042", "yes"}, Share: 0.5, Items: []item{{Name: "a", Count: 3}}}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestJSONKeepsEachValueOnItsLine(t *testing.T) {
	got, err := yamlfile.ToJSON([]byte("# note\na: &n 0089\nb:\n  - |\n    x\n  - *n\nc: [.5, +919876543210, True, '1', 1e3]\nd:\n"))
	if want := "\n{\"a\":\"0089\",\n\"b\":\n[\"x\\n\",\n\n\"0089\"],\n\"c\":[0.5,\"+919876543210\",true,\"1\",1e3],\n\"d\":null}"; err != nil || string(got) != want {
		t.Errorf("got %q, %v, want %q", got, err, want)
	}
}

var mistakes = map[string]string{
	"text: a\ntxt: b":                   `line 2: unknown key "txt"`,
	"text: a\n\ntext: b":                `line 3: the key "text" is also on line 1`,
	"texts:\n  - a\n  - b: c":           "line 3: texts: must be text",
	"texts: a":                          "line 1: texts: must be a list",
	"enabled: yes":                      "line 1: enabled: must be true or false",
	"share: .nan":                       "line 1: share: must be a number",
	"items:\n- name: a\n  count: 1.5":   "line 3: items.count: must be a whole number",
	"items:\n- name: a\n  count: 0":     "line 3: items.count: must be at least 1",
	"items:\n- name: a\n  kind: c":      "line 3: items.kind: must be one of a, b",
	"items:\n- name: longer":            "line 2: items.name: must have at most 5 characters",
	"items:\n- kind: a":                 "line 2: items.name: is required",
	"any: .inf":                         "line 1: any: is not a value that JSON has",
	"text: !!binary aGk=":               "line 1: tags",
	"labels: &l {a: b}\nany: {<<: *l}":  "line 2: tags (!) and merges",
	"text: a\n---\ntext: b":             "line 2: a second document",
	"share: 1\ntext: a\n\tany: 1":       "line 3: not valid YAML: indent with spaces",
	"items:\n\t- name: a":               "line 2: not valid YAML: indent with spaces",
	"text: a\nany: [1,\n  2":            "line 2: not valid YAML",
	"any: [1":                           "line 1: not valid YAML",
	"text: a\nany: [1,\n  '2' 3,\n  4]": "line 3: not valid YAML",
	"text: a\nshare: \xff":              "line 2: not valid YAML",
	"text: a\n\nshare: \x1b":            "line 3: not valid YAML",
	"text: a\nshare: *other":            "line 2: not valid YAML: unknown anchor",
	"text: &a a\nshare: *a":             "line 2: share: must be a number",
	"text: a\nitems:\n" + strings.Repeat("  - name: a\n", 500) + "   kind: a\n" + strings.Repeat("  - name: a\n", 500): "line 503: not valid YAML",
	"text: a\ntexts: [\n" + strings.Repeat("  a\n", 500):                                                               "line 2: not valid YAML",
	"# nothing":                              "the file is empty",
	"any: &self [*self]":                     "nested more than 100 deep",
	"any: " + strings.Repeat("[", 1e5):       "depth",
	"any: [" + strings.Repeat("1,", 2e6):     "more than 2000000 of the marks",
	strings.Repeat(" ", yamlfile.MaxBytes+1): "at most 32 MB",
	laughs():                                 "aliases add more than 1 MB",
}

func laughs() string {
	var file strings.Builder
	file.WriteString("any:\n  - &a0 ha\n")
	for i := range 20 {
		fmt.Fprintf(&file, "  - &a%d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 9))
	}
	return file.String()
}

func TestMistakesAreNamedWithTheirLine(t *testing.T) {
	for file, want := range mistakes {
		if err := yamlfile.Unmarshal([]byte(file), &document{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %s", file, err, want)
		}
	}
}

// survives checks a text in each place, with our reader and with the library's own.
func survives(t interface{ Fatalf(string, ...any) }, text string) {
	want := document{Text: text, Texts: []string{text, text}, Labels: map[string]string{text: text}}
	file, _ := yamlfile.Marshal(want)
	var ours, theirs document
	if err := yamlfile.Unmarshal(file, &ours); err != nil || !cmp.Equal(ours, want) {
		t.Fatalf("%q came back as %+v, %v, from\n%s", text, ours, err, file)
	}
	if err := yaml.Unmarshal(file, &theirs); err != nil || !cmp.Equal(theirs, want) {
		t.Fatalf("the library read %q as %+v, %v, from\n%s", text, theirs, err, file)
	}
}

func TestAnyTextSurvives(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", "क", "🙏", "\n", "\n", " ", "\t", "\r", ":", "#", "-", "---", "<<", "'", `"`, `\`, "null", "1e3", "\u00a0", "\u0085", "\u2028", "\ufeff"})
	survives(t, strings.Repeat("long ", 500))
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			survives(t, strings.Join(rapid.SliceOfN(rapid.OneOf(pieces, pieces, pieces, rapid.String()), 0, 8).Draw(t, "text"), ""))
		}
	})
}

func FuzzFile(f *testing.F) {
	for file := range mistakes {
		if len(file) < 100 {
			f.Add(file)
		}
	}
	f.Add("any: {a: [1, 0x1f, 2027-01-31, ~, True]}\ntext: |\n  two\n  lines\n")
	f.Fuzz(func(t *testing.T, file string) {
		if utf8.ValidString(file) {
			survives(t, file)
		}
		var first, second document
		if yamlfile.Unmarshal([]byte(file), &first, item{Count: 1}) != nil {
			return
		}
		written, err := yamlfile.Marshal(first)
		if err == nil {
			err = yamlfile.Unmarshal(written, &second)
		}
		if again, _ := yamlfile.Marshal(second); err != nil || string(again) != string(written) && string(first.Any) != "null" {
			t.Fatalf("%v:\n%s\nbecame\n%s", err, written, again)
		}
	})
}
