package planner

import (
	"regexp"
	"slices"
	"strings"

	"sahayak/internal/guard/pii"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/nlu/text"
)

var (
	quotation = regexp.MustCompile(`"([^"]+)"|“([^”]+)”|(?:^|\s)['‘](.+?)['’](?:$|[\s.,;])`)
	// introduction starts the words that are to be passed on: "tell them that …".
	introduction = regexp.MustCompile(`(?i)(?:\s(?:that|saying|कि|(?:do|karo|bhejo|batao|bolo) ki)\s|:\s)\s*`)
	joiners      = []string{"and", "then", "also", "but", "lekin", "लेकिन", "aur", "phir", "fir", "और", "फिर", "&"}
	links        = []string{"on", "for", "to", "order", "rs", "inr", "rupees", "rupaye", "par", "ka", "पर", "का", "ऑर्डर", "रुपये"}
	// shortForm ends in a dot that a number follows.
	shortForm = regexp.MustCompile(`(?i)^(?:rs|no)\. ?\d`)
	stops     = []string{",", ".", ";", "?", "!", "।"}
)

// clause is a part of a goal.
type clause struct {
	text string
	// Message is the clause without said and without personal data, so that
	// neither is mistaken for an action or a number.
	text.Message
	// said is text to be passed on: what it quotes, or introduces.
	said     string
	contacts map[pii.Kind][]string
}

func readClause(s string) clause {
	c := clause{text: strings.TrimSpace(s), contacts: map[pii.Kind][]string{}}
	whole := text.Analyze(s)
	personal := pii.Find(whole)
	for _, span := range personal {
		if span.Kind == pii.Phone || span.Kind == pii.Email {
			c.contacts[span.Kind] = append(c.contacts[span.Kind], whole.Text[span.Start:span.End])
		}
	}
	if at := quotation.FindStringSubmatchIndex(s); at != nil {
		c.said, s = string(quotation.ExpandString(nil, "$1$2$3", s, at)), s[:at[0]]+" "+s[at[1]:]
	} else if at := introduction.FindStringIndex(s); at != nil {
		c.said = strings.TrimSpace(s[at[1]:])
	}
	c.Message = text.Analyze(pii.MaskText(s))
	return c
}

// isQuestion reports whether the clause asks about something, and not for it.
// Question words in what is to be passed on do not count.
func (c clause) isQuestion() bool {
	m := c.Message
	if at := introduction.FindStringIndex(c.Text); at != nil && !strings.HasSuffix(c.text, "?") {
		m = text.Analyze(c.Text[:at[0]])
	}
	return (slot.Asks(m) || slot.General(m)) && !slot.Requests(c.Message)
}

// onlyLinksNumbers reports whether the clause has no verb of its own: "₹200 on order 1043".
func (c clause) onlyLinksNumbers() bool {
	return !slices.ContainsFunc(text.Analyze(digitRun.ReplaceAllString(c.Text, "")).Tokens, func(token text.Token) bool {
		return token.Kind == text.Word && !slices.Contains(links, token.Lower)
	})
}

// piece is a stretch of a goal between two places where a new request may start.
type piece struct{ start, end int }

func pieces(goal text.Message) (all []piece) {
	quoted := quotation.FindAllStringIndex(goal.Text, -1)
	open := false
	for i, token := range goal.Tokens {
		// The dot of "4.5", of "Rs. 50" or of an address ends nothing.
		divides := slices.Contains(joiners, token.Lower) || slices.Contains(stops, token.Lower) && !goal.Joined(i+1)
		if token.Lower == "." && i > 0 && shortForm.MatchString(goal.Text[goal.Tokens[i-1].Start:]) {
			divides = false
		}
		for len(quoted) > 0 && quoted[0][1]-1 <= token.Start {
			quoted = quoted[1:]
		}
		switch inQuotes := len(quoted) > 0 && quoted[0][0] < token.Start; {
		case divides && !inQuotes:
			if token.Lower == "?" && open {
				all[len(all)-1].end = token.End
			}
			open = false
		case open && (inQuotes || goal.Text[token.Start-1] != '\n'):
			all[len(all)-1].end = token.End
		default:
			all, open = append(all, piece{token.Start, token.End}), true
		}
	}
	return all
}
