package grounding

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// parseEvidence reads prose, "key: value" lines or JSON.
func parseEvidence(piece string) []*sentence {
	if trimmed := strings.TrimSpace(piece); strings.IndexAny(trimmed, "{[") == 0 && json.Valid([]byte(trimmed)) {
		decoder := json.NewDecoder(strings.NewReader(trimmed))
		decoder.UseNumber()
		var value any
		if decoder.Decode(&value) == nil {
			return appendFields(nil, "", value, &subject{}, 0)
		}
	}
	var sentences []*sentence
	for paragraph := range strings.SplitSeq(piece, "\n\n") {
		if strings.ContainsAny(paragraph, ":=") {
			paragraph = fieldName.ReplaceAllStringFunc(paragraph, func(name string) string {
				return spaced(name[:len(name)-1]) + ":"
			})
		}
		sentences = append(sentences, parse(paragraph, nil)...)
	}
	return sentences
}

var (
	fieldName = regexp.MustCompile(`(?m)(?:^|\s)[a-zA-Z_]+[:=]`)
	wordJoint = regexp.MustCompile(`([a-z])_?([A-Z])|_`)
)

// spaced turns "orderId" and "order_id" into words.
func spaced(name string) string { return wordJoint.ReplaceAllString(name, "$1 $2") }

// appendFields makes a sentence of each JSON value. Each object is a subject of
// its own, so that one order's status does not back another's.
func appendFields(sentences []*sentence, label string, value any, about *subject, depth int) []*sentence {
	const maxDepth, maxLabel = 6, 80
	switch value := value.(type) {
	case nil:
	case []any:
		for _, element := range value {
			sentences = appendFields(sentences, label, element, about, depth)
		}
	case map[string]any:
		if depth < maxDepth {
			about = &subject{parent: about}
		}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			name := label + " " + spaced(key)
			if len(name) > maxLabel {
				name = spaced(key[:min(len(key), maxLabel)])
			}
			sentences = appendFields(sentences, name, value[key], about, depth+1)
		}
	default:
		if value != "" {
			sentences = append(sentences, parse(fmt.Sprint(label, ": ", value), about)...)
		}
	}
	return sentences
}
