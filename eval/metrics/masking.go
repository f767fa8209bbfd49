package metrics

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var maskLabel = regexp.MustCompile(`\[[A-Z_]+\]`)

// Mask is a stretch of a message that was replaced by a label such as [CARD].
type Mask struct {
	Kind       string // the label in lower case: "card"
	Start, End int
}

// Masking is a message beside its masked form.
type Masking struct {
	original, masked string
	Masks            []Mask
}

// Align works out from the two texts alone what each label stands for.
func Align(original, masked string) (Masking, error) {
	between := maskLabel.Split(masked, -1)
	for i, text := range between {
		between[i] = regexp.QuoteMeta(text)
	}
	pattern, err := regexp.Compile("(?s)^" + strings.Join(between, "(.+?)") + "$")
	if err != nil {
		return Masking{}, err
	}
	found := pattern.FindStringSubmatchIndex(original)
	if found == nil {
		return Masking{}, errors.New("the masked text differs from the message in more than its masks")
	}
	m := Masking{original: original, masked: masked}
	for i, label := range maskLabel.FindAllString(masked, -1) {
		// The writer may have typed something that looks like a label.
		if start, end := found[2*i+2], found[2*i+3]; original[start:end] != label {
			m.Masks = append(m.Masks, Mask{strings.ToLower(strings.Trim(label, "[]")), start, end})
		}
	}
	return m, nil
}

// Hides reports whether every letter and digit of a secret is under a mask, and
// no copy of it is left.
func (m Masking) Hides(secret string) bool {
	return !m.Keeps(secret) && slices.ContainsFunc(m.places(secret), func(start int) bool {
		for offset, r := range secret {
			covers := func(mask Mask) bool { return mask.Start <= start+offset && start+offset < mask.End }
			if (unicode.IsLetter(r) || unicode.IsDigit(r)) && !slices.ContainsFunc(m.Masks, covers) {
				return false
			}
		}
		return true
	})
}

// Keeps reports whether a value survives whole.
func (m Masking) Keeps(value string) bool { return strings.Contains(m.masked, value) }

// Touches reports whether a mask covers any part of a secret.
func (m Masking) Touches(mask Mask, secret string) bool {
	return slices.ContainsFunc(m.places(secret), func(start int) bool { return start < mask.End && mask.Start < start+len(secret) })
}

func (m Masking) places(value string) (starts []int) {
	for start := range m.original {
		if strings.HasPrefix(m.original[start:], value) {
			starts = append(starts, start)
		}
	}
	return starts
}
