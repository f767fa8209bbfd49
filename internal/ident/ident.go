// Package ident makes identifiers: ordered ones for rows that are listed by
// time, and random ones for everything else.
package ident

import (
	"crypto/rand"
	"encoding/base32"
	"encoding/binary"
	"errors"
	mathrand "math/rand/v2"
	"strings"
	"sync/atomic"
	"time"
)

// ID is a microsecond timestamp followed by bits that tell servers apart. IDs
// sort by time, as numbers and as text, so a time range is an id range and rows
// are appended to their index. An ID is not a secret.
type ID int64

const serverBits = 10

// Servers is how many servers IDs can tell apart.
const Servers = 1 << serverBits

var (
	server     atomic.Int64
	lastMicros atomic.Int64
	encoding   = base32.NewEncoding("0123456789abcdefghjkmnpqrstvwxyz").WithPadding(base32.NoPadding)

	errMalformed = errors.New("not an id")
)

func init() { SetServer(mathrand.Int64N(Servers)) }

// SetServer gives this process a number below Servers that no other is using.
// Until then it has a random one.
func SetServer(number int64) { server.Store(number) }

// New returns an ID greater than any that this process has made.
func New() ID {
	now := time.Now().UnixMicro()
	for {
		last := lastMicros.Load()
		if next := max(now, last+1); lastMicros.CompareAndSwap(last, next) {
			return ID(next<<serverBits | server.Load())
		}
	}
}

// After is New, but greater than an ID from a server whose clock may be ahead.
func After(other ID) ID { return max(New(), (other>>serverBits+1)<<serverBits|ID(server.Load())) }

// At returns the lowest ID of the instant t.
func At(t time.Time) ID {
	const latest = 1<<(63-serverBits) - 1
	return ID(min(max(t.UnixMicro(), 0), latest) << serverBits)
}

// Parse reads the form that String writes.
func Parse(s string) (ID, error) {
	raw, err := encoding.DecodeString(s)
	if err != nil || len(raw) != 8 {
		return 0, errMalformed
	}
	// The decoder overlooks line breaks and the last character's spare bit.
	if id := ID(binary.BigEndian.Uint64(raw)); id.String() == s {
		return id, nil
	}
	return 0, errMalformed
}

// Time returns when the ID was made, in UTC.
func (id ID) Time() time.Time { return time.UnixMicro(int64(id) >> serverBits).UTC() }

func (id ID) String() string {
	var raw [8]byte
	binary.BigEndian.PutUint64(raw[:], uint64(id))
	return encoding.EncodeToString(raw[:])
}

// MarshalText writes the ID as text, since JavaScript numbers cannot hold it.
func (id ID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (id *ID) UnmarshalText(text []byte) (err error) {
	*id, err = Parse(string(text))
	return err
}

// Random returns a short unique name such as "agent_k3v9x2mq7d4w".
func Random(prefix string) string {
	return prefix + "_" + strings.ToLower(rand.Text()[:12])
}
