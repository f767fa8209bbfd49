package plain_test

import (
	"slices"
	"strings"
	"testing"

	"sahayak/internal/customer"
	"sahayak/internal/order/plain"
)

func TestStatus(t *testing.T) {
	for written, want := range map[string]string{
		"IN_TRANSIT": "In Transit", "out-for-delivery": "Out for Delivery", "wc-on-hold": "On Hold", "rto_initiated": "RTO Initiated",
		"Handed to DTDC": "Handed to DTDC", "भेज दिया": "भेज दिया", "": "",
	} {
		if got := plain.Status(written); got != want {
			t.Errorf("Status(%q) = %q, want %q", written, got, want)
		}
	}
}

func TestDate(t *testing.T) {
	for _, written := range []string{
		"2027-01-25", "2027/1/25", "25/01/2027", "1/25/2027", "25.01.2027", "01/25/27", "20270125", "25-Jan-27", "25 JANUARY 2027",
		"Mon, Jan 25th, 2027", "2027-01-25T23:30:00-05:00", "2027-01-25 10:00:00 +0530", "25/01/2027 5:00 PM",
	} {
		if got, err := plain.Date(written); got != "2027-01-25" || err != nil {
			t.Errorf("Date(%q) = %q, %v", written, got, err)
		}
	}
	for written, problem := range map[string]string{
		"": "", "2-3 days": "", "Jan 5-10": "", "5 Jan": "", "कल शाम": "", "by 25/01/2027": "", "Monday 10:00": "",
		"01/02/2027": "could be 2027-02-01 or 2027-01-02", "25/01/27": "could be", "31/02/2027": "not a date", "46392": "not a date",
	} {
		got, err := plain.Date(written)
		if got != written || (err == nil) != (problem == "") || err != nil && !strings.Contains(err.Error(), problem) {
			t.Errorf("Date(%q) = %q, %v; want it unchanged and %q", written, got, err, problem)
		}
	}
}

func FuzzDateIsSettledAtOnce(f *testing.F) {
	f.Add("Tue 5th Sept 2027 at 10:00")
	f.Fuzz(func(t *testing.T, written string) {
		once, _ := plain.Date(written)
		if twice, _ := plain.Date(once); twice != once {
			t.Errorf("%q became %q, then %q", written, once, twice)
		}
	})
}

func TestOwners(t *testing.T) {
	got := plain.Owners("0",
		[]string{"098765 43210", "n/a", "+919876543210 / 9123456780", "030/12345678"},
		[]string{"Asha <asha@example.com>", "ASHA@example.com", "none"})
	want := []customer.Contact{{Phone: "+919876543210", Email: "asha@example.com"}, {Phone: "9123456780"}, {Phone: "030/12345678"}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRefund(t *testing.T) {
	for _, c := range [][5]string{
		{"paid", "0.00", "500", "", ""},
		{"refunded", "", "500", "Refunded", ""},
		{"completed", "-500.0", "500.00", "Refunded", "500.0"},
		{"completed", "20", "500", "Partially Refunded", "20"},
		{"completed", "1e999999999", "500", "Refunded", "1e999999999"},
		{"completed", "1499", "₹1,499.00", "Refunded", "1499"},
	} {
		if status, amount := plain.Refund(c[0], c[1], c[2]); status != c[3] || amount != c[4] {
			t.Errorf("%q: got %q, %q", c, status, amount)
		}
	}
}
