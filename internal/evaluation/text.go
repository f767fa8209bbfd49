package evaluation

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
)

const (
	defaultSimilarity = 0.8
	// maxEdited bounds the part of two texts that differs, since the distance
	// takes time in the product of their lengths.
	maxEdited = 20_000
)

func exactMatch(_ *Evaluator, output, reference string) verdict {
	if output != reference {
		return failed("got %s, want %s", excerpt(output), excerpt(reference))
	}
	return passed
}

func contains(e *Evaluator, output string) verdict {
	if !strings.Contains(output, e.Needle) {
		return failed("%s is missing from %s", excerpt(e.Needle), excerpt(output))
	}
	return passed
}

// similarity is 1 less the edit distance as a share of the longer text.
func similarity(e *Evaluator, output, reference string) verdict {
	if output == reference {
		return passed
	}
	a, b := []rune(output), []rune(reference)
	longer := max(len(a), len(b))
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if min(len(a), len(b)) > maxEdited {
		return verdict{refused: true, reason: fmt.Sprintf("output and reference both differ over more than %d characters", maxEdited)}
	}
	edits, least := editDistance(a, b), defaultSimilarity
	if e.Threshold != nil {
		least = *e.Threshold
	}
	v := verdict{score: big.NewRat(int64(longer-edits), int64(longer)), passed: float64(longer-edits)/float64(longer) >= least}
	if !v.passed {
		v.reason = fmt.Sprintf("%d of %d characters differ: got %s, want %s", edits, longer, excerpt(output), excerpt(reference))
	}
	return v
}

// editDistance is Levenshtein's, by Myers's bit vectors: 64 rows of the table at
// a time, each cell held as its difference from its neighbours.
func editDistance(a, b []rune) int {
	// letters numbers the characters of b from 1; columns is b in those numbers.
	letters, columns := map[rune]int32{}, make([]int32, len(b))
	for j, r := range b {
		if letters[r] == 0 {
			letters[r] = int32(len(letters) + 1)
		}
		columns[j] = letters[r]
	}
	// rises has the step from each cell to the next in the last row that is done.
	rises := slices.Repeat([]int8{1}, len(b))
	rowsWith := make([]uint64, len(letters)+1)
	for rows := range slices.Chunk(a, 64) {
		clear(rowsWith)
		for i, r := range rows {
			rowsWith[letters[r]] |= 1 << i
		}
		last := len(rows) - 1
		plusDown, minusDown := ^uint64(0), uint64(0)
		for j, letter := range columns {
			plusIn, minusIn := uint64(max(rises[j], 0)), uint64(max(-rises[j], 0))
			vertical, equal := rowsWith[letter]|minusDown, rowsWith[letter]|minusIn
			horizontal := ((equal&plusDown + plusDown) ^ plusDown) | equal
			plus, minus := minusDown|^(horizontal|plusDown), plusDown&horizontal
			rises[j] = int8(plus>>last&1) - int8(minus>>last&1)
			plus, minus = plus<<1|plusIn, minus<<1|minusIn
			plusDown, minusDown = minus|^(vertical|plus), plus&vertical
		}
	}
	distance := len(a)
	for _, rise := range rises {
		distance += int(rise)
	}
	return distance
}
