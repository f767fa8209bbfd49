package sheet

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"sahayak/internal/customer"
	"sahayak/internal/fault"
	"sahayak/internal/order"
	"sahayak/internal/order/plain"
)

// Tidy writes an order's status as words and its date as YYYY-MM-DD, as Read does.
func Tidy(o order.Order) order.Order {
	o.ID = strings.TrimSpace(o.ID)
	o.Status, o.RefundStatus = plain.Status(o.Status), plain.Status(o.RefundStatus)
	o.ETA, _ = plain.Date(strings.TrimSpace(o.ETA)) // Check reports it
	return o
}

// Check holds one order to the rules of an import. Its error names the field.
func Check(o order.Order) error {
	for problem := range problems(o) {
		return problem
	}
	return nil
}

// rounded matches a long number that a spreadsheet has cut to 9.19877E+11.
var rounded = regexp.MustCompile(`^[+-]?\d(?:[.,]\d+[eE]\+?|[eE]\+)\d+$`)

// field is one value of an order, with its rules.
type field struct {
	name, value string
	maxLength   int
	// exact marks a value that is useless once a digit is lost.
	exact bool
}

func fieldsOf(o order.Order) [11]field {
	return [...]field{
		{colOrderID, o.ID, 64, true},
		{colStatus, o.Status, 200, false},
		{colETA, o.ETA, 200, false},
		{colCarrier, o.Carrier, 200, false},
		{colTrackingNumber, o.TrackingNumber, 200, true},
		{colTrackingURL, o.TrackingURL, 2000, false},
		{colItems, o.Items, plain.MaxLength, false},
		{colTotal, o.Total, 40, true},
		{colCurrency, o.Currency, 40, false},
		{colRefundStatus, o.RefundStatus, 200, false},
		{colRefundAmount, o.RefundAmount, 40, true},
	}
}

func contactFields(c customer.Contact) [3]field {
	return [...]field{{colPhone, c.Phone, 64, true}, {colEmail, c.Email, 254, false}, {colCustomerID, c.ID, 128, true}}
}

// problems yields at most one error for each value.
func problems(o order.Order) iter.Seq[*fault.Error] {
	return func(yield func(*fault.Error) bool) {
		stops := func(f field) bool {
			problem := f.problem()
			return problem != nil && !yield(problem)
		}
		if fields := fieldsOf(o); slices.ContainsFunc(fields[:], stops) {
			return
		}
		for _, owner := range o.Owners {
			if fields := contactFields(owner); slices.ContainsFunc(fields[:], stops) {
				return
			}
		}
		if len(o.Owners) > plain.MaxOwners {
			yield(fault.Invalid(colPhone, "an order may have at most %d phones and as many e-mail addresses", plain.MaxOwners))
		}
	}
}

// problem never quotes a contact, since errors may be logged.
func (f field) problem() *fault.Error {
	switch {
	case f.name == colOrderID && order.Number(f.value).Key() == "":
		return fault.Invalid(f.name, "is required, and must have a letter or a digit")
	case f.name == colStatus && strings.TrimSpace(f.value) == "":
		return fault.Invalid(f.name, "is required")
	case f.value == "":
		return nil
	case utf8.RuneCountInString(f.value) > f.maxLength:
		return fault.Invalid(f.name, "must have at most %d characters", f.maxLength)
	case f.exact && isRounded(f.value):
		return fault.Invalid(f.name, "was rounded by a spreadsheet to a form like 9.19877E+11, and its digits are lost; "+
			"send the store's export without saving it in Excel, or format the column as Text and enter it again")
	case f.name == colPhone && customer.PhoneKey(f.value) == "":
		return fault.Invalid(f.name, "is not a phone number")
	case f.name == colEmail && customer.EmailKey(f.value) == "":
		return fault.Invalid(f.name, "is not an e-mail address")
	case f.name == colTrackingURL && !plain.IsLink(f.value):
		return fault.Invalid(f.name, "must be a link that starts with https:// or http://")
	case f.name == colETA:
		if _, err := plain.Date(f.value); err != nil {
			return fault.Invalid(f.name, "%q %v", f.value, err)
		}
	}
	return nil
}

func isRounded(value string) bool {
	return strings.ContainsAny(value, "eE") && rounded.MatchString(value)
}
