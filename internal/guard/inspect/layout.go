package inspect

import (
	"strings"

	"sahayak/internal/nlu/text"
)

// keepLayout gives a masked text back the indentation and blank lines that
// sanitizing took, without which code or YAML means something else. It returns
// masked as it is if their lines do not pair up, as when a mask spans two.
func keepLayout(original, masked string) string {
	const space = " \t\r\n"
	rest := strings.Split(masked, "\n")
	var kept strings.Builder
	for line := range strings.Lines(original) {
		clean := text.Sanitize(line)
		switch {
		case clean == "":
			kept.WriteString(line)
			continue
		case len(rest) == 0 || strings.Contains(clean, "\n"):
			return masked
		case rest[0] == clean:
			kept.WriteString(line)
		default:
			start, end := len(line)-len(strings.TrimLeft(line, space)), len(strings.TrimRight(line, space))
			kept.WriteString(line[:start] + rest[0] + line[end:])
		}
		rest = rest[1:]
	}
	return kept.String()
}
