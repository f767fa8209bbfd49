package cli_test

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// testDrainAndLog is a step of TestTheProgram.
func testDrainAndLog(t *testing.T, data string) {
	t.Setenv("SAHAYAK_LOG_FORMAT", "json")
	t.Setenv("SAHAYAK_LOG_LEVEL", "debug")
	t.Setenv("SAHAYAK_DRAIN", "5s")
	s := serve(t, data)
	admin := s.client(t, adminKey)
	admin.Do(http.MethodGet, "/readyz", nil).OK()
	admin.Do(http.MethodGet, "/api/logs/private-path?text=private-query", nil)
	if err := s.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	await(t, "not ready", func() bool { return admin.Do(http.MethodGet, "/readyz", nil).Status == http.StatusServiceUnavailable })
	admin.Do(http.MethodGet, "/healthz", nil).OK()
	admin.Chat("demo").Say("a private message")
	if err := s.Wait(); err != nil {
		t.Error("exit:", err)
	}

	var said []string
	for line := range strings.Lines(s.log.String()) {
		var entry struct{ Msg, Route string }
		if err := json.Unmarshal([]byte(line), &entry); err != nil || strings.Contains(line, "private") || strings.Contains(line, adminKey) {
			t.Errorf("the log has %s (%v)", line, err)
		}
		said = append(said, entry.Msg, entry.Route)
	}
	for _, wanted := range []string{"started", "GET /api/logs/:runId", "stopping", "POST /api/run", "stopped"} {
		if !slices.Contains(said, wanted) {
			t.Errorf("%q is not among %q", wanted, said)
		}
	}
}
