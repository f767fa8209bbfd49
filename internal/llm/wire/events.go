package wire

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"sync"
)

const maxEventBytes = 8 << 20

var (
	errEventTooLarge = malformed("has an event larger than 8 MB")
	lineBuffers      = sync.Pool{New: func() any { return new([8 << 10]byte) }}
)

// events yields the data of each server-sent event, which is valid until the
// next. Data on several lines is joined by spaces, which JSON reads alike. A last
// line that lacks its end was cut, and is dropped.
func events(r io.Reader) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		buffer := lineBuffers.Get().(*[8 << 10]byte)
		defer lineBuffers.Put(buffer)
		lines := bufio.NewScanner(r)
		lines.Buffer(buffer[:], maxEventBytes)
		lines.Split(splitLines())
		var data []byte
		for lines.Scan() {
			line := lines.Bytes()
			if value, ok := bytes.CutPrefix(line, []byte("data:")); ok {
				if data = append(data, value...); len(data) > maxEventBytes {
					yield(nil, errEventTooLarge)
					return
				}
				data = append(data, ' ')
			} else if len(line) == 0 {
				if event := bytes.TrimSpace(data); len(event) > 0 && !yield(event, nil) {
					return
				}
				data = data[:0]
			}
		}
		switch err, event := lines.Err(), bytes.TrimSpace(data); {
		case errors.Is(err, bufio.ErrTooLong):
			yield(nil, errEventTooLarge)
		case err != nil:
			yield(nil, err)
		case len(event) > 0: // some servers leave out the last blank line
			yield(event, nil)
		}
	}
}

// splitLines ends a line at LF, CR or CRLF, and reads each byte once.
func splitLines() bufio.SplitFunc {
	afterCR, searched := false, 0
	return func(data []byte, _ bool) (advance int, line []byte, err error) {
		start := 0
		if afterCR && len(data) > 0 && data[0] == '\n' {
			start = 1
		}
		from := max(start, searched)
		end := bytes.IndexAny(data[from:], "\r\n")
		if end < 0 {
			searched = len(data)
			return 0, nil, nil
		}
		end += from
		afterCR, searched = data[end] == '\r', 0
		return end + 1, data[start:end], nil
	}
}

// AppendEvent appends data to out as one event.
func AppendEvent(out, data []byte) []byte {
	return append(append(append(out, "data: "...), data...), "\n\n"...)
}
