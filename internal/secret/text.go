package secret

import (
	"crypto/sha256"
	"fmt"
)

// Hidden is what a Text looks like wherever it is printed. Sent back in an
// update, it means "keep the stored value".
const Hidden = "(hidden)"

// Text is a credential. It can be read from JSON but is never written to JSON
// or a log; code that needs the value converts it to a string.
type Text string

func (Text) String() string { return Hidden }

// Format hides the value from the verbs that ignore String, such as %#v.
func (Text) Format(f fmt.State, _ rune) { fmt.Fprint(f, Hidden) }

// MarshalText hides the value.
func (Text) MarshalText() ([]byte, error) { return []byte(Hidden), nil }

// Digest is the form in which a random token, such as an API key, is stored.
func Digest(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}
