// Package modelfile turns a trained model's parameters into bytes that can be
// trusted when they are read again.
package modelfile

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
)

// Encode returns the parameters, with a checksum of them and of the version.
func Encode[Parameters any](version string, p Parameters) ([]byte, error) {
	var body bytes.Buffer
	if err := gob.NewEncoder(&body).Encode(p); err != nil {
		return nil, fmt.Errorf("encode model %s: %w", version, err)
	}
	return append(body.Bytes(), checksum(version, body.Bytes())...), nil
}

// Decode refuses damaged bytes, and those of another version.
func Decode[Parameters any](version string, data []byte) (p Parameters, err error) {
	size := len(data) - sha256.Size
	if size < 0 || !bytes.Equal(data[size:], checksum(version, data[:size])) {
		return p, fmt.Errorf("the model is damaged, or not of version %s", version)
	}
	err = gob.NewDecoder(bytes.NewReader(data[:size])).Decode(&p)
	return p, err
}

func checksum(version string, body []byte) []byte {
	hash := sha256.New()
	hash.Write([]byte(version))
	hash.Write(body)
	return hash.Sum(nil)
}
