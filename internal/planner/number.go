package planner

import (
	"regexp"
	"slices"
	"strings"

	"sahayak/internal/nlu/slot"
	"sahayak/internal/nlu/text"
)

var (
	// digitRun is a number with whatever clings to it: "CUST-101", "1,250.50".
	digitRun = regexp.MustCompile(`(?i)\b(?:[a-z]+[-_]?)?\d+(?:[.,_-]?[a-z\d]+)*`)
	amount   = regexp.MustCompile(`(?i)^(?:rs|inr)?\d[\d,]*(?:\.\d+)?(?:rs|inr)?$`)
	// money marks the number after it or before it as an amount.
	moneyBefore = regexp.MustCompile(`(?i)(?:₹|\$|\brs\.?|\binr|\bamount(?: of)?) ?$`)
	moneyAfter  = regexp.MustCompile(`(?i)^ ?(?:rs\b|inr\b|rupee|rupay|₹|/-|रुप)`)
	otherUnit   = regexp.MustCompile(`(?i)^ ?(?:%|percent|lakh|crore|thousand|hazaa?r|paise\b)`)
)

// runs are the numbers in a clause that no argument has taken yet, as byte offsets.
type runs [][]int

func numberRuns(m text.Message) runs { return digitRun.FindAllStringIndex(m.Text, -1) }

func (r *runs) take(m text.Message, at int) string {
	run := (*r)[at]
	*r = slices.Delete(*r, at, at+1)
	return m.Text[run[0]:run[1]]
}

// takeID finds the id of a thing by its noun: "customer 101", or "CUST-101" anywhere.
func (r *runs) takeID(m text.Message, noun string) string {
	at := slices.IndexFunc(*r, func(run []int) bool {
		written := strings.ToLower(m.Text[run[0]:run[1]])
		prefix := strings.TrimRight(written[:strings.IndexAny(written, "0123456789")], "-_")
		if prefix != "" && strings.HasPrefix(noun, prefix) {
			return true
		}
		before := strings.TrimSuffix(strings.TrimRight(strings.ToLower(m.Text[:run[0]]), " #:"), " id")
		return strings.HasSuffix(before, noun)
	})
	if at < 0 {
		return ""
	}
	return r.take(m, at)
}

// takeOrders finds the order numbers. A bare number counts only if there is no
// plainer one, and it is not wanted for something else.
func (r *runs) takeOrders(m text.Message, markedOnly bool) (orders []string) {
	overlaps := func(n slot.OrderNumber) func([]int) bool {
		return func(run []int) bool { return run[0] < n.End && n.Start < run[1] }
	}
	numbers := slices.DeleteFunc(slot.OrderNumbers(m), func(n slot.OrderNumber) bool { return !slices.ContainsFunc(*r, overlaps(n)) })
	first := slices.IndexFunc(numbers, func(n slot.OrderNumber) bool { return n.Certainty == slot.Marked })
	for i := len(numbers) - 1; i >= 0 && first < 0 && !markedOnly; i-- {
		if numbers[i].Certainty == slot.Bare && !numbers[i].Also {
			first = i
		}
	}
	for i := first; i >= 0 && i < len(numbers) && (i == first || numbers[i].Also); i++ {
		orders, *r = append(orders, numbers[i].Text), slices.DeleteFunc(*r, overlaps(numbers[i]))
	}
	return orders
}

// takeAmount finds the one number that is marked as money, or else the only one.
// It does not guess between two, nor at "50%" or "2 lakh".
func (r *runs) takeAmount(m text.Message) string {
	var plain, marked []int
	for i, run := range *r {
		before, after := m.Text[max(run[0]-12, 0):run[0]], m.Text[run[1]:]
		if !amount.MatchString(m.Text[run[0]:run[1]]) || otherUnit.MatchString(after) || strings.HasSuffix(before, "-") {
			continue
		}
		if plain = append(plain, i); moneyBefore.MatchString(before) || moneyAfter.MatchString(after) {
			marked = append(marked, i)
		}
	}
	if len(marked) > 0 {
		plain = marked
	}
	if len(plain) != 1 {
		return ""
	}
	return slot.Amount(r.take(m, plain[0]))
}
