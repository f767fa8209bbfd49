package cli_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"

	"sahayak/internal/cli"
	"sahayak/internal/ident"
)

const (
	asProgram = "SAHAYAK_TEST_AS_PROGRAM"
	adminKey  = "test-admin-key-0123456789abcdefghij"
)

// TestMain lets the test binary stand in for the program, which saves a build.
func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		os.Exit(cli.Main())
	}
	// No test may reach the server, or take the settings, of whoever runs it.
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "SAHAYAK_") {
			_ = os.Unsetenv(name)
		}
	}
	_ = os.Setenv("SAHAYAK_CONFIG", filepath.Join(os.TempDir(), ident.Random("no-profiles")))
	os.Exit(m.Run())
}

// server is the program, running as a child process.
type server struct {
	*exec.Cmd
	url string
	// output goes on from the second line.
	output *bufio.Scanner
	// log may be read once the program has ended.
	log *bytes.Buffer
}

func serve(t *testing.T, dataDir string) server {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), os.Args[0], "serve", "--listen", "127.0.0.1:0")
	cmd.Env = append(os.Environ(), asProgram+"=1", "SAHAYAK_DATA="+dataDir, "SAHAYAK_ADMIN_KEY="+adminKey)
	log := &bytes.Buffer{}
	cmd.Stderr = io.MultiWriter(os.Stderr, log)
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // the context has killed it by then
	lines := bufio.NewScanner(output)
	if !lines.Scan() {
		t.Fatal("the server did not start:", lines.Err())
	}
	return server{cmd, regexp.MustCompile(`http://[\d.:]+`).FindString(lines.Text()), lines, log}
}

type reply struct{ RunID, TicketID string }

// call returns 0 if the server gave no whole reply.
func (s server) call(key, method, path, body string) (status int, r reply) {
	request, err := http.NewRequest(method, s.url+path, strings.NewReader(body))
	if err != nil {
		return 0, r
	}
	request.Header.Set("Authorization", "Bearer "+key)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, r
	}
	defer response.Body.Close()
	if json.NewDecoder(response.Body).Decode(&r) != nil {
		return 0, r
	}
	return response.StatusCode, r
}

// interrupt sends a message from several connections, signals the server in the
// middle of it, and returns the replies that got out.
func (s server) interrupt(t *testing.T, message string, signal syscall.Signal) (replies []reply) {
	t.Helper()
	const before = 200
	var (
		mu      sync.Mutex
		senders sync.WaitGroup
	)
	for range 8 {
		senders.Go(func() {
			for {
				status, r := s.call(adminKey, http.MethodPost, "/api/run", `{"message":"`+message+`"}`)
				if status != http.StatusOK {
					return
				}
				mu.Lock()
				if replies = append(replies, r); len(replies) == before {
					_ = s.Process.Signal(signal)
				}
				mu.Unlock()
			}
		})
	}
	if senders.Wait(); len(replies) < before {
		t.Fatalf("the server failed after %d replies", len(replies))
	}
	// A connection that was opened but never used would hold up a graceful stop.
	http.DefaultClient.CloseIdleConnections()
	return replies
}

func run(ctx context.Context, args ...string) (stdout, stderr string, code int) {
	var out, errs bytes.Buffer
	code = cli.Run(ctx, args, &out, &errs)
	return strings.TrimSpace(out.String()), errs.String(), code
}

// The steps share a data folder, since a first start trains the demo's models.
func TestTheProgram(t *testing.T) {
	data := t.TempDir()

	t.Run("SIGTERM drains the log", func(t *testing.T) {
		s := serve(t, data)
		replies := s.interrupt(t, "What is your return policy?", syscall.SIGTERM)
		if err := s.Wait(); err != nil {
			t.Error("exit:", err)
		}
		s = serve(t, data)
		for _, r := range replies {
			if status, _ := s.call(adminKey, http.MethodGet, "/api/logs/"+r.RunID, ""); status != http.StatusOK {
				t.Fatalf("run %s: status %d", r.RunID, status)
			}
		}
	})

	t.Run("SIGKILL loses no announced ticket", func(t *testing.T) {
		s := serve(t, data)
		replies := s.interrupt(t, "I want to talk to a human agent", syscall.SIGKILL)
		_ = s.Wait()
		s = serve(t, data)
		for _, r := range append(replies, s.escalate(t)) {
			if status, stored := s.call(adminKey, http.MethodGet, "/api/tickets/"+r.TicketID, ""); stored.RunID != r.RunID {
				t.Fatalf("ticket %q of run %s: status %d, run %s", r.TicketID, r.RunID, status, stored.RunID)
			}
		}
	})

	t.Run("SIGTERM turns a load balancer away, and the log says so", func(t *testing.T) { testDrainAndLog(t, data) })

	t.Run("a backup under load restores, and moves to PostgreSQL", func(t *testing.T) { testBackupsAndCopy(t, data) })

	t.Run("keys work beside a running server", func(t *testing.T) {
		s := serve(t, data)
		key, told, _ := run(t.Context(), "keys", "create", "till", "--data", data, "--agents", "demo")
		id := regexp.MustCompile(`key_\w+`).FindString(told)
		expect := func(method, path string, want int) {
			t.Helper()
			if status, _ := s.call(key, method, path, `{"message":"Hello"}`); status != want {
				t.Errorf("%s: status %d, want %d", path, status, want)
			}
		}
		expect(http.MethodGet, "/api/logs", http.StatusForbidden)
		expect(http.MethodPost, "/api/run", http.StatusOK)
		run(t.Context(), "keys", "revoke", id, "--data", data)
		expect(http.MethodPost, "/api/run", http.StatusUnauthorized)
		list, _, _ := run(t.Context(), "keys", "list", "--data", data)
		if !regexp.MustCompile(id+` +till .*\[run\] +demo +revoked`).MatchString(list) || strings.Contains(list, key) {
			t.Errorf("the list is:\n%s", list)
		}
	})

	t.Run("the printed link makes an admin, whose password can be reset", func(t *testing.T) {
		s := serve(t, data)
		var token string
		for token == "" && s.output.Scan() {
			_, token, _ = strings.Cut(s.output.Text(), s.url+"/setup#")
		}
		expect := func(path, fields string, want int) {
			t.Helper()
			if status, _ := s.call("", http.MethodPost, path, `{"email":"lead@example.com",`+fields+`}`); status != want {
				t.Errorf("%s: status %d, want %d", path, status, want)
			}
		}
		expect("/api/setup", `"name":"Lead","password":"the first one","token":"`+token+`"`, http.StatusOK)
		password, _, _ := run(t.Context(), "users", "reset-password", "Lead@example.com", "--data", data)
		expect("/api/session", `"password":"the first one"`, http.StatusUnauthorized)
		expect("/api/session", `"password":"`+password+`"`, http.StatusOK)
		if list, _, _ := run(t.Context(), "users", "list", "--data", data); !strings.Contains(list, "lead@example.com  Lead  admin") {
			t.Errorf("the list is:\n%s", list)
		}
	})
}

