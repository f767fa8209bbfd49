package lexicon

import (
	"slices"
	"sync"

	"sahayak/internal/nlu/corpus"
	"sahayak/internal/nlu/sparse"
	"sahayak/internal/nlu/text"
)

// Concept is an index into [corpus.Concepts].
type Concept uint16

// String returns the concept's name.
func (c Concept) String() string { return corpus.Concepts()[c].Name }

// Class is an index into [corpus.Classes].
type Class uint16

// String returns the class's name.
func (c Class) String() string { return corpus.Classes()[c].Name }

var (
	concepts = sync.OnceValue(func() *index[Concept] { return newIndex[Concept](corpus.Concepts(), IDOf) })
	classes  = sync.OnceValue(func() *index[Class] { return newIndex[Class](corpus.Classes(), FormOf) })
)

// AppendConcepts appends the concept of every term found among words, in their
// order. Terms may overlap, and a concept is appended each time it is found.
func AppendConcepts(dst []Concept, words []ID) []Concept { return concepts().find(dst, words) }

// AppendClasses is [AppendConcepts] for the broad classes of words. These depend
// on tense, so each word is given by its [FormOf].
func AppendClasses(dst []Class, forms []ID) []Class { return classes().find(dst, forms) }

// index holds every term of some lists, and every beginning of a longer term.
type index[List ~uint16] struct{ terms sparse.Map[term[List]] }

type term[List ~uint16] struct {
	lists     []List
	continues bool
}

func newIndex[List ~uint16](lists []corpus.Concept, identify func(word string) ID) *index[List] {
	x := &index[List]{}
	for i, list := range lists {
		for _, phrase := range list.Terms {
			words := appendEach(nil, text.Analyze(phrase), identify)
			id := words[0]
			for _, next := range words[1:] {
				x.terms.Set(uint64(id), term[List]{lists: x.term(id).lists, continues: true})
				id = id.Then(next)
			}
			if whole := x.term(id); !slices.Contains(whole.lists, List(i)) {
				whole.lists = append(whole.lists, List(i))
				x.terms.Set(uint64(id), whole)
			}
		}
	}
	return x
}

func (x *index[List]) term(id ID) term[List] {
	found, _ := x.terms.Get(uint64(id))
	return found
}

func (x *index[List]) find(dst []List, words []ID) []List {
	for start, id := range words {
		for next := start + 1; ; next++ {
			found := x.term(id)
			dst = append(dst, found.lists...)
			if !found.continues || next == len(words) {
				break
			}
			id = id.Then(words[next])
		}
	}
	return dst
}
