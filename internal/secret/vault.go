// Package secret encrypts what the database must not hold in the clear, and
// keeps credentials out of replies and logs.
package secret

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"hash"
	"sync"
)

const keyIDSize = 4

// ErrWrongKey reports a ciphertext that was sealed under another key, or changed.
var ErrWrongKey = errors.New("the ciphertext was not made with this key")

// Vault encrypts and hashes under one key.
type Vault struct {
	id     []byte
	aead   cipher.AEAD
	parent []byte
	// hashers are HMACs that have taken in the key, which is half of a short hash's work.
	hashers sync.Pool
}

// NewVault derives a Vault's keys from key, which must be unguessable.
func NewVault(key []byte) *Vault {
	// Neither call can fail with a key of 32 bytes.
	block, _ := aes.NewCipher(mac(key, "encryption"))
	aead, _ := cipher.NewGCMWithRandomNonce(block)
	v, hashKey := &Vault{id: mac(key, "id")[:keyIDSize], aead: aead, parent: mac(key, "derive")}, mac(key, "hash")
	v.hashers.New = func() any { return hmac.New(sha256.New, hashKey) }
	return v
}

// Seal encrypts plain. The result starts with the key's id.
func (v *Vault) Seal(plain []byte) []byte {
	return v.aead.Seal(bytes.Clone(v.id), nil, plain, nil)
}

// Open decrypts what Seal returned.
func (v *Vault) Open(sealed []byte) ([]byte, error) {
	ciphertext, ours := bytes.CutPrefix(sealed, v.id)
	if !ours {
		return nil, ErrWrongKey
	}
	plain, err := v.aead.Open(nil, nil, ciphertext, nil)
	if err != nil {
		return nil, ErrWrongKey
	}
	return plain, nil
}

// Hash returns a keyed hash by which a value can be found without being stored.
func (v *Vault) Hash(value string) []byte {
	h := v.hashers.Get().(hash.Hash)
	defer v.hashers.Put(h)
	h.Reset()
	h.Write([]byte(value))
	return h.Sum(nil)[:16]
}

// Derive returns a 32-byte key for another use, the same each time.
func (v *Vault) Derive(use string) []byte { return mac(v.parent, use) }

func mac(key []byte, message string) []byte {
	h := hmac.New(sha256.New, key)
	h.Write([]byte(message))
	return h.Sum(nil)
}
