package sparse

// Matrix is a linear model: for each feature, a row of weights for a few classes.
// Its fields are exported only so that it can be stored.
type Matrix[Feature ~uint32 | ~uint64] struct {
	// The weights of Slots[i] are Cells[Slots[i].Start:Slots[i+1].Start]. The last
	// slot is free, and ends every search.
	Slots []Slot
	Cells []Cell
	// Homes is how many of the slots a search may start at.
	Homes int
}

// Slot locates a row.
type Slot struct {
	Tag   tag
	Value float32
	Start uint32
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
	m := Matrix[Feature]{Homes: 2*len(features) + 1}
	owners := make([]*Row, m.Homes, m.Homes+len(features))
	m.Slots = make([]Slot, m.Homes, m.Homes+1)
	cells := 0
	for i, f := range features {
		t := tagOf(uint64(f))
		at := t.home(m.Homes)
		for at < len(owners) && owners[at] != nil {
			at++
		}
		if at == len(owners) {
			owners, m.Slots = append(owners, nil), append(m.Slots, Slot{})
		}
		owners[at], m.Slots[at] = &rows[i], Slot{Tag: t, Value: rows[i].Value}
		cells += len(rows[i].Cells)
	}
	m.Cells = make([]Cell, 0, cells)
	for at, row := range owners {
		if m.Slots[at].Start = uint32(len(m.Cells)); row != nil {
			m.Cells = append(m.Cells, row.Cells...)
		}
	}
	m.Slots = append(m.Slots, Slot{Start: uint32(cells)})
	return m
}

// Row returns the row of f, if the model has one.
func (m *Matrix[Feature]) Row(f Feature) (row Row, known bool) {
	t := tagOf(uint64(f))
	at := t.home(m.Homes)
	return m.rowFrom(at, m.Slots[at].Tag, t)
}

// rowFrom searches for t from a slot whose tag has been read.
func (m *Matrix[Feature]) rowFrom(at int, there, t tag) (row Row, known bool) {
	for there != t {
		if there == 0 {
			return Row{}, false
		}
		at++
		there = m.Slots[at].Tag
	}
	return Row{m.Slots[at].Value, m.Cells[m.Slots[at].Start:m.Slots[at+1].Start]}, true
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
			atHome[i] = m.Slots[tagOf(uint64(f)).home(m.Homes)].Tag
		}
		weighty := rows[:0]
		for i, f := range some {
			t := tagOf(uint64(f))
			row, known := m.rowFrom(t.home(m.Homes), atHome[i], t)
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
