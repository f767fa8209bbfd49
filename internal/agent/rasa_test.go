package agent_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sahayak/internal/agent"
	"sahayak/internal/fault"
)

const rasaFile = `version: "3.1"
nlu:
- intent: book
  examples: |
    - a table for [two](guests)
    # a comment
    - [कल]{"entity": "day"} at [six][{"entity": "hour"}, {"entity": "time"}]
- synonym: two
  examples: |
    - a couple
---
nlu:
- intent: 404
  examples:
  - text: |
      page missing
    metadata: {sentiment: sad}
  - broken link
`

func TestReadRasaExamples(t *testing.T) {
	want := agent.Examples{
		{Text: "a table for two", Intent: "book"}, {Text: "कल at six", Intent: "book"},
		{Text: "page missing", Intent: "404"}, {Text: "broken link", Intent: "404"},
	}
	for _, file := range []string{rasaFile, "\ufeff" + strings.ReplaceAll(rasaFile, "\n", "\r\n")} {
		if got, err := agent.ReadRasaExamples(strings.NewReader(file)); err != nil || !slices.Equal(got, want) {
			t.Errorf("got %v, %v", got, err)
		}
	}
}

// hostileYAML has files that cost a careless reader far more than their size,
// each with a word of its refusal.
func hostileYAML() map[string][2]string {
	var bomb, keys strings.Builder
	bomb.WriteString("a0: &a0 [x, x]\n")
	for i := 1; i < 50; i++ {
		fmt.Fprintf(&bomb, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	for i := range 30_000 {
		fmt.Fprintf(&keys, "k%d: 1\n", i)
	}
	return map[string][2]string{
		"alias bomb":  {bomb.String() + "nlu: *a49\n", "alias"},
		"alias cycle": {"nlu: &a [*a]", "alias"},
		"deep flow":   {strings.Repeat("[", 1<<20), "depth"},
		"deep block":  {strings.Repeat("- ", 1<<20), "depth"},
		"many keys":   {keys.String(), "no intent"},
		"open marks":  {"nlu:\n- intent: a\n  examples: |\n    - " + strings.Repeat("[a](", 30_000), "at most"},
	}
}

func TestReadRasaExamplesRefusals(t *testing.T) {
	cases := hostileYAML()
	cases["empty"] = [2]string{"", "no intent"}
	cases["not YAML"] = [2]string{"nlu: [", "line 1"}
	cases["no hyphen"] = [2]string{"nlu:\n- intent: a\n  examples: |\n    - one\n    two\n", "row 5"}
	cases["no text"] = [2]string{"nlu:\n- intent: a\n  examples:\n  - txt: one\n", "row 4"}
	for name, c := range cases {
		_, err := agent.ReadRasaExamples(strings.NewReader(c[0]))
		if !fault.Is(err, fault.CodeInvalid) || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s: got %.200v, want a refusal about %q", name, err, c[1])
		}
	}
}

func BenchmarkHostileYAML(b *testing.B) {
	for name, c := range hostileYAML() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _ = agent.ReadRasaExamples(strings.NewReader(c[0]))
			}
		})
	}
}

func FuzzReadRasaExamples(f *testing.F) {
	for _, seed := range []string{rasaFile, "nlu: &a [*a]", "---\n---", "nlu: {intent: a}", "nlu: [{intent: [a], examples: {a: b}}]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, file string) {
		examples, err := agent.ReadRasaExamples(strings.NewReader(file))
		if err != nil && !fault.Is(err, fault.CodeInvalid) || (err == nil) == (len(examples) == 0) {
			t.Fatalf("got %v, %v", examples, err)
		}
		for _, example := range examples {
			if strings.TrimSpace(example.Text) == "" || example.Intent == "" {
				t.Fatalf("a blank in %+v", example)
			}
		}
	})
}
