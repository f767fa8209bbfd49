// Package receipt signs what the gate did, in a hash chain that anyone with the
// public key can check.
package receipt

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Receipt is one link of the chain. Its fields are in alphabetical order, which
// makes its JSON canonical (RFC 8785).
type Receipt struct {
	AgentID       string    `json:"agentId"`
	Approver      string    `json:"approver,omitempty" doc:"Who approved or rejected the call."`
	ArgumentsHash string    `json:"argumentsHash"`
	CallID        string    `json:"callId"`
	Previous      string    `json:"previous" doc:"The hash of the receipt before; empty in the first."`
	Principal     string    `json:"principal"`
	ResultHash    string    `json:"resultHash,omitempty"`
	Sequence      int64     `json:"sequence" doc:"Counts from 1."`
	Signature     string    `json:"signature,omitempty"`
	Status        string    `json:"status" doc:"Where the call stood."`
	Time          time.Time `json:"time"`
	Tool          string    `json:"tool"`
	Verdict       string    `json:"verdict"`
}

// Link identifies a receipt. The zero Link comes before the first.
type Link struct {
	Hash     string `json:"hash"`
	Sequence int64  `json:"sequence"`
}

// Head says where the chain ended at some time.
type Head struct {
	Link
	Signature string    `json:"signature,omitempty"`
	Time      time.Time `json:"time"`
}

// ErrSignature means that the content or the key is not what was signed.
var ErrSignature = errors.New("the signature does not match: it was changed, or signed with another key")

// Signer holds the private key.
type Signer struct{ key ed25519.PrivateKey }

// NewSigner makes the key pair of a 32-byte seed.
func NewSigner(seed []byte) Signer { return Signer{ed25519.NewKeyFromSeed(seed)} }

// PublicKey returns the key that verifies.
func (s Signer) PublicKey() PublicKey { return PublicKey(s.key.Public().(ed25519.PublicKey)) }

// Append signs r as the receipt that follows last, and returns its own Link.
func (s Signer) Append(last Link, r *Receipt) (Link, error) {
	r.Sequence, r.Previous = last.Sequence+1, last.Hash
	hash, err := r.hash()
	r.Signature = s.sign(hash)
	return Link{hex.EncodeToString(hash), r.Sequence}, err
}

// Head signs that last ends the chain.
func (s Signer) Head(last Link, now time.Time) (Head, error) {
	head := Head{Link: last, Time: now.UTC()}
	hash, err := head.hash()
	head.Signature = s.sign(hash)
	return head, err
}

func (s Signer) sign(hash []byte) string { return hex.EncodeToString(ed25519.Sign(s.key, hash)) }

// PublicKey verifies receipts. As text it is 64 hexadecimal digits.
type PublicKey ed25519.PublicKey

// ParsePublicKey reads what String writes.
func ParsePublicKey(s string) (PublicKey, error) {
	key, err := hex.DecodeString(s)
	if err != nil || len(key) != ed25519.PublicKeySize {
		return nil, errors.New("a public key is 64 hexadecimal digits")
	}
	return key, nil
}

func (k PublicKey) String() string { return hex.EncodeToString(k) }

// Verify checks one receipt's signature and returns its Link.
func (k PublicKey) Verify(r Receipt) (Link, error) {
	hash, err := r.hash()
	if err == nil {
		err = k.verify(hash, r.Signature)
	}
	return Link{hex.EncodeToString(hash), r.Sequence}, err
}

func (k PublicKey) verifyHead(h Head) error {
	hash, err := h.hash()
	if err != nil {
		return err
	}
	return k.verify(hash, h.Signature)
}

func (k PublicKey) verify(hash []byte, signature string) error {
	raw, _ := hex.DecodeString(signature)
	if hex.EncodeToString(raw) != signature || !ed25519.Verify(ed25519.PublicKey(k), hash, raw) {
		return ErrSignature
	}
	return nil
}

func (r Receipt) hash() ([]byte, error) {
	r.Signature = ""
	return hashJSON(&r)
}

func (h Head) hash() ([]byte, error) {
	h.Signature = ""
	return hashJSON(&h)
}

func hashJSON(value any) ([]byte, error) {
	encoded, err := json.Marshal(value)
	sum := sha256.Sum256(encoded)
	return sum[:], err
}

// Commit returns the salted hash by which a receipt binds a value's canonical
// JSON. Once the salt is erased, the hash says nothing of the value.
func Commit(salt string, canonical []byte) string {
	sum := sha256.Sum256(append([]byte(salt), canonical...))
	return hex.EncodeToString(sum[:])
}

// Canonical returns the RFC 8785 JSON of a value.
func Canonical(value any) ([]byte, error) {
	encoded, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	canonical := jsontext.Value(encoded)
	err = canonical.Canonicalize()
	return canonical, err
}
