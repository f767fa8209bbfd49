package safety

// word is the number of a word in the phrasebook.
type word uint16

// wordSet is a bit for each word.
type wordSet []uint64

func (s *wordSet) add(w word) {
	for int(w/64) >= len(*s) {
		*s = append(*s, 0)
	}
	(*s)[w/64] |= 1 << (w % 64)
}

func (s wordSet) has(w word) bool { return int(w/64) < len(s) && s[w/64]&(1<<(w%64)) != 0 }

// step is one position in a phrase.
type step struct {
	words    wordSet // nil stands for any word of the same clause
	optional int     // if above zero, the step takes from none to this many words
	negated  bool    // the word here must not be one of words, and is not taken
}

func (s *step) accepts(w word) bool {
	if s.words == nil {
		return w != stop
	}
	return s.words.has(w) != s.negated
}

// phrase is what must surround the first word, by which it is indexed.
type phrase struct {
	list   list
	line   int
	behind *step
	rest   []step
}

// maxLines bounds the phrase files, so that matching needs no allocation.
const maxLines = 1024

// tally counts, for each list, the lines that a message matches. The phrases of
// one line say the same thing, so together they are one signal.
type tally [listCount]int

// match tallies the phrases in words, which start and end with a stop.
func (b *phrasebook) match(words []word) (said tally) {
	var counted [maxLines]bool
	for i := 1; i < len(words); i++ {
		for _, p := range b.starting[words[i]] {
			if !counted[p.line] && (p.behind == nil || p.behind.accepts(words[i-1])) && follows(p.rest, words[i+1:]) {
				counted[p.line] = true
				said[p.list]++
			}
		}
	}
	return said
}

// follows reports whether words start with the steps. Optional steps are few
// and short, so the cost does not depend on the length of the message.
func follows(steps []step, words []word) bool {
	for i := range steps {
		s := &steps[i]
		switch {
		case s.optional > 0:
			for taken := 0; !follows(steps[i+1:], words[taken:]); taken++ {
				if taken == s.optional || taken == len(words) || !s.accepts(words[taken]) {
					return false
				}
			}
			return true
		case len(words) == 0 || !s.accepts(words[0]):
			return false
		case !s.negated:
			words = words[1:]
		}
	}
	return true
}
