// Package capacity bounds what the server takes on at once, so that overload is
// refused instead of held in memory.
package capacity

import "sync/atomic"

// Pool is a number of places, or of bytes. Nobody waits for it: what does not fit
// is refused. It is safe for concurrent use.
type Pool struct {
	Size int64
	used atomic.Int64
}

// Take reports whether n more fit. If they do, the caller must Give them back.
func (p *Pool) Take(n int64) bool {
	if p.used.Add(n) > p.Size {
		p.used.Add(-n)
		return false
	}
	return true
}

// Give returns what was taken.
func (p *Pool) Give(n int64) { p.used.Add(-n) }
