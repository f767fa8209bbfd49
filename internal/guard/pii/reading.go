package pii

import (
	"bytes"

	"sahayak/internal/nlu/text"
)

// certainty ranks the readings of one run of digits.
type certainty uint8

const (
	named    certainty = iota // only a cue says so
	shaped                    // it has the length and grouping of its kind
	verified                  // and its checksum holds
)

// reading is what a number is taken for. Its zero value means "not personal".
type reading struct {
	kind      Kind
	certainty certainty
	last      int // the number's last token
}

func (f *finder) read(n *number) reading {
	if n.plus && n.n >= 8 && n.n <= 15 {
		if n.isMobile() {
			return reading{kind: Phone, certainty: shaped}
		}
		return reading{kind: Phone}
	}
	if n.isDate() || n.isRange() || n.isMarketplaceOrder() || n.n <= 9 && f.isAmount(n.first, n.last) {
		return reading{}
	}
	c := f.nearestCue(n.first, n.last, n.n)
	if f.At(n.first-1) == "#" && (c.role == "" || c.distance > 0) {
		return reading{}
	}
	if c.adjacent(roleOrder) && n.isMobile() && f.isCalledPhone(n) {
		c.role = rolePhone
	}
	return n.read(c)
}

// read weighs a number's shape against its cue. A checksum passes one random
// number in ten, so a cue outranks it.
func (n *number) read(c cue) reading {
	shape := n.shape()
	if c.keeps() {
		// Nobody writes an order number the way a card is printed, and a reference
		// some words away does not explain a mobile number.
		printedCard := shape.kind == Card && shape.certainty == verified && n.count > 1
		if printedCard && c.role == roleOrder || c.distance > 0 && (printedCard || n.isMobile() && (n.count > 1 || c.distance > 1)) {
			return shape
		}
		return reading{}
	}
	kind := n.kindNamedBy(c)
	switch {
	case kind == "" || kind == shape.kind && shape.kind != "":
		return shape
	case shape.kind != "" && (c.distance > 0 && (n.isMobile() || shape.certainty == verified) || kind == Phone && shape.kind == Card):
		return shape
	}
	return reading{kind: kind, certainty: shape.certainty}
}

// kindNamedBy returns the kind that c calls the number, if it is close enough.
// The shorter a number, the more else it could be, and the closer its cue must stand.
func (n *number) kindNamedBy(c cue) Kind {
	switch {
	case c.role == roleCard:
		return Card
	case c.role == roleAadhaar:
		return Aadhaar
	case c.role == roleSSN:
		return SSN
	case (c.role == roleAccount || c.role == roleBranch) && (n.n >= 11 || c.distance <= 1):
		return BankAccount
	case c.role == rolePhone && (c.distance == 0 || c.distance <= 3 && (n.count > 1 || n.n == 10)):
		return Phone
	case n.dotted, n.count > 1 && n.groups[0] != n.groups[1]:
		return ""
	case c.role == roleOTP && (c.distance <= 2 || c.distance <= 5 && (n.n == 4 || n.n == 6)), c.role == roleCVV && n.n == 6 && c.distance <= 1:
		return OTP
	case c.role == roleCVV && c.distance <= 3:
		return CVV
	case c.role == roleSecretPIN && c.distance <= 2, c.role == rolePIN && n.n == 4 && c.distance <= 1:
		return Password
	}
	return ""
}

// shape returns what the number looks like with no cue at all.
func (n *number) shape() reading {
	digits := n.digits[:n.n]
	issued := digits[0] >= '2' && digits[0] <= '6'
	printed := n.grouped(4, 4, 4, 4) || n.grouped(4, 6, 5) || n.grouped(4, 6, 4)
	switch {
	case n.isMobile():
		return reading{kind: Phone, certainty: shaped}
	case n.n >= 13 && (issued || n.hasPrefix("81")) && (n.count == 1 || n.groups[0] == 4) && luhn(digits):
		return reading{kind: Card, certainty: verified}
	case printed, issued && n.grouped(16):
		return reading{kind: Card, certainty: shaped}
	case digits[0] >= '2' && (n.grouped(4, 4, 4) || n.grouped(12) && verhoeff(digits)):
		return reading{kind: Aadhaar, certainty: shaped}
	case n.grouped(3, 2, 4) && !n.dotted:
		return reading{kind: SSN, certainty: shaped}
	case n.isDialled():
		return reading{kind: Phone}
	}
	return reading{}
}

// isMobile reports whether the number is an Indian mobile, with or without a prefix.
func (n *number) isMobile() bool {
	prefix := n.n - 10
	if prefix < 0 || n.digits[prefix] < '6' || n.dotted && n.count == 2 && n.groups[1] <= 2 {
		return false
	}
	switch string(n.digits[:prefix]) {
	case "":
		return !n.plus
	case "91":
		return !n.grouped(4, 4, 4)
	case "0", "091", "0091", "910":
		return true
	}
	return false
}

// isDialled reports whether the number is grouped as only phone numbers are.
func (n *number) isDialled() bool {
	switch {
	case n.count < 2 || n.n < 8 || n.n > 15:
		return false
	case n.bracket, n.grouped(3, 3, 4), n.grouped(1, 3, 3, 4) && !n.hasPrefix("1800"):
		return true
	case n.hasPrefix("00"):
		return n.n >= 11
	case n.hasPrefix("0"):
		return n.n >= 10 && n.n <= 12
	}
	return !n.spaced && n.grouped(2, 2, 2, 2)
}

// isDate reports whether the number starts with a day, month and year in either order.
func (n *number) isDate() bool {
	if n.count < 3 || n.groups[1] > 2 {
		return false
	}
	isYear := func(at uint8) bool {
		century := string(n.digits[at : at+2])
		return century == "19" || century == "20"
	}
	return n.groups[0] == 4 && n.groups[2] <= 2 && isYear(0) ||
		n.groups[0] <= 2 && n.groups[2] == 4 && isYear(n.groups[0]+n.groups[1])
}

// isRange matches hours such as 10.30-11.30 and prices such as 60000-70000.
func (n *number) isRange() bool {
	if n.count != 2 {
		return n.dotted && n.count == 4 && n.n <= 8
	}
	low, high := n.digits[:n.groups[0]], n.digits[n.groups[0]:n.n]
	round := []byte("000")
	return bytes.HasSuffix(low, round) && bytes.HasSuffix(high, round) && high[0] != '0'
}

// isMarketplaceOrder matches 403-1234567 and 403-1234567-1234567, but not a
// landline, which starts with 0.
func (n *number) isMarketplaceOrder() bool {
	return !n.spaced && !n.bracket && n.digits[0] != '0' && (n.grouped(3, 7, 7) || n.grouped(3, 7) && n.digits[0] < '6')
}

// isAmount reports whether the tokens first to last are a sum of money.
func (f *finder) isAmount(first, last int) bool {
	switch f.At(first - 1) {
	case "₹", "$", "£", "€", "rs", "inr":
		return true
	}
	switch f.At(last + 1) {
	case "₹", "%", "rs", "rupees", "rupaye", "kat", "deducted", "debited", "रुपये", "रुपए":
		return !f.is(last+2, text.Number)
	case "ka", "ki", "ke", "का", "की", "के": // "899 ka payment", "60418 ka OTP"
		return last == first && len(f.At(first)) <= 6
	}
	return f.At(last+1) == "/" && f.At(last+2) == "-"
}
