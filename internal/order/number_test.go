package order_test

import (
	"testing"

	"sahayak/internal/order"
)

func TestNames(t *testing.T) {
	for pair, want := range map[[2]order.Number]bool{
		{"1042", "#1042"}: true, {"ord 1042", "#1042"}: true, {"1042", "ORD-1042"}: true, {"403 1234567", "403-1234567"}: true,
		{"EN1042", "FR1042"}: false, {"1042", "1042-A"}: false, {"042", "1042"}: false, {"#", ""}: false,
	} {
		if got := pair[0].Names(pair[1]); got != want {
			t.Errorf("%q.Names(%q) = %v", pair[0], pair[1], got)
		}
	}
}

// Otherwise another spelling would miss the index, or bring fresh guesses.
func FuzzSpellingsOfAnOrderShareItsCore(f *testing.F) {
	f.Add("ord 1042", "#1042")
	f.Add("abc", "A-B-C")
	f.Fuzz(func(t *testing.T, a, b string) {
		if written, id := order.Number(a), order.Number(b); written.Names(id) && written.Core() != id.Core() {
			t.Errorf("%q names %q, but has another core", a, b)
		}
	})
}
