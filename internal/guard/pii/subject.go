package pii

import (
	"slices"

	"sahayak/internal/nlu/text"
)

// subject returns the role of "OTP" in "the OTP for my order is 482913" and "the
// OTP for order 60418 is 482913", where token i stands before the "is", or "" if
// the sentence has another form.
func (f *finder) subject(i, n int) role {
	if f.At(i+1) != "is" && f.At(i+1) != "was" {
		return ""
	}
	if f.is(i, text.Number) {
		i--
	}
	owner := f.ownerOfOrder(i)
	for j := owner; j >= max(0, owner-3); j-- { // "the CVV of the card for order…"
		if r := f.roleOf(j); r.fits(n) {
			return r
		}
	}
	return ""
}

// ownerOfOrder returns the token of "phone" in "the phone linked to my order",
// where token i ends that phrase, or -1. A word of no role cannot be the owner,
// but "number" can.
func (f *finder) ownerOfOrder(i int) int {
	var ordered, linked bool
	for j := i; j >= max(0, i-reachBack); j-- {
		r := f.roleOf(j)
		switch {
		case !linked && (r == roleOrder || f.At(j) == "#"):
			ordered = true
		case ordered && slices.Contains(linkWords, f.At(j)):
			linked = true
		case linked && isNumberWord(f.At(j)) && (f.roleOf(j-1) == "" || f.roleOf(j-1) == roleFiller):
			return j
		case r == roleFiller, f.isOneOf(j, "-:"):
		case ordered && r != "":
			return j
		default:
			return -1
		}
	}
	return -1
}

var linkWords = []string{"for", "of", "in", "on", "to", "with", "used", "linked", "attached", "given", "gave", "i"}

// isCalledPhone reports whether the sentence says that the number after "order"
// is a phone: "the mobile on my order: 98…", "order 98… is my mobile".
func (f *finder) isCalledPhone(n *number) bool {
	at := n.last + 1
	for at < n.last+reachForward && f.roleOf(at) == roleFiller && !isNumberWord(f.At(at)) {
		at++
	}
	switch {
	case isNumberWord(f.At(at)) && (f.roleOf(at) == rolePhone || f.At(at-1) == "wale"):
		return true
	case at > n.last+1 && namesPhone(f.At(at)) && (!f.isText(at+1) || isNumberWord(f.At(at+1)) || f.isCopula(at+1)):
		return true
	case (f.At(n.last+1) == "is" || f.At(n.last+1) == "to") && f.is(n.last+2, text.Number):
		return false // the phone is still to come
	}
	owner := f.ownerOfOrder(n.first - 1)
	return owner >= 0 && f.roleOf(owner+1) != roleOrder &&
		(namesPhone(f.At(owner)) || f.At(owner) == "number" || f.At(owner) == "registered")
}

// namesPhone reports whether word is a noun for a phone, which "call" and "message" are not.
func namesPhone(word string) bool {
	return slices.Contains([]string{"phone", "ph", "mobile", "mob", "cell", "contact", "whatsapp", "फोन", "फ़ोन", "मोबाइल"}, word)
}
