package safety

import (
	"strings"
	"testing"
	"testing/fstest"

	"sahayak/internal/nlu/text"
)

func loadText(content string) (*phrasebook, error) {
	return load(fstest.MapFS{"phrases/test.txt": {Data: []byte(content)}})
}

func TestNotation(t *testing.T) {
	for _, c := range []struct{ phrase, matches, misses string }{
		{"a b|c", "A c", "a, c"},
		{"a @set", "a y", "a z"},
		{"a ~2 b", "a one two b", "a one two three b"},
		{"a ~2 b", "a b", "a. b"},
		{"a b?? c", "a b b c", "a b b b c"},
		{"^ a $", "so, a!", "so a"},
		{"!b a", "c a", "b a"},
		{"a !b", "a", "a b"},
		{"dont <number>", "don't 12", "don't #12"},
	} {
		book, err := loadText("@set = x y\n[threat]\n" + c.phrase)
		if err != nil {
			t.Fatal(err)
		}
		for message, want := range map[string]int{c.matches: 1, c.misses: 0} {
			if got := book.match(book.read(nil, text.Analyze(message), nil))[threatList]; got != want {
				t.Errorf("%q on %q: %d matches, want %d", c.phrase, message, got, want)
			}
		}
	}
}

func TestMistakesAreLocated(t *testing.T) {
	for _, line := range []string{"[rudeness]", "a @missing", "a? b", "a ~x b", "a,", "a||b"} {
		if _, err := loadText("# comment\n" + line); err == nil || !strings.HasPrefix(err.Error(), "phrases/test.txt:2: ") {
			t.Errorf("%q: got %v", line, err)
		}
	}
}

func FuzzPhrasebook(f *testing.F) {
	f.Add("@s = a b\n[slur]\n!c @s ~2 d? $, word", "a x d. w*rd")
	f.Fuzz(func(t *testing.T, content, message string) {
		book, err := loadText(content)
		if err != nil || len(content) > 80 {
			return
		}
		for _, count := range book.match(book.read(nil, text.Analyze(message), nil)) {
			if count > strings.Count(content, "\n")+1 {
				t.Errorf("a line was counted twice")
			}
		}
	})
}
