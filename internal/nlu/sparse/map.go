// Package sparse holds the models' tables, laid out for how they are read. Between
// two messages the network and the database empty the processor's caches, so a
// lookup costs what it has to fetch from memory, and little else.
package sparse

import "math/bits"

// Map is a table whose keys are hashes already. A lookup reads one place in memory,
// where a Go map of strings reads three. The zero value is empty.
type Map[V any] struct {
	slots []slot[V] // a power of two, at most half of them taken
	count int
}

type slot[V any] struct {
	tag   tag
	value V
}

// tag is a key with its bits spread upwards. Zero marks a free slot.
type tag uint64

func tagOf(key uint64) tag {
	const fibonacci = 0x9E3779B97F4A7C15
	return tag(key*fibonacci | 1)
}

// home is where the search for t starts, among so many slots.
func (t tag) home(slots int) int {
	high, _ := bits.Mul64(uint64(t), uint64(slots))
	return int(high)
}

// Get returns the value of key, or the zero value.
func (m *Map[V]) Get(key uint64) (value V, found bool) {
	if m.count == 0 {
		return value, false
	}
	s := m.find(tagOf(key))
	return s.value, s.tag != 0
}

// Set must not run beside any other call.
func (m *Map[V]) Set(key uint64, value V) {
	if 2*m.count >= len(m.slots) {
		old := m.slots
		m.slots = make([]slot[V], max(4, 2*len(old)))
		for _, s := range old {
			if s.tag != 0 {
				*m.find(s.tag) = s
			}
		}
	}
	t := tagOf(key)
	s := m.find(t)
	if s.tag == 0 {
		m.count++
	}
	*s = slot[V]{t, value}
}

// find returns t's slot, or the free one where it belongs.
func (m *Map[V]) find(t tag) *slot[V] {
	at := t.home(len(m.slots))
	for m.slots[at].tag != t && m.slots[at].tag != 0 {
		at = (at + 1) & (len(m.slots) - 1)
	}
	return &m.slots[at]
}
