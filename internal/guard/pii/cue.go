package pii

import (
	"cmp"

	"sahayak/internal/nlu/text"
)

// How far a cue reaches, in tokens.
const (
	reachBack    = 10
	reachForward = 6
)

// cue is the word that names a number.
type cue struct {
	role     role
	distance int // the words and clause breaks in between, fillers aside
}

// adjacent reports whether the cue has the given role and directly names its number.
func (c cue) adjacent(r role) bool { return c.role == r && c.distance == 0 }

// keeps reports whether the cue calls its number something that support needs.
// "Order" is also a verb ("order placed from 98765 43210"), so it must be adjacent.
func (c cue) keeps() bool {
	return c.adjacent(roleOrder) || c.role == roleReference && c.distance <= 3
}

// fits reports whether a word of this role could name a number of n digits.
func (r role) fits(n int) bool {
	switch r {
	case roleCard:
		return n >= 12 && n <= 19
	case roleAadhaar:
		return n >= 11 && n <= 13 || n == 16
	case roleSSN:
		return n == 9
	case roleAccount, roleBranch:
		return n >= 8 && n <= 18
	case roleOTP:
		return n >= 4 && n <= 8
	case roleCVV:
		return n == 3 || n == 4 || n == 6
	case rolePIN, roleSecretPIN:
		return n >= 4 && n <= 6
	case rolePhone:
		return n >= 7 && n <= 15
	case roleMoney, roleStreet:
		return n <= 9
	}
	return r == roleOrder || r == roleReference
}

// nearestCue returns the closest word that could name the tokens first to last
// as a number of n digits. A tie goes to the word before.
func (f *finder) nearestCue(first, last, n int) cue {
	before := f.cueBefore(first, n)
	if before.role != "" && before.distance == 0 {
		return before
	}
	after := f.cueAfter(last, n)
	if before.role == "" || after.role != "" && after.distance < before.distance {
		return after
	}
	return before
}

func (f *finder) cueBefore(first, n int) cue {
	distance, listed := 0, false
	for i := first - 1; i >= max(0, first-reachBack); i-- {
		r := f.roleOf(i)
		switch {
		case r.fits(n):
			return cue{cmp.Or(f.subject(i, n), r), distance}
		case f.is(i, text.Number) && len(f.At(i)) > 2:
			// A cue is spent on its first number, unless the numbers are a list.
			if !listed || distance > 0 || n < 7 || len(f.At(i)) != n {
				return cue{f.subject(i, n), distance}
			}
		case r == roleAnd, f.isOneOf(i, ",/") && f.is(i-1, text.Number):
			listed = true
		case n <= 6 && (r == roleNot || f.is(i, text.Mixed)):
			return cue{} // "OTP not received for 60418", "code SAVE200 on 2999"
		case f.endsClause(i), f.isText(i) && r != roleFiller:
			distance++
		}
	}
	return cue{}
}

func isNumberWord(word string) bool {
	return word == "number" || word == "no" || word == "id" || word == "नंबर"
}

func (f *finder) cueAfter(last, n int) cue {
	distance := 0
	for i := last + 1; i < min(len(f.Tokens), last+1+reachForward); i++ {
		r := f.roleOf(i)
		switch {
		case f.endsClause(i), f.startsLine(i), f.is(i, text.Number), r == roleAnd:
			return cue{}
		case r.fits(n):
			if next := f.roleOf(i + 1); next.fits(n) && r != roleMoney {
				r = next // "pin code", "order OTP"
			} else if r == roleOrder && !isNumberWord(f.At(i+1)) {
				return cue{} // "9876543210 order kab aayega"
			}
			if f.hasOwnValue(i) || n <= 6 && (distance > 1 || f.isDenied(i)) {
				return cue{}
			}
			return cue{r, distance}
		case f.isText(i) && r != roleFiller:
			distance++
		}
	}
	return cue{}
}

// hasOwnValue reports whether the cue at i names a number that follows it.
func (f *finder) hasOwnValue(i int) bool {
	for j := i + 1; j <= i+4 && !f.startsLine(j) && !f.endsClause(j); j++ {
		if f.is(j, text.Number) || f.is(j, text.Mixed) {
			return true
		}
		if r := f.roleOf(j); f.isText(j) && r != roleFiller && r != roleOrder {
			break
		}
	}
	return false
}

// isDenied reports whether the cue at i is said to be missing: "60418 ka OTP nahi aaya".
func (f *finder) isDenied(i int) bool {
	return f.roleOf(i+1) == roleNot && f.At(i+1) != "for" || f.roleOf(i+2) == roleNot && f.At(i+2) != "for"
}

// endsClause reports whether token i is punctuation that parts a cue from a
// number. The full stop of "no." or "mob." does not.
func (f *finder) endsClause(i int) bool {
	if f.At(i) == "." {
		return len(f.At(i-1)) > 4 || f.roleOf(i-1) == ""
	}
	return f.isOneOf(i, ",;!?") || f.At(i) == "।"
}

// mentions reports whether a word of the role stands within reach of token i.
func (f *finder) mentions(r role, i int) bool {
	for j := max(0, i-reachBack); j < min(len(f.Tokens), i+reachForward); j++ {
		if f.roleOf(j) == r {
			return true
		}
	}
	return false
}
