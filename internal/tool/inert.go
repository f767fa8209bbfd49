package tool

import "context"

// Inert returns the same tools, but every call on them is Skipped.
func (s Set) Inert() Set {
	inert := make(Set, len(s))
	for name, t := range s {
		skipping := *t
		skipping.run = func(context.Context, Call) Result { return Result{Error: Skipped} }
		inert[name] = &skipping
	}
	return inert
}
