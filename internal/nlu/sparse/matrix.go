package sparse

// Matrix is a linear model: for each feature, a row of weights for a few classes.
type Matrix[Feature ~uint32 | ~uint64] struct {
	// The weights of slots[i] are cells[slots[i].start:slots[i+1].start]. The last
	// slot is free, and ends every search.
	slots []entry
	cells []Cell
	// homes is how many of the slots a search may start at.
	homes int
}

// entry locates a row.
type entry struct {
	tag   tag
	value float32
	start uint32
}

// Cell is a number that belongs to a class.
type Cell struct {
	Class  uint16
	Weight float32
}

// Row is what a model knows of a feature. Value is what the feature adds to a text's
// vector, and the weights are per unit of it.
type Row struct {
	Value float32
	Cells []Cell
}

// AddTo adds the row's weights to scores and returns its energy: what it adds to
// the squared length of a text's vector.
func (r Row) AddTo(scores []float32) (energy float32) {
	for _, c := range r.Cells {
		scores[c.Class] += r.Value * c.Weight
	}
	return r.Value * r.Value
}

// NewMatrix copies rows, of which rows[i] is that of features[i]. No feature may repeat.
func NewMatrix[Feature ~uint32 | ~uint64](features []Feature, rows []Row) Matrix[Feature] {
	m := Matrix[Feature]{homes: 2*len(features) + 1}
	owners := make([]*Row, m.homes, m.homes+len(features))
	m.slots = make([]entry, m.homes, m.homes+1)
	cells := 0
	for i, f := range features {
		t := tagOf(uint64(f))
		at := t.home(m.homes)
		for at < len(owners) && owners[at] != nil {
			at++
		}
		if at == len(owners) {
			owners, m.slots = append(owners, nil), append(m.slots, entry{})
		}
		owners[at], m.slots[at] = &rows[i], entry{tag: t, value: rows[i].Value}
		cells += len(rows[i].Cells)
	}
	m.cells = make([]Cell, 0, cells)
	for at, row := range owners {
		if m.slots[at].start = uint32(len(m.cells)); row != nil {
			m.cells = append(m.cells, row.Cells...)
		}
	}
	m.slots = append(m.slots, entry{start: uint32(cells)})
	return m
}

// Row returns the row of f, if the model has one.
func (m *Matrix[Feature]) Row(f Feature) (row Row, known bool) {
	t := tagOf(uint64(f))
	at := t.home(m.homes)
	return m.rowFrom(at, m.slots[at].tag, t)
}

// rowFrom searches for t from a slot whose tag has been read.
func (m *Matrix[Feature]) rowFrom(at int, there, t tag) (row Row, known bool) {
	for there != t {
		if there == 0 {
			return Row{}, false
		}
		at++
		there = m.slots[at].tag
	}
	return Row{m.slots[at].value, m.cells[m.slots[at].start:m.slots[at+1].start]}, true
}

// Accumulate adds the rows of features to scores, and returns their energy together
// with what unseen says of each feature that has no row.
//
// It takes each step for many features before the next, so that the processor waits
// for their memory all at once and not in turn.
func (m *Matrix[Feature]) Accumulate(scores []float32, features []Feature, unseen func(Feature) (energy float32)) (energy float32) {
	const together = 32
	var (
		atHome [together]tag
		rows   [together]Row
		firsts [together]Cell
	)
	for len(features) > 0 {
		some := features[:min(len(features), together)]
		features = features[len(some):]
		for i, f := range some {
			atHome[i] = m.slots[tagOf(uint64(f)).home(m.homes)].tag
		}
		weighty := rows[:0]
		for i, f := range some {
			t := tagOf(uint64(f))
			row, known := m.rowFrom(t.home(m.homes), atHome[i], t)
			if !known {
				energy += unseen(f)
			} else if energy += row.Value * row.Value; len(row.Cells) > 0 {
				weighty = append(weighty, row)
			}
		}
		for i, row := range weighty {
			firsts[i] = row.Cells[0]
		}
		for i, row := range weighty {
			scores[firsts[i].Class] += row.Value * firsts[i].Weight
			Row{row.Value, row.Cells[1:]}.AddTo(scores)
		}
	}
	return energy
}
