package plain

import (
	"strings"

	"github.com/shopspring/decimal"
)

// Refund returns an order's refund status and amount, given the amount that the
// store has paid back. The status, which may be of the order or of its payment,
// decides if it speaks of a refund. Otherwise a refund is called partial only if
// it is known to be less than the total.
func Refund(status, refunded, total string) (refundStatus, amount string) {
	if strings.ContainsAny(refunded, "123456789") {
		amount = strings.TrimPrefix(refunded, "-")
	}
	switch status = Status(status); {
	case status == Refunded || status == PartiallyRefunded:
		return status, amount
	case amount == "":
		return "", ""
	case strings.HasPrefix(Sum(amount, "-"+total), "-"):
		return PartiallyRefunded, amount
	}
	return Refunded, amount
}

// Sum adds amounts exactly and writes at least two decimal places. It returns ""
// if one of them is not a plain decimal number.
func Sum(amounts ...string) string {
	var sum decimal.Decimal
	for _, amount := range amounts {
		// An exponent could ask for any number of digits.
		if len(amount) > 40 || strings.ContainsAny(amount, "eE") {
			return ""
		}
		value, err := decimal.NewFromString(amount)
		if err != nil {
			return ""
		}
		sum = sum.Add(value)
	}
	if sum.Equal(sum.Round(2)) {
		return sum.StringFixed(2)
	}
	return sum.String()
}
