package grounding_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sahayak/internal/guard/grounding"
)

// scene is some evidence, with replies that it backs and replies that it does not.
type scene struct {
	name             string
	evidence         []string
	backed, invented []string
}

func (s scene) run(t *testing.T, check func(string, []string) grounding.Verdict) {
	t.Run(s.name, func(t *testing.T) {
		for _, reply := range s.backed {
			if got := check(reply, s.evidence); got.IsHallucination {
				t.Errorf("flagged %q (%v)", got.Unsupported, got.Confidence)
			}
		}
		for _, reply := range s.invented {
			if got := check(reply, s.evidence); !got.IsHallucination {
				t.Errorf("passed %q (%v)", reply, got.Confidence)
			}
		}
	})
}

func TestCheck(t *testing.T) {
	for _, s := range scenes {
		s.run(t, grounding.Check)
	}
}

func TestCheckFactsIgnoresTheWordsAroundThem(t *testing.T) {
	scene{
		name: "templates",
		evidence: []string{
			`{"orderId":"ORD-77","status":"in_transit","eta":"2026-03-05T10:00:00Z","total":1299.00,"wait":3,"url":"https://t.example/a?b=1"}`,
		},
		backed: []string{
			"உங்கள் ஆர்டர் ORD-77: In Transit, ₹1,299, 5 மார்ச் 2026.",
			"आपका ऑर्डर ORD-77 रास्ते में है और 5 मार्च 2026 तक पहुँचेगा।",
			"Splendid tidings! ORD-77 will be delivered in 3 days: https://t.example/a?b=1.",
		},
		invented: []string{
			"உங்கள் ஆர்டர் ORD-78", "ORD-77: Delivered", "आपका ऑर्डर डिलीवर हो चुका है।", "कुल ₹1,399", "6 मार्च", "https://t.example/a?b=2",
		},
	}.run(t, grounding.CheckFacts)
}

func TestVerdictListsOnlyTheUnbackedSentences(t *testing.T) {
	evidence := []string{"Shipping costs Rs. 49."}
	got := grounding.Check("Hello! Shipping costs Rs. 49. Gift wrap is Rs. 20.50. Anything else?", evidence)
	if !slices.Equal(got.Unsupported, []string{"Gift wrap is Rs. 20.50."}) || got.Confidence < 0.9 {
		t.Errorf("got %+v", got)
	}
	encoded, _ := json.Marshal(grounding.Check(evidence[0], evidence))
	if want := `{"isHallucination":false,"confidence":1,"unsupported":[]}`; string(encoded) != want {
		t.Errorf("got %s, want %s", encoded, want)
	}
}

func TestAQuotePassesAndAChangedNumberDoesNot(t *testing.T) {
	forms := rapid.SampledFrom([]string{
		"Shipping costs ₹%d.", "Refunds take %d days.", "Order ORD-%d has shipped.", "Members save %d%%.", "The jar holds %dml.",
	})
	rapid.Check(t, func(t *rapid.T) {
		form, values := forms.Draw(t, "form"), rapid.SliceOfNDistinct(rapid.IntRange(1, 1e7), 2, 2, rapid.ID).Draw(t, "values")
		evidence := []string{"We are a small shop. " + fmt.Sprintf(form, values[0])}
		for i, value := range values {
			if reply := fmt.Sprintf(form, value); grounding.Check(reply, evidence).IsHallucination != (i == 1) {
				t.Fatalf("wrong verdict on %q against %q", reply, evidence)
			}
		}
	})
}

func FuzzVerdictIsWellFormed(f *testing.F) {
	for _, s := range scenes {
		f.Add(s.invented[0], strings.Join(s.evidence, "\n"))
	}
	f.Add("1. 5th 9.3 pm rs. 99999999999999999999999999999999999 a-1-", `[{"":[null,{}]}]`)
	f.Fuzz(func(t *testing.T, reply, evidence string) {
		for _, v := range []grounding.Verdict{grounding.Check(reply, []string{evidence}), grounding.CheckFacts(evidence, []string{reply})} {
			if v.Unsupported == nil || v.IsHallucination != (len(v.Unsupported) > 0) || !(v.Confidence >= 0.5 && v.Confidence <= 1) {
				t.Errorf("got %+v", v)
			}
		}
	})
}

// BenchmarkCheck includes the worst case, in which every clause resembles every other.
func BenchmarkCheck(b *testing.B) {
	repeat := func(form string, size int) string {
		var out strings.Builder
		for i := 1; out.Len() < size; i++ {
			fmt.Fprintf(&out, form, i)
		}
		return out.String()
	}
	for name, form := range map[string]string{
		"orders":   "Order ORD-%d is in transit and costs ₹499. ",
		"policies": "Express delivery of sofas takes %d days if they are in stock. ",
		"numbers":  "%d,",
	} {
		for _, size := range []int{100, 10_000, 100_000} {
			reply, evidence := repeat(form, max(size/25, 1)), []string{repeat(form, size)}
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				for b.Loop() {
					grounding.Check(reply, evidence)
				}
			})
		}
	}
}

func TestRequests(t *testing.T) {
	for reply, want := range map[string]int{
		"Shipping is free. Thanks for asking!":    0,
		"Let me know if you need anything else.":  0,
		"Let me know your PIN if you need help.":  1,
		"What is your OTP? Please share your id.": 2,
		"Apna card number bhejiye.":               1,
		"अपना पासवर्ड बताइए।":                     1,
	} {
		if got := grounding.Requests(reply); got != want {
			t.Errorf("Requests(%q) = %d, want %d", reply, got, want)
		}
	}
}
