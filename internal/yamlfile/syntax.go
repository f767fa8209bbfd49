package yamlfile

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"sort"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"sahayak/internal/fault"
)

// readAhead is more lines than the parser reads past a mistake.
const readAhead = 255

var syntaxError = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)

// documents returns the first two documents, which is enough to refuse a second.
func documents(content io.Reader) (found []*yaml.Node, _ error) {
	for decoder := yaml.NewDecoder(content); len(found) < 2; {
		document := new(yaml.Node)
		if err := decoder.Decode(document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		found = append(found, document)
	}
	return found, nil
}

// notYAML words the error that the parser gave once it had read so much. Some of its
// errors name no line, and some only the one before the list that holds the mistake.
func notYAML(read []byte, err error) error {
	parts := syntaxError.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1])
	if line == 0 || strings.HasPrefix(parts[2], "did not find expected") || strings.HasPrefix(parts[2], "found a tab") {
		found, ok := firstFailing(read, err)
		// A bracket that is still open at the end is named where it opens.
		unclosed := strings.Contains(parts[2], "',' or") && found > bytes.Count(bytes.TrimRight(read, "\r\n"), []byte{'\n'})
		if line++; ok && (!unclosed || found < line) {
			line = found
		}
	}
	if indentedWithTab(read, line) {
		parts[2] = "indent with spaces, not tabs"
	}
	return fault.New(fault.CodeInvalid, "line %d: not valid YAML: %.200s", line, parts[2])
}

func indentedWithTab(content []byte, line int) bool {
	for text := range bytes.Lines(content) {
		if line--; line == 0 {
			return bytes.HasPrefix(bytes.TrimLeft(text, " "), []byte{'\t'})
		}
	}
	return false
}

// firstFailing finds the line, if it is among the last, from which on a file fails with err.
func firstFailing(read []byte, err error) (line int, ok bool) {
	ends := []int{0}
	for text := range bytes.Lines(read) {
		line++
		ends = append(ends[max(len(ends)-readAhead, 0):], ends[len(ends)-1]+len(text))
	}
	first := sort.Search(len(ends), func(i int) bool {
		_, again := documents(bytes.NewReader(read[:ends[i]]))
		return again != nil && again.Error() == err.Error()
	})
	return line - (len(ends) - 1 - first), first > 0 && first < len(ends)
}
