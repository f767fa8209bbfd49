package language

const (
	// A letter is 1 to 26; 0 is the edge of a word, or anything else.
	alphabet = 27
	// maxLetters keeps the likelihood of a long word from rounding to zero.
	maxLetters = 24
	// backoff is how many observations the shorter context is worth.
	backoff = 8
)

// letterModel gives the chance of a letter after the two before it.
type letterModel [alphabet][alphabet][alphabet]float32

// learn counts each word once: unknown words resemble rare ones, not frequent ones.
func (m *letterModel) learn(words vocabulary) {
	var singles, uniform [alphabet]float32
	var pairs [alphabet][alphabet]float32
	for word := range words.counts {
		for at := range len(word) + 1 {
			a, b, c := letter(word, at-2), letter(word, at-1), letter(word, at)
			singles[c]++
			pairs[b][c]++
			m[a][b][c]++
		}
	}
	for c := range uniform {
		uniform[c] = 1.0 / alphabet
	}
	smooth(&singles, &uniform)
	for b := range pairs {
		smooth(&pairs[b], &singles)
		for a := range m {
			smooth(&m[a][b], &pairs[b])
		}
	}
}

// smooth turns counts into chances that lean on fallback where counts are few.
func smooth(counts, fallback *[alphabet]float32) {
	total := float32(backoff)
	for _, count := range counts {
		total += count
	}
	for c := range counts {
		counts[c] = (counts[c] + backoff*fallback[c]) / total
	}
}

func (m *letterModel) likelihood(word string) float64 {
	chance := 1.0
	for at := range min(len(word), maxLetters) + 1 {
		chance *= float64(m[letter(word, at-2)][letter(word, at-1)][letter(word, at)])
	}
	return chance
}

func letter(word string, at int) byte {
	if at < 0 || at >= len(word) || word[at] < 'a' || word[at] > 'z' {
		return 0
	}
	return word[at] - 'a' + 1
}
