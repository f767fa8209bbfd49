package cli_test

import (
	"regexp"
	"strings"
	"testing"
)

func TestLimitChangesOnlyWhatIsGiven(t *testing.T) {
	data := "--data=" + t.TempDir()
	_, made, _ := run(t.Context(), "keys", "create", "app", data, "--scopes=models", "--residency=in,eu", "--providers=a", "--mask", "--monthly-budget=5")
	id := regexp.MustCompile(`key_\w+`).FindString(made)

	shown, failure, _ := run(t.Context(), "keys", "limit", id, data, "--providers=", "--monthly-budget=2.5")
	if want := "Providers all Regions in,eu USD a month 2.5 Tokens a month unlimited Masks yes"; !strings.Contains(strings.Join(strings.Fields(shown), " "), want) {
		t.Errorf("got %q and %q, want %q", shown, failure, want)
	}
	if _, failure, code := run(t.Context(), "keys", "limit", id, data, "--cache-seconds=-1"); code == 0 || !strings.Contains(failure, "cacheSeconds") {
		t.Errorf("a negative time gave %d: %s", code, failure)
	}
}
