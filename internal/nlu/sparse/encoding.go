package sparse

import (
	"encoding/binary"
	"errors"
	"math"
)

// A stored matrix is three counts, then each slot that is taken with its place, then
// the cells. Left to gob's reflection, reading them would be most of a start.
const (
	headerSize = 3 * 4
	entrySize  = 4 + 8 + 4 + 4
	cellSize   = 2 + 4
)

var (
	order      = binary.LittleEndian
	errDamaged = errors.New("the matrix is damaged")
)

// MarshalBinary implements [encoding.BinaryMarshaler].
func (m Matrix[Feature]) MarshalBinary() ([]byte, error) {
	data := make([]byte, 0, headerSize+m.homes/2*entrySize+len(m.cells)*cellSize)
	for _, count := range []int{m.homes, len(m.slots), len(m.cells)} {
		data = order.AppendUint32(data, uint32(count))
	}
	for at, e := range m.slots {
		if e.tag != 0 {
			data = order.AppendUint32(data, uint32(at))
			data = order.AppendUint64(data, uint64(e.tag))
			data = order.AppendUint32(data, math.Float32bits(e.value))
			data = order.AppendUint32(data, m.slots[at+1].start-e.start)
		}
	}
	for _, c := range m.cells {
		data = order.AppendUint32(order.AppendUint16(data, c.Class), math.Float32bits(c.Weight))
	}
	return data, nil
}

// UnmarshalBinary implements [encoding.BinaryUnmarshaler].
func (m *Matrix[Feature]) UnmarshalBinary(data []byte) error {
	if len(data) < headerSize {
		return errDamaged
	}
	homes, slots, cells := int(order.Uint32(data)), int(order.Uint32(data[4:])), int(order.Uint32(data[8:]))
	taken := homes / 2
	if homes == 0 || slots <= homes || slots > homes+taken+1 || len(data) != headerSize+taken*entrySize+cells*cellSize {
		return errDamaged
	}
	*m = Matrix[Feature]{homes: homes, slots: make([]entry, slots), cells: make([]Cell, cells)}
	entries, weights := data[headerSize:][:taken*entrySize], data[headerSize+taken*entrySize:]

	start := 0
	for at := range m.slots {
		m.slots[at].start = uint32(start)
		if len(entries) > 0 && int(order.Uint32(entries)) == at && at < slots-1 && order.Uint64(entries[4:]) != 0 {
			m.slots[at].tag, m.slots[at].value = tag(order.Uint64(entries[4:])), math.Float32frombits(order.Uint32(entries[12:]))
			start, entries = start+int(order.Uint32(entries[16:])), entries[entrySize:]
		}
	}
	if len(entries) > 0 || start != cells {
		return errDamaged
	}
	for i := range m.cells {
		cell := weights[i*cellSize:]
		m.cells[i] = Cell{order.Uint16(cell), math.Float32frombits(order.Uint32(cell[2:]))}
	}
	return nil
}
