package table

import (
	"slices"
	"strings"
	"unicode"
)

// layout holds, for each Column that a header has, the positions of its cells in
// order of preference.
type layout map[string][]int

// match finds the columns among a header's folded names. It also returns the
// first column that the header names twice, which leaves its value in doubt.
func match(keys []string, columns []Column) (found layout, repeated string) {
	found = layout{}
	for _, column := range columns {
		for _, name := range append([]string{column.Name}, column.Aliases...) {
			key := fold(name)
			at := slices.Index(keys, key)
			if key == "" || at < 0 {
				continue
			}
			found[column.Name] = append(found[column.Name], at)
			if repeated == "" && slices.Contains(keys[at+1:], key) {
				repeated = column.Name
			}
		}
	}
	return found, repeated
}

// missing returns the first required column that l lacks. A header that names
// no column at all lacks the first.
func (l layout) missing(columns []Column) (Column, bool) {
	for _, column := range columns {
		if column.Required && l[column.Name] == nil {
			return column, true
		}
	}
	if len(l) == 0 && len(columns) > 0 {
		return columns[0], true
	}
	return Column{}, false
}

// layoutOf matches the header in the given row, or says what is wrong with it.
func layoutOf(row int, names []string, columns []Column) (layout, error) {
	found, repeated := match(foldAll(names), columns)
	if column, lacks := found.missing(columns); lacks {
		accepted := strings.Join(append([]string{column.Name}, column.Aliases...), ", ")
		return nil, rowError(row, column.Name, "is missing from the names %.200q; use one of: %s",
			strings.Join(names, ", "), accepted)
	}
	if repeated != "" {
		return nil, rowError(row, repeated, "appears twice; remove or rename one")
	}
	return found, nil
}

// fold reduces "Order ID", "order_id" and "orderId" to one key.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '#' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func foldAll(names []string) []string {
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = fold(name)
	}
	return keys
}
