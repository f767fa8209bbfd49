package faq

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"sahayak/internal/nlu/corpus"
	"sahayak/internal/nlu/text"
)

var fitFlag = flag.Bool("fit", false, "fit the weights of the signals and print them")

// choice is the signals of a query's shortlist, and which of them is right.
type choice struct {
	rivals []signals
	right  int // -1 when the sheet has no answer
	weight float32
}

// TestFitWeights learns from the sheets in testdata and from sheets made of
// phrasings that the topic model was trained without.
func TestFitWeights(t *testing.T) {
	if !*fitFlag {
		t.Skip("a tool: run it with -fit")
	}
	choices := map[Options][]choice{{}: nil, {NoTopics: true}: nil}
	collect := func(topics *Topics, s sheet, weight float32) {
		for options := range choices {
			choices[options] = append(choices[options], choicesOf(Build(topics, s.entries, options), s.queries, weight)...)
		}
	}
	for _, name := range tuningSheets {
		collect(shipped(), readSheet(t, name), 8)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 6 {
		bank, heldOut := holdOut(random)
		topics, err := train(t.Context(), bank, Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, size := range []int{3, 3, 3, 10, 10, 40, 40, 40, 40, 80} {
			collect(topics, drawSheet(heldOut, size, random), 1)
		}
	}
	t.Logf("withTopics: %.2f", fit(choices[Options{}], random))
	t.Logf("withoutTopics: %.2f", fit(choices[Options{NoTopics: true}], random))
}

// heldOutTopic is an FAQ and queries for it, all taken from one topic.
type heldOutTopic struct {
	Entry
	queries []string
}

// holdOut takes a formal question, a statement and four queries out of each
// topic. A tenth of the topics go entirely, like FAQs that the bank never foresaw.
func holdOut(random *rand.Rand) (bank []corpus.Topic, heldOut []heldOutTopic) {
	for _, topic := range corpus.Topics() {
		var held heldOutTopic
		var kept []string
		for _, i := range random.Perm(len(topic.Phrases)) {
			phrase := topic.Phrases[i]
			formal := unicode.IsUpper([]rune(phrase)[0]) && !strings.HasPrefix(phrase, "I ")
			statement := formal && !strings.HasSuffix(phrase, "?")
			switch {
			case formal && !statement && held.Question == "":
				held.Question = phrase
			case statement && held.Answer == "":
				held.Answer = phrase
			case !statement && len(held.queries) < 4:
				held.queries = append(held.queries, phrase)
			default:
				kept = append(kept, phrase)
			}
		}
		if random.IntN(10) > 0 {
			bank = append(bank, corpus.Topic{Name: topic.Name, Phrases: kept})
		}
		if held.Question != "" && held.Answer != "" {
			heldOut = append(heldOut, held)
		}
	}
	return bank, heldOut
}

// drawSheet picks size FAQs with their queries, and queries from other topics.
func drawSheet(heldOut []heldOutTopic, size int, random *rand.Rand) (s sheet) {
	order := random.Perm(len(heldOut))
	for row, i := range order[:size] {
		s.entries = append(s.entries, heldOut[i].Entry)
		for _, query := range heldOut[i].queries {
			s.queries = append(s.queries, labelled{query, row + 1})
		}
	}
	for _, i := range order[size:][:50] {
		s.queries = append(s.queries, labelled{Text: heldOut[i].queries[0]})
	}
	return s
}

func choicesOf(x *Index, asked []labelled, weight float32) (choices []choice) {
	q := queries.Get().(*query)
	for _, l := range asked {
		q.prepare(x, text.Analyze(l.Text))
		rivals := x.shortlist(nil, q)
		c := choice{right: slices.IndexFunc(rivals, func(r rival) bool { return int(r.entry) == l.FAQ-1 }), weight: weight}
		for i := range rivals {
			c.rivals = append(c.rivals, q.measure(&rivals[i]))
		}
		choices = append(choices, c)
	}
	return choices
}

// fit maximises the likelihood of the right choices by stochastic gradient descent.
func fit(choices []choice, random *rand.Rand) (weights signals) {
	const passes = 300
	var odds []float32
	for pass := range passes {
		rate := 0.004 * float32(passes-pass) / passes
		for _, at := range random.Perm(len(choices)) {
			c := choices[at]
			odds = append(odds[:0], 0) // no FAQ fits
			for _, s := range c.rivals {
				odds = append(odds, s.logOdds(&weights))
			}
			softmax(odds, odds, 1)
			odds[c.right+1]--
			for i, s := range c.rivals {
				multiply(s[:], -rate*c.weight*odds[i+1])
				add(weights[:], s[:])
			}
		}
	}
	return weights
}
