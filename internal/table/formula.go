package table

import "strings"

// escapeFormula puts an apostrophe before a cell that a spreadsheet would run.
// A cell that already looks escaped gets one more, so that it too comes back as
// it was.
func escapeFormula(cell string) string {
	if looksLikeFormula(cell) {
		return "'" + cell
	}
	return cell
}

// unescapeFormula undoes escapeFormula, and the ="0042" with which other
// programs keep leading zeros.
func unescapeFormula(cell string) string {
	if rest, escaped := strings.CutPrefix(cell, "'"); escaped && looksLikeFormula(rest) {
		return rest
	}
	if rest, wrapped := strings.CutPrefix(cell, `="`); wrapped {
		if inner, after, closed := strings.Cut(rest, `"`); closed && after == "" {
			return tidy(inner)
		}
	}
	return cell
}

func looksLikeFormula(cell string) bool {
	rest := strings.TrimLeft(cell, "'")
	return rest != "" && strings.IndexByte("=+-@", rest[0]) >= 0
}
