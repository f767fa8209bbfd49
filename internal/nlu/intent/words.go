package intent

import (
	"strings"

	"sahayak/internal/nlu/text"
)

const (
	// number stands for every number and reference, so that how one is spelt
	// cannot sway the intent.
	number = "0"

	// A request is made long before these limits, which bound the work.
	maxWords     = 200
	maxWordBytes = 90
)

// appendWords appends the words by which message is classified.
func appendWords(dst []string, message text.Message) []string {
	for at := 0; at < len(message.Tokens) && len(dst) < maxWords; {
		if message.Tokens[at].Kind == text.Symbol {
			at++
			continue
		}
		end, hasNumber := compound(message, at)
		for ; at < end; at += 2 {
			word := message.At(at)
			if hasNumber && !isProse(message, at) {
				word = number
			}
			if len(word) <= maxWordBytes && (word != number || len(dst) == 0 || dst[len(dst)-1] != number) {
				dst = append(dst, word)
			}
		}
		at = end
	}
	return dst[:min(len(dst), maxWords)]
}

// compound finds the end of the run of tokens from start that are linked as in
// "ORD-2024/17", and reports whether the run is or introduces a number.
func compound(message text.Message, start int) (end int, hasNumber bool) {
	for end = start; ; end += 2 {
		hasNumber = hasNumber || isNumeric(message.Tokens[end])
		link := message.At(end + 1)
		linked := (link == "-" || link == "/" || link == "_") && message.Joined(end+1) && message.Joined(end+2)
		if !linked || message.Tokens[end+2].Kind == text.Symbol {
			return end + 1, hasNumber || message.At(end) == "ord" && numberFollows(message, end)
		}
	}
}

func numberFollows(message text.Message, at int) bool {
	for _, token := range message.Tokens[at+1 : min(at+4, len(message.Tokens))] {
		if token.Kind != text.Symbol {
			return isNumeric(token)
		}
	}
	return false
}

// isNumeric is false for words that merely hold a digit: "gr8", "2day", "401k".
func isNumeric(token text.Token) bool {
	if token.Kind != text.Mixed {
		return token.Kind == text.Number
	}
	const digits = "0123456789"
	rest := strings.TrimLeft(token.Lower, digits)
	if leading := len(token.Lower) - len(rest); leading > 0 {
		return leading > 3 || strings.ContainsAny(rest, digits)
	}
	return strings.HasPrefix(rest, "ord") || strings.IndexAny(rest, digits) != strings.LastIndexAny(rest, digits)
}

// isProse tells the "cancel" of "cancel-1042" from the prefix of a reference.
func isProse(message text.Message, at int) bool {
	token := message.Tokens[at]
	written := message.Text[token.Start:token.End]
	return token.Kind == text.Word && len(written) > 4 && written[1:] == token.Lower[1:]
}
