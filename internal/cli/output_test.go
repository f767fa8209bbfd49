package cli

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"
)

func TestJSONCannotSteerATerminalAndKeepsItsText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text") + "\x1b\r\n\u009b\u202e\x7f"
		var (
			out  bytes.Buffer
			back string
		)
		if err := writeJSON(&out, text, ""); err != nil || json.Unmarshal(out.Bytes(), &back) != nil || back != text {
			t.Fatalf("%q was written as %s", text, &out)
		}
		if strings.ContainsFunc(out.String()+cell(text), steers) {
			t.Fatalf("%q or %q steers", &out, cell(text))
		}
	})
}

func TestADiffShowsEachChangeUnderItsKeys(t *testing.T) {
	before := strings.Split("name: a\nreply:\n  english: old\n  hindi: same\nexamples:\n  - one\n  - two\n  - three", "\n")
	after := strings.Split("name: a\nreply:\n  english: new\n  hindi: same\nexamples:\n  - one\n  - three\n  - four", "\n")
	want := []string{"  reply:", "-   english: old", "+   english: new", "  examples:", "-   - two", "+   - four"}
	if got := diffLines(before, after); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOf(rapid.SampledFrom([]string{"a", "b", "  c", ""}))
		before, after := lines.Draw(t, "before"), lines.Draw(t, "after")
		diff, growth := diffLines(before, after), 0
		for _, line := range diff {
			growth += map[byte]int{'+': 1, '-': -1}[line[0]]
		}
		if growth != len(after)-len(before) || (len(diff) == 0) != slices.Equal(before, after) {
			t.Fatalf("the diff is %q", diff)
		}
	})
}

func TestProgressAppearsForLongWorkAndIsErased(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for duration, want := range map[time.Duration]string{
			progressTick / 2:     "",
			progressTick * 3 / 2: eraseLine + "Importing: 25% of 2.0 MB (0s)" + eraseLine,
		} {
			var terminal bytes.Buffer
			p := &progress{doing: "Importing", total: 2e6}
			p.drawOn(&terminal)
			_, _ = p.Write(make([]byte, 5e5))
			time.Sleep(duration)
			if p.stop(); terminal.String() != want {
				t.Errorf("after %v: got %q, want %q", duration, &terminal, want)
			}
		}
	})
}
