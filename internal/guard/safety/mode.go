package safety

import "slices"

// Mode says how much risk blocks a message.
type Mode string

// The modes, from tightest to loosest.
const (
	Strict     Mode = "strict"     // blocks any medium or high finding
	Balanced   Mode = "balanced"   // blocks any high finding
	Permissive Mode = "permissive" // blocks only a score above 0.8
)

var modes = []Mode{Strict, Balanced, Permissive}

// Valid reports whether m is one of the three modes.
func (m Mode) Valid() bool { return slices.Contains(modes, m) }

// Looser reports whether m blocks less than another mode does.
func (m Mode) Looser(than Mode) bool {
	return slices.Index(modes, m) > slices.Index(modes, than)
}

// blocks reports whether a risk score, in tenths, is too high for the mode.
func (m Mode) blocks(score int) bool {
	switch m {
	case Strict:
		return score >= mediumScore
	case Permissive:
		return score > highScore
	default:
		return score >= highScore
	}
}
