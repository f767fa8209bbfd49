package table

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"
)

// splitter cuts delimited text into records. It stands in for encoding/csv,
// which either refuses the inch mark in `6" pot` or lets an unclosed quote
// swallow the rows after it, and which neither counts empty rows, bounds a row
// nor ends one at a lone CR.
type splitter struct {
	in        *bufio.Reader
	delimiter byte

	row   int
	size  int // bytes of the row so far
	cells []string
	text  []byte // the cell so far
}

var errRowTooLong = errors.New("row too long")

func (s *splitter) next() (record, error) {
	s.row++
	s.size, s.cells = 0, make([]string, 0, len(s.cells))
	for {
		end, err := s.scanCell()
		switch atEOF := errors.Is(err, io.EOF); {
		case atEOF && s.size == 0:
			return record{}, io.EOF
		case errors.Is(err, errRowTooLong):
			return record{}, s.fail("the row is longer than %d MB", maxRowBytes>>20)
		case !utf8.Valid(s.text) || bytes.IndexByte(s.text, 0) >= 0:
			return record{}, s.fail(`the text is not UTF-8; save the file as "CSV UTF-8", or send a workbook as xlsx`)
		case err != nil && !atEOF:
			return record{}, err
		}
		s.cells = append(s.cells, unescapeFormula(tidy(string(s.text))))
		if end != s.delimiter {
			return record{s.row, s.cells}, nil
		}
	}
}

// scanCell reads one cell into s.text and returns the byte that ended it.
func (s *splitter) scanCell() (end byte, err error) {
	s.text = s.text[:0]
	blank, closed := true, false
	for {
		c, err := s.readByte()
		switch {
		case err != nil, c == s.delimiter, c == '\n':
			return c, err
		case c == ' ' || c == '\t':
			s.text = append(s.text, c)
		case closed:
			return 0, s.fail(`a quote is unclosed or misplaced; inside a quoted cell, write " as ""`)
		case c == '"' && blank:
			if err := s.scanQuoted(); err != nil {
				return 0, err
			}
			closed = true
		default:
			s.text, blank = append(s.text, c), false
		}
	}
}

// scanQuoted reads up to and including the closing quote.
func (s *splitter) scanQuoted() error {
	for {
		c, err := s.readByte()
		switch {
		case errors.Is(err, io.EOF):
			return s.fail("a quote is opened and never closed")
		case errors.Is(err, errRowTooLong):
			return s.fail("a quote is not closed within %d MB", maxRowBytes>>20)
		case err != nil:
			return err
		case c == '"':
			if doubled, err := s.skip('"'); !doubled {
				return err
			}
		}
		s.text = append(s.text, c)
	}
}

// readByte returns the next byte, with '\n' for any kind of line break.
func (s *splitter) readByte() (byte, error) {
	c, err := s.in.ReadByte()
	if err != nil {
		return 0, err
	}
	if s.size++; s.size > maxRowBytes {
		return 0, errRowTooLong
	}
	if c == '\r' {
		_, err = s.skip('\n')
		return '\n', err
	}
	return c, nil
}

// skip consumes c if it comes next.
func (s *splitter) skip(c byte) (bool, error) {
	got, err := s.in.ReadByte()
	switch {
	case errors.Is(err, io.EOF):
		return false, nil
	case err != nil:
		return false, fmt.Errorf("read table: %w", err)
	case got != c:
		return false, s.in.UnreadByte()
	}
	return true, nil
}

func (s *splitter) fail(format string, args ...any) error {
	return rowError(s.row, columnLetter(len(s.cells)), format, args...)
}
