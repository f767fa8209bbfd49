package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
)

// lineCounter tells a JSON decoder's offsets as lines, and keeps the decoder from
// buffering more than one row.
type lineCounter struct {
	r       io.Reader
	pending []byte // read, but not yet counted
	offset  int64  // of pending[0]
	line    int    // of pending[0]
	err     error  // why reading stopped early
}

func (c *lineCounter) Read(p []byte) (int, error) {
	if len(c.pending) > maxRowBytes {
		c.err = errRowTooLong
	}
	if c.err != nil {
		return 0, c.err
	}
	n, err := c.r.Read(p[:min(len(p), sampleBytes)])
	c.pending = append(c.pending, p[:n]...)
	if !errors.Is(err, io.EOF) {
		c.err = err
	}
	return n, err
}

// lineAt returns the line of an offset. Offsets must not decrease.
func (c *lineCounter) lineAt(offset int64) int {
	passed := c.pending[:offset-c.offset]
	c.line += bytes.Count(passed, []byte("\n"))
	c.pending, c.offset = c.pending[len(passed):], offset
	return c.line
}

// explain blames err on the value that follows offset.
func (c *lineCounter) explain(offset int64, err error) error {
	c.lineAt(offset)
	gap := len(c.pending) - len(bytes.TrimLeft(c.pending, ", \t\r\n"))
	line := c.lineAt(offset + int64(gap))
	switch {
	case errors.Is(c.err, errRowTooLong):
		return rowError(line, "", "the row is longer than %d MB", maxRowBytes>>20)
	case c.err != nil:
		return fmt.Errorf("read table: %w", c.err)
	}
	return rowError(line, "", "is not valid JSON: %v", err)
}
