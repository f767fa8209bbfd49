package pii

import (
	_ "embed"
	"strings"

	"sahayak/internal/nlu/text"
)

// role is what a word says about the numbers and codes around it.
type role string

// The roles of words.txt. Those up to roleMoney are cues: they name a number.
const (
	roleCard      role = "card"
	roleAadhaar   role = "aadhaar"
	roleSSN       role = "ssn"
	rolePAN       role = "pan"
	roleAccount   role = "account"
	roleBranch    role = "branch"
	roleOTP       role = "otp"
	roleCVV       role = "cvv"
	rolePIN       role = "pin" // in India, more often a postal code than a secret
	roleSecretPIN role = "secret-pin"
	roleExpiry    role = "expiry"
	rolePhone     role = "phone"
	roleUPI       role = "upi"
	roleOrder     role = "order"
	roleReference role = "reference"
	roleStreet    role = "street"
	roleMoney     role = "money"

	roleFiller   role = "filler"
	roleAnd      role = "and"
	roleNot      role = "not"
	roleHandle   role = "handle"
	roleProvider role = "provider"
	roleRemark   role = "remark"
)

//go:embed words.txt
var wordList string

// entry is the role of a word alone and after certain other words.
type entry struct {
	alone role
	after map[string]role
}

var words = parseWords(wordList)

func parseWords(list string) map[string]entry {
	words := map[string]entry{}
	for line := range strings.Lines(list) {
		name, members, ok := strings.Cut(line, ":")
		if !ok || strings.HasPrefix(line, "#") {
			continue
		}
		for member := range strings.FieldsSeq(members) {
			first, word, isPair := strings.Cut(member, "+")
			if !isPair {
				word = member
			}
			e := words[word]
			switch {
			case !isPair:
				e.alone = role(name)
			case e.after == nil:
				e.after = map[string]role{first: role(name)}
			default:
				e.after[first] = role(name)
			}
			words[word] = e
		}
	}
	return words
}

// roleOf returns the role of token i, or "" if it has none.
func (f *finder) roleOf(i int) role {
	if !f.is(i, text.Word) && !f.is(i, text.Mixed) || f.isLabel(i) {
		return ""
	}
	if f.isIFSC(i) {
		return roleBranch
	}
	e := words[f.At(i)]
	if e.after != nil {
		previous := i - 1
		// "a/c", "o.t.p" and "UPI ka PIN" are pairs, but "order ka code" may be an OTP.
		if f.links(previous, "/-.") || e.alone != roleOTP && isPossessive(f.At(previous)) {
			previous--
		}
		if r, ok := e.after[f.At(previous)]; ok {
			return r
		}
	}
	return e.alone
}

func isPossessive(word string) bool {
	return word == "ka" || word == "ke" || word == "का" || word == "के"
}

// isLabel reports whether token i is a label left by Mask, which is no cue:
// masking a second time must take nothing more.
func (f *finder) isLabel(i int) bool {
	if f.At(i+1) != "]" || !f.isOneOf(i-1, "[_") {
		return false
	}
	typed := f.Text[f.Tokens[i].Start:f.Tokens[i].End]
	return typed == strings.ToUpper(typed)
}
