package table

import (
	"errors"
	"io"
	"slices"

	"sahayak/internal/fault"
)

// headRows is how many filled rows are searched for the header.
const headRows = 30

// record is a row of a sheet before the header gives its cells names.
type record struct {
	number int
	cells  []string
}

// source returns the next record, or io.EOF.
type source func() (record, error)

// sheet is a grid whose first rows have been searched for the header.
type sheet struct {
	columns []Column
	next    source
	head    []record // from the likeliest header on
	err     error    // what cut the head short
	matched int      // how many columns that header names
	usable  bool     // whether it names all that are required
}

func openSheet(next source, columns []Column) *sheet {
	s := &sheet{columns: columns, next: next}
	for len(s.head) < headRows && s.err == nil {
		var rec record
		if rec, s.err = next(); s.err == nil && filled(rec.cells) > 0 {
			s.head = append(s.head, rec)
		}
	}
	start := 0
	for i, rec := range s.head {
		found, _ := match(foldAll(rec.cells), columns)
		_, lacks := found.missing(columns)
		if candidate := (sheet{matched: len(found), usable: !lacks}); candidate.beats(s) {
			start, s.matched, s.usable = i, candidate.matched, candidate.usable
		}
		// One name may be a title by chance. Two are not.
		if s.usable && s.matched > 1 {
			break
		}
	}
	s.head = s.head[start:]
	return s
}

// beats reports whether s has a likelier header than other.
func (s *sheet) beats(other *sheet) bool {
	if s.usable != other.usable {
		return s.usable
	}
	return s.matched > other.matched
}

// read emits the rows under the header until emit declines or an error occurs.
func (s *sheet) read(emit func(Row) bool) error {
	if s.matched == 0 && s.err != nil && !errors.Is(s.err, io.EOF) {
		return s.err
	}
	if len(s.head) == 0 {
		return fault.New(fault.CodeInvalid, "the file is empty")
	}
	top, err := newHeader(s.head[0], s.head[1:], s.columns)
	s.head = s.head[1:]
	for err == nil {
		var rec record
		switch rec, err = s.take(); {
		case err != nil, filled(rec.cells) == 0:
		case top.isRepeatedBy(rec):
			top.layout, err = layoutOf(rec.number, rec.cells, s.columns)
		default:
			if err = top.checkWidth(rec); err == nil && !emit(Row{rec.number, rec.cells, top.layout}) {
				return nil
			}
		}
	}
	return err
}

func (s *sheet) take() (record, error) {
	switch {
	case len(s.head) > 0:
		rec := s.head[0]
		s.head = s.head[1:]
		return rec, nil
	case s.err != nil:
		return record{}, s.err
	}
	return s.next()
}

// filled returns the number of cells up to the last that is not empty.
func filled(cells []string) int {
	for i, cell := range slices.Backward(cells) {
		if cell != "" {
			return i + 1
		}
	}
	return 0
}
