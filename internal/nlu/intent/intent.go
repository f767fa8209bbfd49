// Package intent learns from examples what a customer wants, and how sure it may be.
//
// A message becomes a TF-IDF vector of its words, their phonetic keys and runs
// of two to five letters, pairs of words, and the concepts and word classes of
// the lexicon. Devanagari is transliterated first, and every number or reference
// is the same word. Features that no example has still count in the vector's
// length, so unfamiliar text scores low.
//
// Each intent, and out of scope too, has a linear support vector machine against
// all the rest. The shipped out-of-scope messages join the examples, less those
// that resemble an intent. A small intent gets a wider margin and dearer errors,
// so that large ones do not drown it.
//
// A softmax turns the scores into probabilities. It is fitted by four-fold
// cross-validation on the examples alone. The model abstains unless its best
// intent is clearly likelier than out of scope.
//
// As the model is linear, the scores of every word met in training are summed in
// advance. Classifying costs one look-up for each word and for each pair.
package intent

// OutOfScope is the intent of a message that fits no other. Examples that carry
// it teach the model what to refuse.
const OutOfScope = "out_of_scope"

// Example is a message and the intent it should get.
type Example struct {
	Text   string
	Intent string
}

// Options switch parts of the method off, to measure what each is worth.
type Options struct {
	NoCharGrams       bool
	NoTransliteration bool
	NoConcepts        bool // use neither concepts nor word classes
	NoNegatives       bool // train without the shipped out-of-scope messages
}

// Prediction is what a model makes of a message.
type Prediction struct {
	Intent     string  // OutOfScope when the model abstains
	Confidence float64 // the probability that Intent is right; always below 1
	Ranking    []Score // the best three in-scope intents, even when it abstains
}

// Score is the probability of one intent.
type Score struct {
	Intent     string  `json:"intent"`
	Confidence float64 `json:"confidence"`
}
