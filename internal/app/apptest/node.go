package apptest

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// InWeb returns a command that runs in the web folder, where the SDKs are
// installed. Without them the test is skipped, or in CI fails.
func InWeb(t testing.TB, program string, args ...string) *exec.Cmd {
	t.Helper()
	_, self, _, _ := runtime.Caller(0)
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Env = filepath.Join(self, "../../../../web"), os.Environ()
	if _, err := os.Stat(filepath.Join(command.Dir, "node_modules/openai")); err != nil {
		stop := t.Skip
		if os.Getenv("CI") == "true" {
			stop = t.Fatal
		}
		stop("the SDKs are missing: run npm ci in web")
	}
	return command
}
