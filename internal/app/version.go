package app

import (
	"cmp"
	"runtime/debug"
)

// release is set by scripts/release, through the linker.
var release string

// Version names this build: a release, or else the commit that Go stamped it with.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); release == "" && ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return cmp.Or(release, "(devel)")
}
