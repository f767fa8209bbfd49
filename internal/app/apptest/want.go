package apptest

import (
	"strings"
	"testing"
)

// Want fails the test, and lets it go on, unless got is what is wanted.
func Want[T comparable](t testing.TB, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s: got %v, want %v", what, got, wanted)
	}
}

// WantIn checks that text holds every part.
func WantIn(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in %.2000s", part, text)
		}
	}
}

// WantNotIn checks that text holds none of the parts. where names the text, which
// may be a whole database.
func WantNotIn(t testing.TB, where, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if at := strings.Index(text, part); at >= 0 {
			t.Errorf("%q is in %s: %.200q", part, where, text[max(at-80, 0):])
		}
	}
}
