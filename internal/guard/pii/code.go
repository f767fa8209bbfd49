package pii

import (
	"strings"

	"sahayak/internal/nlu/text"
)

// code examines token i, which mixes letters and digits, and returns the last
// token dealt with.
func (f *finder) code(i int) int {
	token := f.Tokens[i]
	digits, rest := splitDigits(token.Lower)
	switch {
	case digits != "":
		if isSuffix(rest) { // "9876543210pe"
			return f.number(i)
		}
	case fitsPattern(token.Lower, "aaaaa9999a"):
		// The fourth letter of a PAN is the kind of its holder.
		if f.mentions(rolePAN, i) || strings.IndexByte("pchfatbljg", token.Lower[3]) >= 0 && !f.cueBefore(i, 10).keeps() {
			f.add(PAN, i, i)
		}
	case f.isIFSC(i):
		f.branches = append(f.branches, Span{BankAccount, token.Start, token.End})
		f.banking = f.banking || f.roleOf(i-1) == roleBranch || f.roleOf(i-2) == roleBranch
	default:
		if last, ok := f.iban(i); ok {
			f.add(BankAccount, i, last)
			return last
		}
		f.gluedNumber(token)
	}
	return i
}

// isSpacedPAN reports whether the digits at i are the middle of "PAN ABCPE 1234 F".
func (f *finder) isSpacedPAN(i int) bool {
	return len(f.At(i)) == 4 && fitsPattern(f.At(i-1), "aaaaa") && fitsPattern(f.At(i+1), "a") && f.mentions(rolePAN, i) && f.roleOf(i-1) == ""
}

func (f *finder) isIFSC(i int) bool { return fitsPattern(f.At(i), "aaaa0xxxxxx") }

// iban returns the last token of the IBAN that starts at i, whole or in fours.
func (f *finder) iban(i int) (last int, ok bool) {
	const shortest, longest = 15, 34
	code := f.At(i)
	if len(code) < 4 || len(code) > longest || !fitsPattern(code[:4], "aa99") {
		return 0, false
	}
	called := f.At(i-1) == "iban" || f.At(i-2) == "iban"
	if !called && f.cueBefore(i, shortest).keeps() {
		return 0, false
	}
	for at := i; len(code) <= longest; {
		if len(code) >= shortest {
			if mod97(code) {
				return at, true
			}
			if !f.is(at, text.Word) {
				last, ok = at, called
			}
		}
		if len(f.At(at)) != 4 || !f.isText(at+1) || len(f.At(at+1)) > 4 {
			break
		}
		at++
		code += f.At(at)
	}
	return last, ok
}

// gluedNumber masks digits typed straight after their cue: "otp482915".
func (f *finder) gluedNumber(token text.Token) {
	word := strings.TrimRight(token.Lower, "0123456789")
	digits := token.Lower[len(word):]
	var n number
	if digits == "" || !n.push(digits) {
		return
	}
	r := words[word].alone
	if !r.fits(n.n) && (r != roleFiller || word == "id" || !n.isMobile()) || len(word) < 3 && !n.isMobile() {
		return
	}
	if kind := n.read(cue{role: r}).kind; kind != "" {
		f.addBytes(kind, token.End-len(digits), token.End)
	}
}

// fitsPattern matches s byte by byte: a is a letter, 9 a digit, x either, and
// anything else itself.
func fitsPattern(s, pattern string) bool {
	if len(s) != len(pattern) {
		return false
	}
	for i, want := range []byte(pattern) {
		letter, digit := s[i] >= 'a' && s[i] <= 'z', isDigit(s[i])
		if fits := s[i] == want || want == 'a' && letter || want == '9' && digit || want == 'x' && (letter || digit); !fits {
			return false
		}
	}
	return true
}
