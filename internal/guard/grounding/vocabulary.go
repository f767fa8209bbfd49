package grounding

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"sahayak/internal/nlu/lexicon"
	"sahayak/internal/nlu/text"
)

// role is the set of jobs that a word does. vocabulary.txt describes each.
type role uint64

const (
	filler role = 1 << iota
	verb
	neutral
	light
	negator
	joiner
	divider
	conditional
	limiter
	permission
	universal
	qualifier
	restrictive
	inverse
	courtesy
	requesting
	greeting
	asking
	committing
	future
	generic
	perfect
	personal
	recast
	guess
	stance
	chatty
	speaker
	serving
	pronoun
	promise
	answer
	example
	dated
	free
	status
	above
	below
	trailing
)

var roleNames = strings.Fields(`filler verb neutral light negator joiner divider conditional limiter permission
	universal qualifier restrictive inverse courtesy requesting greeting asking committing future generic perfect personal
	recast guess stance chatty speaker serving pronoun promise answer example dated free status above below trailing`)

func (r role) has(anyOf role) bool { return r&anyOf != 0 }

// entry is a word or phrase of the vocabulary.
type entry struct {
	words []string
	role  role
	sense string // shared by entries that mean the same
}

type vocabulary struct {
	// entries holds the entries that begin with each word, the longest first.
	entries map[string][]*entry
	// inflected finds the entries that are content words by their other forms.
	inflected map[lexicon.ID]*entry
	// tables holds the other sections, such as units and months: word to sense.
	tables map[string]map[string]string
}

//go:embed vocabulary.txt
var vocabularyFile string

var known = sync.OnceValue(func() *vocabulary {
	v := &vocabulary{map[string][]*entry{}, map[lexicon.ID]*entry{}, map[string]map[string]string{}}
	var section string
	for line := range strings.Lines(vocabularyFile) {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			section = strings.Trim(line, "[]")
		default:
			sense, phrases, named := strings.Cut(line, " = ")
			if !named {
				sense, phrases = "", line
			}
			for phrase := range strings.SplitSeq(phrases, ",") {
				v.add(section, sense, strings.Fields(text.Sanitize(phrase)))
			}
		}
	}
	return v
})

func (v *vocabulary) add(section, sense string, words []string) {
	first := words[0]
	if table, isTable := strings.CutPrefix(section, "table "); isTable {
		if v.tables[table] == nil {
			v.tables[table] = map[string]string{}
		}
		v.tables[table][strings.Join(words, " ")] = sense
		return
	}
	at := slices.IndexFunc(v.entries[first], func(e *entry) bool { return slices.Equal(e.words, words) })
	e := &entry{words: words}
	if at >= 0 {
		e = v.entries[first][at]
	} else {
		v.entries[first] = append(v.entries[first], e)
		slices.SortStableFunc(v.entries[first], func(a, b *entry) int { return len(b.words) - len(a.words) })
	}
	for name := range strings.FieldsSeq(section) {
		e.role |= 1 << slices.Index(roleNames, name)
	}
	if sense != "" {
		e.sense = sense
	}
	// The sound of a short word is shared by too many others.
	if len(words) == 1 && len(first) > 3 && e.role.has(neutral|light|qualifier|restrictive|promise) {
		v.inflected[lexicon.IDOf(first)] = e
	}
}
