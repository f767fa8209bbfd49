package reply

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"sahayak/internal/nlu/language"
)

func TestEveryLineHasThreeLanguagesAndTheSamePlaceholders(t *testing.T) {
	for line, text := range Shipped() {
		if len(text.Wordings()) != 3 {
			t.Errorf("%s lacks a language", line)
		}
	}
	if err := Overrides(Shipped()).Validate(); err != nil {
		t.Error(err)
	}
}

func TestEveryLineHasAConstantAndAWording(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "lines.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	var declared []Line
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.ValueSpec); ok && len(spec.Values) == 1 {
			if literal, ok := spec.Values[0].(*ast.BasicLit); ok {
				declared = append(declared, Line(strings.Trim(literal.Value, `"`)))
			}
		}
	}
	slices.Sort(declared)
	if worded := slices.Sorted(maps.Keys(Shipped())); !slices.Equal(declared, worded) {
		t.Errorf("declared %v\nworded %v", declared, worded)
	}
}

func TestOverridesKeepTheirPlaceholders(t *testing.T) {
	for cause, overrides := range map[string]Overrides{
		"not one of":   {"greeting": {English: "Hi"}},
		"placeholders": {HandedOver: {Hindi: "भेज दिया है।"}},
	} {
		if err := overrides.Validate(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error that says %q", err, cause)
		}
	}
}

func TestFill(t *testing.T) {
	values := Values{"a": "{b}", "b": "2", "x.y": "3"}
	for _, c := range []struct {
		template, want string
		complete       bool
	}{
		{"{a} {b} {x.y}", "{b} 2 3", true},
		{"{ a } {} {{b}} {b", "{ a } {} {2} {b", true},
		{"[{missing}]", "[]", false},
	} {
		if got, complete := Fill(c.template, values); got != c.want || complete != c.complete {
			t.Errorf("%q: got %q, %v", c.template, got, complete)
		}
	}
}

func TestMomentInHindi(t *testing.T) {
	at := time.Date(2031, 3, 14, 9, 30, 0, 0, time.FixedZone("IST", 0))
	if got, want := Moment(at, language.Hindi), "शुक्रवार, 14 मार्च 2031, 09:30 IST"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
