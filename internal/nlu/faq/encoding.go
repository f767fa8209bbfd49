package faq

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"encoding/hex"
	"errors"
	"fmt"
	"sync"

	"sahayak/internal/nlu/corpus"
)

// version must change whenever the same corpus would give another model,
// also through a change to the text or lexicon packages.
const version = "topics-2"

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
func (t *Topics) MarshalBinary() ([]byte, error) {
	var body bytes.Buffer
	if err := gob.NewEncoder(&body).Encode(t.p); err != nil {
		return nil, fmt.Errorf("encode topic model: %w", err)
	}
	sum := sha256.Sum256(body.Bytes())
	return append(body.Bytes(), sum[:]...), nil
}

// LoadTopics decodes what [Topics.MarshalBinary] wrote. It refuses damaged bytes.
func LoadTopics(data []byte) (*Topics, error) {
	size := len(data) - sha256.Size
	if size < 0 || [sha256.Size]byte(data[size:]) != sha256.Sum256(data[:size]) {
		return nil, errors.New("topic model is damaged")
	}
	var p parameters
	if err := gob.NewDecoder(bytes.NewReader(data[:size])).Decode(&p); err != nil {
		return nil, fmt.Errorf("decode topic model: %w", err)
	}
	return newTopics(p), nil
}
