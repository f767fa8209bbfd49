package pii

import (
	"strings"

	"sahayak/internal/nlu/text"
)

// How many words before and after its name a password may stand.
const (
	passwordBack    = 4
	passwordForward = 6
)

func namesPassword(word string) bool {
	switch word {
	case "password", "password's", "passwords", "pasword", "passward", "passwrd", "passwd", "pswd", "pswrd", "pwd", "pw", "pass",
		"passcode", "passphrase", "creds", "credentials", "पासवर्ड":
		return true
	}
	return false
}

// password masks the password named by token i.
func (f *finder) password(i int) {
	if i < f.covered || f.isLabel(i) {
		return
	}
	// "Pass" is also English for a ticket and Hinglish for "with": "mere pass iphone15 hai".
	vague := f.At(i) == "pass"
	if before := f.At(i - 1); vague && (strings.HasSuffix(before, "ke") || strings.HasSuffix(before, "re") && before != "are") {
		return
	}
	at, stated := i+1, false
	for n := 0; n < passwordForward && at < len(f.Tokens); n++ {
		if word := f.At(at); word == "is" || word == "was" || f.isOneOf(at, ":=-") || f.isOneOf(at, `"'`) && at == i+1 && f.Joined(at) {
			stated = stated || at == i+1 || f.isOneOf(at, ":=") && n < 3 ||
				f.At(at-2) == "i" || f.roleOf(at-1) == roleAccount // "password I set is", "password for my account is"
			at++
			continue
		}
		first, last, next := f.field(at)
		quoted := first > at
		switch r := f.roleOf(at); {
		case first == last && (r == roleOrder || r == roleReference || r == roleMoney || r == rolePhone || r == roleOTP):
			n = passwordForward
		case f.looksSecret(first, last), stated && (quoted || !vague && f.isPlainPassword(first, last)),
			!vague && f.standsAsPassword(i, at, next) && f.isPlainPassword(first, last):
			f.add(Password, first, last)
			f.covered = next
			if !f.offersAnother(next) {
				return
			}
			n = 0
		case vague && f.roleOf(at) != roleFiller:
			return
		}
		at, stated = next, false
	}
	if !vague && f.covered <= i {
		f.passwordBefore(i)
	}
}

// passwordBefore masks the secret in "Ravi@123 is my password".
func (f *finder) passwordBefore(i int) {
	last := i - 1
	for last > i-passwordBack && f.roleOf(last) == roleFiller {
		last--
	}
	if last < f.covered || last == i-1 {
		return
	}
	first := last
	for first > f.covered && f.Joined(first) {
		first--
	}
	if !f.is(last, text.Number) && first == last || first < last {
		if f.looksSecret(first, last) {
			f.add(Password, first, last)
			f.covered = i
		}
	}
}

// field returns the first and last tokens of the value at i, which runs to the
// closing quote or else to the next space, and the token after it.
func (f *finder) field(i int) (first, last, next int) {
	const longest = 64 // tokens
	if f.isOneOf(i, `"'`) {
		for end := i + 2; end < min(len(f.Tokens), i+longest); end++ {
			if f.At(end) == f.At(i) {
				return i + 1, end - 1, end + 1
			}
		}
	}
	for next = i + 1; next < i+longest && f.Joined(next); {
		next++
	}
	for last = next - 1; last > i && (f.isOneOf(last, ".,;?") || f.At(last) == "।"); {
		last--
	}
	return i, last, next
}

// looksSecret reports whether the tokens first to last could be no ordinary word,
// count, id or e-mail address.
func (f *finder) looksSecret(first, last int) bool {
	value := f.Text[f.Tokens[first].Start:f.Tokens[last].End]
	switch {
	case len(value) < 4, f.isOneOf(first, "#[") && !f.is(first+1, text.Mixed), f.roleOf(first) == roleOrder, strings.Contains(value, "://"):
		return false
	case first == last && f.is(first, text.Number):
		return f.roleOf(first-1) == roleFiller && f.At(first-1) != "on" || !f.isText(first-1) || namesPassword(f.At(first-1))
	case f.is(first, text.Number) && !strings.ContainsAny(value, "@#$*!_"):
		return false // a date, a time or "6-digit"
	}
	if _, host, ok := strings.Cut(value, "@"); ok && strings.Contains(host, ".") {
		return false
	}
	return len(value) >= 6 && strings.ContainsAny(strings.TrimRight(value, "!"), "0123456789@#$%^&*_!")
}

// isPlainPassword reports whether a word in the place of a password is one
// ("sunshine") and not a remark about it ("incorrect", "expired").
func (f *finder) isPlainPassword(first, last int) bool {
	word := f.At(first)
	for _, ending := range []string{"ed", "ing", "ly", "n't"} {
		if strings.HasSuffix(word, ending) {
			return false
		}
	}
	return first == last && f.Tokens[first].Script == text.Latin && len(word) >= 5 && f.roleOf(first) == ""
}

// standsAsPassword reports whether Hindi word order makes the tokens from at up to
// next the password named at i: "password X hai", "password hai X", "password maine X rakha".
func (f *finder) standsAsPassword(i, at, next int) bool {
	if word := f.At(next); word == "rakha" || word == "रखा" {
		return at <= i+2
	}
	return at == i+1 && f.isCopula(next) || at == i+2 && f.isCopula(i+1) && next == len(f.Tokens)
}

func (f *finder) isCopula(i int) bool {
	word := f.At(i)
	return word == "hai" || word == "h" || word == "tha" || word == "है"
}

// offersAnother reports whether a second password may follow: "from abc@123 to xyz@456".
func (f *finder) offersAnother(i int) bool {
	word := f.At(i)
	return word == "to" || word == "or" || word == "ya" || word == "se" || word == "new"
}
