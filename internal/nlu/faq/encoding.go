package faq

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"sync"

	"sahayak/internal/nlu/corpus"
	"sahayak/internal/nlu/modelfile"
)

// version must change whenever the same corpus would give another model,
// also through a change to the text or lexicon packages.
const version = "topics-3"

// TopicsFingerprint identifies the model that [TrainTopics] would build, without building it.
func TopicsFingerprint(options Options) string {
	sum := sha256.Sum256(fmt.Appendln(nil, version, options, shippedDigest()))
	return hex.EncodeToString(sum[:])
}

var shippedDigest = sync.OnceValue(func() []byte {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q%q%q", corpus.Topics(), corpus.OutOfScope(), corpus.Concepts())
	return hash.Sum(nil)
})

// MarshalBinary encodes the model for [LoadTopics].
func (t *Topics) MarshalBinary() ([]byte, error) { return modelfile.Encode(version, t.p) }

// LoadTopics decodes what [Topics.MarshalBinary] wrote. It refuses damaged bytes and
// models of another version.
func LoadTopics(data []byte) (*Topics, error) {
	p, err := modelfile.Decode[parameters](version, data)
	if err != nil {
		return nil, err
	}
	return newTopics(p), nil
}
