package intent

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"encoding/hex"
	"errors"
	"fmt"
	"sync"

	"sahayak/internal/nlu/corpus"
	"sahayak/internal/nlu/sparse"
)

// version must change whenever the same examples would give another model,
// also through a change to the text or lexicon packages.
const version = "intent-3"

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
func (m *Model) MarshalBinary() ([]byte, error) {
	var body bytes.Buffer
	if err := gob.NewEncoder(&body).Encode(m.p); err != nil {
		return nil, fmt.Errorf("encode intent model: %w", err)
	}
	return append(body.Bytes(), checksum(body.Bytes())...), nil
}

// Load decodes what [Model.MarshalBinary] wrote. It refuses damaged bytes and
// models of another version.
func Load(data []byte) (*Model, error) {
	size := len(data) - sha256.Size
	if size < 0 || !bytes.Equal(data[size:], checksum(data[:size])) {
		return nil, errors.New("intent model is damaged or of another version")
	}
	var p parameters
	if err := gob.NewDecoder(bytes.NewReader(data[:size])).Decode(&p); err != nil {
		return nil, fmt.Errorf("decode intent model: %w", err)
	}
	return newModel(p), nil
}

func checksum(body []byte) []byte {
	hash := sha256.New()
	hash.Write([]byte(version))
	hash.Write(body)
	return hash.Sum(nil)
}