func (s server) escalate(t *testing.T) reply {
	t.Helper()
	status, r := s.call(adminKey, http.MethodPost, "/api/run", `{"message":"Product arrived broken"}`)
	if status != http.StatusOK {
		t.Fatal("status", status)
	}
	return r
}

func TestMistakesNameTheirCause(t *testing.T) {
	data := t.TempDir()
	t.Setenv("SAHAYAK_DATA", data)
	t.Setenv("SAHAYAK_LISTEN", "127.0.0.1:0")
	if _, stderr, code := run(t.Context(), "keys", "create", "first"); code != 0 {
		t.Fatal(stderr)
	}
	missing := filepath.Join(data, "mistyped")
	for _, c := range []struct{ variable, value, line, cause string }{
		{line: "keys create a --scopes root", cause: "scopes"},
		{line: "keys revoke key_none", cause: "key_none"},
		{line: "users reset-password a@example.com", cause: "does not exist"},
		{line: "keys lst", cause: "lst"},
		{line: "keys list --data " + missing, cause: "no database"},
		{line: "copy", cause: "--database"},
		{line: "restore " + missing + " --data " + t.TempDir(), cause: "no such file"},
		{line: "backup " + missing + "/file", cause: "cannot write in"},
		{line: "serve --log-format xml", cause: "--log-format"},
		{line: "serve --log-level loud", cause: "--log-level"},
		{line: "keys create a --scopes metrics --agents demo", cause: "cover every agent"},
		{line: "serve --listen nowhere", cause: "--listen"},
		{line: "serve --allow-hosts http://x", cause: "SAHAYAK_ALLOW_HOSTS"},
		{"SAHAYAK_PUBLIC_RATE", "many", "serve", "SAHAYAK_PUBLIC_RATE"},
		{"SAHAYAK_ADMIN_KEY", "short", "serve", "32 characters"},
	} {
		t.Run(c.cause, func(t *testing.T) {
			if c.variable != "" {
				t.Setenv(c.variable, c.value)
			}
			if _, stderr, code := run(t.Context(), strings.Fields(c.line)...); code == 0 || !strings.Contains(stderr, c.cause) {
				t.Errorf("%s: exit %d, %s", c.line, code, stderr)
			}
		})
	}
}

func TestMasterKey(t *testing.T) {
	data := t.TempDir()
	cli.Run(t.Context(), []string{"keys", "create", "first", "--data", data}, io.Discard, io.Discard)
	file := filepath.Join(data, "master.key")
	old, err := os.ReadFile(file)
	if err == nil {
		err = os.Remove(file)
	}
	if err != nil {
		t.Fatal(err)
	}
	next := strings.Repeat("n", 32)
	for _, step := range []struct{ name, key, refusal string }{
		{"missing", "", "is missing"},
		{"wrong", next, "does not open"},
		{"rotating", next + "," + string(old), ""},
		{"rotated", next, ""},
		{"retired", string(old), "does not open"},
	} {
		t.Setenv("SAHAYAK_MASTER_KEY", step.key)
		_, stderr, code := run(t.Context(), "keys", "list", "--data", data)
		if (code == 0) != (step.refusal == "") || !strings.Contains(stderr, step.refusal) || strings.Contains(stderr, next) {
			t.Errorf("%s: exit %d, %s", step.name, code, stderr)
		}
	}
	if _, err := os.Stat(file); err == nil {
		t.Error("a new master key was made")
	}
}
