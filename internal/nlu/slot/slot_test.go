package slot

import (
	"fmt"
	"strings"
	"testing"

	"sahayak/internal/nlu/text"
)

// check compares what read makes of each message with the wanted value.
func check[T comparable](t *testing.T, read func(text.Message) T, wants map[string]T) {
	t.Helper()
	for message, want := range wants {
		if got := read(text.Analyze(message)); got != want {
			t.Errorf("%q: got %v, want %v", message, got, want)
		}
	}
}

func TestReadAnswer(t *testing.T) {
	type reading struct {
		answer Answer
		rest   string
	}
	check(t, func(m text.Message) reading {
		answer, rest := ReadAnswer(m, []string{"cancel"})
		return reading{answer, rest.Text}
	}, map[string]reading{
		"Yes, cancel that":     {Yes, ""},
		"kar do na":            {Yes, ""},
		"जी हाँ":               {Yes, ""},
		"na":                   {No, ""},
		"ji nahi, exchange":    {No, ", exchange"},
		"ok no":                {No, ""},
		"yes I don't need it":  {Yes, "I don't need it"},
		"ok wait":              {Wait, ""},
		"achha":                {Noted, ""},
		"ok, never mind":       {NeverMind, ""},
		"mujhe pata nahi hai":  {DontKnow, ""},
		"yes?":                 {NoAnswer, "yes?"},
		"is it confirmed":      {NoAnswer, "is it confirmed"},
		"my lamp is ok though": {NoAnswer, "my lamp is ok though"},
	})
}

func TestBareAnswer(t *testing.T) {
	check(t, BareAnswer, map[string]Answer{
		"पता नहीं": DontKnow, "order number pata nahi": DontKnow, "no thanks": No,
		"order nahi mil raha": NoAnswer, "wrong order": NoAnswer, "no refund yet": NoAnswer,
	})
}

func TestSaysLittle(t *testing.T) {
	check(t, SaysLittle, map[string]bool{
		"sorry, it's ORD-1043": true, "my email is asha.k@example.com": true, "मेरा फोन नंबर 9876543210 है": true,
		"cancel 1043": false, "1043,cancel": false, "refund!!": false,
	})
}

func TestOrderNumbers(t *testing.T) {
	check(t, func(m text.Message) string {
		var found []string
		for _, n := range OrderNumbers(m) {
			found = append(found, fmt.Sprint(n.Text, " ", [...]string{Short: "short", Bare: "bare", Marked: "marked"}[n.Certainty]))
		}
		return strings.Join(found, ", ")
	}, map[string]string{
		"#1042":                           "#1042 marked",
		"ord 12345":                       "12345 marked",
		"order no. 1042":                  "1042 marked",
		"ORD-123?":                        "ORD-123 marked",
		"403-1234567":                     "403-1234567 marked",
		"no 1042":                         "1042 bare",
		"42":                              "42 short",
		"not 1042, 1043":                  "1043 bare",
		"1043 nahi 1042":                  "1042 bare",
		"1042 nahi aaya":                  "1042 bare",
		"paid rs 2,499 on 12/03 at 10:30": "",
		"pincode 560001, 500ml, TKT-1001": "",
		"phone ending 3210":               "",
	})
}

func TestPhone(t *testing.T) {
	check(t, func(m text.Message) string {
		start, end, _ := Phone(m)
		return m.Text[start:end]
	}, map[string]string{"it is +1 (202) 555-0100.": "+1 (202) 555-0100", "order 123456789": "", "1042": ""})
}

func TestForbids(t *testing.T) {
	check(t, func(m text.Message) string {
		if _, after, forbids := Forbids(m, []string{"cancel", "cancelled", "refund", "return", "money back"}); forbids {
			return "then " + after.Text
		}
		return ""
	}, map[string]string{
		"cancel mat karna":                     "then ",
		"I don't want a refund, send another":  "then send another",
		"refund nahi chahiye, exchange karo":   "then exchange karo",
		"refund nahi aaya":                     "",
		"if you don't refund me I will be sad": "",
		"don't want my money back, send one":   "then send one",
		"no refund pls, send one":              "then send one",
		"dont get it cancelled":                "then ",
		"I do not need a refund":               "then ",
		"I don't want it cancelled please":     "then ",
		"no refund yet":                        "",
		"still i dont get my refund":           "",
		"order not cancelled":                  "",
		"why order not cancel":                 "",
		"i dont want this order cancel it":     "",
		"yoga mat return karna hai":            "",
	})
}

func TestHalves(t *testing.T) {
	check(t, func(m text.Message) string {
		var firsts []string
		for _, halves := range Halves(m) {
			firsts = append(firsts, halves[0].Text)
		}
		return strings.Join(firsts, "|")
	}, map[string]string{
		"where is it and also is COD possible":     "where is it",
		"Where is 1042. Please cancel 1043.":       "Where is 1042",
		"I bought a shirt, how do I return it":     "",
		"order 1042, please cancel it":             "",
		"what does the 4.5 kg pack cost in rupees": "",
	})
}

func TestValues(t *testing.T) {
	check(t, func(m text.Message) string { return Choice(m, []string{"Large", "Extra large", "छोटा", " "}) }, map[string]string{
		"the LARGE one": "Large", "extra large": "Extra large", "not large, छोटा": "छोटा", "large or छोटा": "", "medium": "",
	})
	check(t, func(m text.Message) string { return Amount(m.Text) }, map[string]string{
		"Rs. 1,299.50": "1299.50", "2 or 3": "", "1.2.3": "", "some": "",
	})
	check(t, func(m text.Message) int {
		if at, picked := Pick(m); picked {
			return at
		}
		return -1
	}, map[string]int{"2": 1, "haan pehla wala": 0, "1 or 2": -1, "second hand": -1})
}

func FuzzSlot(f *testing.F) {
	for _, seed := range []string{"", "#", "# #1-", "not 1042, 1043 aur #9", "cancel mat karo na?", "हाँ, +91 (98765) 43210", "a.b@c.d and , . ok no x"} {
		f.Add(seed)
	}
	words := []string{"cancel", "refund"}
	f.Fuzz(func(t *testing.T, raw string) {
		m := text.Analyze(raw)
		end := 0
		for _, n := range OrderNumbers(m) {
			if n.Start < end || m.Text[n.Start:n.End] != n.Text || countDigits(n.Text) == 0 {
				t.Errorf("%+v is no number of %q", n, m.Text)
			}
			end = n.End
		}
		if start, end, found := Phone(m); found && countDigits(m.Text[start:end]) < 9 {
			t.Errorf("%q is no phone", m.Text[start:end])
		}
		before, after, forbids := Forbids(m, words)
		if forbids && !MayForbid(m) {
			t.Errorf("MayForbid misses %q", m.Text)
		}
		_, rest := ReadAnswer(m, words)
		parts := []text.Message{before, after, rest}
		for _, halves := range Halves(m) {
			parts = append(parts, halves[:]...)
		}
		for _, part := range parts {
			if !strings.Contains(m.Text, part.Text) {
				t.Errorf("%q is no part of %q", part.Text, m.Text)
			}
		}
		if BareAnswer(m) != NoAnswer && !SaysLittle(m) {
			t.Errorf("%q is a bare answer, yet says much", m.Text)
		}
	})
}
