package cli

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"sahayak/internal/agent"
	"sahayak/internal/yamlfile"
)

// describe names the item and, in detail, shows the lines that differ.
func (c change) describe(p *page, inDetail bool) {
	mark, item, name := "~", c.After, c.Key
	if c.Before == nil {
		mark = "+"
	} else if c.After == nil {
		mark, item = "-", c.Before
	}
	if c.Kind == agent.KindFAQ {
		name = cell(brief(gjson.GetBytes(item, "question").Str))
	}
	if p.line("%s", strings.TrimSpace(mark+" "+string(c.Kind)+" "+name)); !inDetail || c.After == nil {
		return
	}
	lines := diffLines(c.lines(c.Before), c.lines(c.After))
	if len(lines) == 0 {
		p.line("    a credential has a new value")
	}
	for _, line := range lines {
		p.line("    %s", line)
	}
}

// asYAML lays out a value that was read as JSON.
func asYAML(value any) string {
	text, _ := yamlfile.Marshal(value) // so it can be written
	return strings.TrimSuffix(string(text), "\n")
}

func (c change) lines(item json.RawMessage) []string {
	if item == nil || string(item) == "{}" {
		return nil
	}
	return slices.DeleteFunc(strings.Split(asYAML(item), "\n"), func(line string) bool {
		return c.Kind == agent.KindFAQ && strings.HasPrefix(line, "id: ")
	})
}

// diffLines marks the lines that only before has with "-" and those that only after
// has with "+", each under the lines of YAML that hold it. It takes linear time, and
// so does not always find the shortest difference.
func diffLines(before, after []string) []string {
	ahead := map[string][]int{} // where before has each line, from the current place on
	for i, line := range before {
		ahead[line] = append(ahead[line], i)
	}
	left := map[string]int{} // how often after has each line, from the current place on
	for _, line := range after {
		left[line]++
	}
	var out outline
	for i, j := 0, 0; i < len(before) || j < len(after); {
		fromBefore, fromAfter := i < len(before), j < len(after)
		if fromBefore && fromAfter && before[i] != after[j] {
			// If each line comes again in the other text, the one that is next there has moved up.
			places := ahead[after[j]]
			fromBefore = left[before[i]] == 0 || len(places) > 0 && places[0] == i+1
			fromAfter = !fromBefore
		}
		switch {
		case fromBefore && fromAfter:
			out.add(" ", before[i])
		case fromBefore:
			out.add("-", before[i])
		default:
			out.add("+", after[j])
		}
		if fromBefore {
			ahead[before[i]] = ahead[before[i]][1:]
			i++
		}
		if fromAfter {
			left[after[j]]--
			j++
		}
	}
	return out.shown
}

// outline keeps the changed lines, and the unchanged ones that they are nested under.
type outline struct{ shown, parents []string }

func (o *outline) add(mark, line string) {
	depth := func(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
	for line != "" && len(o.parents) > 0 && depth(o.parents[len(o.parents)-1]) >= depth(line) {
		o.parents = o.parents[:len(o.parents)-1]
	}
	if mark == " " {
		if line != "" {
			o.parents = append(o.parents, line)
		}
		return
	}
	for _, parent := range o.parents {
		o.shown = append(o.shown, "  "+parent)
	}
	o.shown, o.parents = append(o.shown, mark+" "+line), nil
}
