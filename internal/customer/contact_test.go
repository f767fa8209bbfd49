package customer_test

import (
	"testing"

	"sahayak/internal/customer"
)

var phonePairs = map[[2]string]bool{
	{"098765 43210", "+919876543210"}:        true,
	{"98765-43210", "0091 98765 43210"}:      true,
	{"919876543210", "+91 (98765) 43210"}:    true,
	{"+91 098765 43210", "+919876543210"}:    true,
	{"+44 (0)20 7946 0000", "+442079460000"}: true,
	{"050 123 4567", "+971501234567"}:        true,
	{"+19876543210", "+919876543210"}:        false,
	{"876543210", "+919876543210"}:           false,
	{"876543210", "9876543210"}:              false,
	{"43210", "43210"}:                       false,
	{"0000000000", "0000000000"}:             false,
	{"n/a", "n/a"}:                           false,
	{"", ""}:                                 false,
}

func TestPhones(t *testing.T) {
	for pair, want := range phonePairs {
		if got := (customer.Contact{Phone: pair[0]}).Matches(customer.Contact{Phone: pair[1]}); got != want {
			t.Errorf("%q matches %q: %v", pair[0], pair[1], got)
		}
	}
}

func FuzzPhonesMatchBothWaysAndShareAKey(f *testing.F) {
	for pair := range phonePairs {
		f.Add(pair[0], pair[1])
	}
	f.Fuzz(func(t *testing.T, x, y string) {
		a, b := customer.Contact{Phone: x}, customer.Contact{Phone: y}
		if a.Matches(b) != b.Matches(a) || a.Matches(b) && customer.PhoneKey(x) != customer.PhoneKey(y) {
			t.Errorf("%q and %q", x, y)
		}
	})
}

func TestEmailsAndIDs(t *testing.T) {
	for pair, want := range map[[2]customer.Contact]bool{
		{{Email: " Asha@Example.com"}, {Email: "asha@example.com"}}: true,
		{{Email: "asha@example.com"}, {Email: "asha@example.org"}}:  false,
		{{Email: "none"}, {Email: "none"}}:                          false,
		{{ID: "7", Phone: "9876543210"}, {ID: "7"}}:                 true,
		{{ID: "9876543210"}, {Phone: "9876543210"}}:                 false,
	} {
		if got := pair[0].Matches(pair[1]); got != want {
			t.Errorf("%v matches %v: %v", pair[0], pair[1], got)
		}
	}
}
