package intent

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"sync"

	"sahayak/internal/nlu/corpus"
	"sahayak/internal/nlu/modelfile"
	"sahayak/internal/nlu/sparse"
)

// version must change whenever the same examples would give another model,
// also through a change to the text or lexicon packages.
const version = "intent-4"

// parameters is all that a model stores.
type parameters struct {
	Options     Options
	Intents     []string
	Words       []string
	Weights     sparse.Matrix[feature]
	Bias        sparse.Row
	Unseen      float32 // the rarity of a feature that no example has
	Calibration calibration
}

// Fingerprint identifies the model that [Train] would build, without building it.
func Fingerprint(examples []Example, options Options) string {
	hash := sha256.New()
	fmt.Fprintln(hash, version, options, shippedDigest())
	for _, example := range canonical(examples) {
		fmt.Fprintf(hash, "%d %d %s%s", len(example.Intent), len(example.Text), example.Intent, example.Text)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

var shippedDigest = sync.OnceValue(func() string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q%q%q", corpus.OutOfScope(), corpus.Concepts(), corpus.Classes())
	return hex.EncodeToString(hash.Sum(nil))
})

// MarshalBinary encodes the model for [Load].
func (m *Model) MarshalBinary() ([]byte, error) { return modelfile.Encode(version, m.p) }

// Load decodes what [Model.MarshalBinary] wrote. It refuses damaged bytes and
// models of another version.
func Load(data []byte) (*Model, error) {
	p, err := modelfile.Decode[parameters](version, data)
	if err != nil {
		return nil, err
	}
	return newModel(p), nil
}
