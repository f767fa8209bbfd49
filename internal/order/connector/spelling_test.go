package connector

import (
	"regexp"
	"testing"

	"sahayak/internal/order"
)

func FuzzSpellingsAreSafeAndMeanTheSameOrder(f *testing.F) {
	for _, seed := range []string{"#1042", "ord 1042", `1" OR *`, "ऑर्डर 7", "a-b", "--1--"} {
		f.Add(seed)
	}
	safe := regexp.MustCompile(`^[\p{L}\p{Nd}#_./-]+$`)
	f.Fuzz(func(t *testing.T, written string) {
		number := order.Number(written)
		s := spell(number, "EN-")
		if s.bare != "" && len(s.all) == 0 {
			t.Errorf("%q has no spelling", written)
		}
		for _, spelling := range s.all {
			if !safe.MatchString(spelling) || !number.Names(order.Number(spelling)) {
				t.Errorf("%q is spelt %q", written, spelling)
			}
		}
	})
}
