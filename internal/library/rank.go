package library

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"sahayak/internal/nlu/corpus"
	"sahayak/internal/nlu/lexicon"
	"sahayak/internal/nlu/text"
)

const (
	// What one Answer quotes.
	maxFiles, maxPassages = 5, 3
	// leastShare is how much of the best passage's score another needs.
	leastShare = 0.4
	// saturation is BM25's k1. Passages are of a size, so their length plays no part.
	saturation = 1.2
)

// passage is a piece of a file, with its terms and those of the file's path, sorted.
type passage struct {
	text  string
	terms []lexicon.ID
}

func newPassage(path, piece string) passage {
	return passage{piece, termsOf(text.Analyze(path + "\n" + piece))}
}

// termsOf returns a text's telling words and its concepts, through which
// "paise wapas" meets "refund".
func termsOf(m text.Message) []lexicon.ID {
	terms := lexicon.AppendIDs(nil, m)
	for _, concept := range lexicon.AppendConcepts(nil, terms) {
		terms = append(terms, lexicon.ID(concept))
	}
	common := commonWords()
	terms = slices.DeleteFunc(terms, func(term lexicon.ID) bool { return common[term] })
	slices.Sort(terms)
	return terms
}

// commonWords say nothing of a subject: customers use them about every fifth topic or more.
var commonWords = sync.OnceValue(func() map[lexicon.ID]bool {
	topics, common := map[lexicon.ID]int{}, map[lexicon.ID]bool{}
	for _, topic := range corpus.Topics() {
		var words []lexicon.ID
		for _, phrase := range topic.Phrases {
			words = lexicon.AppendIDs(words, text.Analyze(phrase))
		}
		slices.Sort(words)
		for _, word := range slices.Compact(words) {
			if topics[word]++; topics[word]*5 >= len(corpus.Topics()) {
				common[word] = true
			}
		}
	}
	return common
})

func (p passage) count(term lexicon.ID) (n int) {
	at, _ := slices.BinarySearch(p.terms, term)
	for at+n < len(p.terms) && p.terms[at+n] == term {
		n++
	}
	return n
}

// hit is a passage of a file, by their positions.
type hit struct {
	file, passage int
	score         float64
}

// score ranks passages by BM25, best first. It sees only what the principal may
// read, so not even the order depends on what is withheld.
func score(files []file, task text.Message) (hits []hit) {
	for f := range files {
		for p := range files[f].passages {
			hits = append(hits, hit{file: f, passage: p})
		}
	}
	counts := make([]float64, len(hits))
	for _, term := range slices.Compact(termsOf(task)) {
		holders := 0.0
		for i, h := range hits {
			counts[i] = float64(files[h.file].passages[h.passage].count(term))
			holders += min(counts[i], 1)
		}
		rarity := math.Log(1 + (float64(len(hits))-holders+0.5)/(holders+0.5))
		for i, n := range counts {
			hits[i].score += rarity * n / (n + saturation)
		}
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(b.score, a.score) })
	return hits
}

// relevant quotes the best passages of the best files.
func relevant(files []file, task text.Message) (excerpts []Excerpt) {
	var best []int
	chosen := map[int][]int{}
	hits := score(files, task)
	for _, h := range hits {
		if h.score == 0 || h.score < leastShare*hits[0].score {
			break
		}
		if chosen[h.file] == nil {
			best = append(best, h.file)
		}
		if len(chosen[h.file]) < maxPassages {
			chosen[h.file] = append(chosen[h.file], h.passage)
		}
	}
	for _, f := range best[:min(len(best), maxFiles)] {
		excerpts = append(excerpts, Excerpt{files[f].Document, files[f].path, files[f].quote(chosen[f])})
	}
	return excerpts
}

// quote joins passages in their order, and marks what is left out between them.
func (f file) quote(passages []int) string {
	var quoted strings.Builder
	slices.Sort(passages)
	for i, p := range passages {
		if i > 0 && passages[i-1] != p-1 {
			quoted.WriteString("\n[…]\n")
		}
		quoted.WriteString(f.passages[p].text)
	}
	return quoted.String()
}
