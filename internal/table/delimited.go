package table

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
)

// sampleBytes is how much of a file is tried with each delimiter.
const sampleBytes = 64 << 10

// sepLine is Excel's way to declare the delimiter. Excel shows no row for it.
var sepLine = regexp.MustCompile(`(?i)^"?sep=([,;|\t])"?[,;|\t]*(?:\r\n?|\n)`)

func readDelimited(r io.Reader, f Format, columns []Column, emit func(Row) bool) error {
	in := bufio.NewReaderSize(r, sampleBytes)
	sample, err := in.Peek(sampleBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return fmt.Errorf("read table: %w", err)
	}
	rows := splitter{in: in}
	if declared := sepLine.FindSubmatch(sample); declared != nil {
		rows.delimiter = declared[1][0]
		_, _ = in.Discard(len(declared[0])) // already buffered
	} else {
		rows.delimiter = chooseDelimiter(sample, f, columns)
	}
	return openSheet(rows.next, columns).read(emit)
}

// chooseDelimiter returns the delimiter that brings out the best header. Unlike
// counting characters, that cannot be misled by the commas in prose.
func chooseDelimiter(sample []byte, f Format, columns []Column) byte {
	chosen, best := f.delimiter(), &sheet{}
	for _, delimiter := range []byte{chosen, ',', ';', '\t', '|'} {
		rows := splitter{in: bufio.NewReader(bytes.NewReader(sample)), delimiter: delimiter}
		if trial := openSheet(rows.next, columns); trial.beats(best) {
			chosen, best = delimiter, trial
		}
	}
	return chosen
}

func (f Format) delimiter() byte {
	if f == TSV {
		return '\t'
	}
	return ','
}
