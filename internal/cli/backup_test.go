package cli_test

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"sahayak/internal/app/apptest"
	"sahayak/internal/customer"
	"sahayak/internal/receipt"
	"sahayak/internal/store/pgtest"
)

// books is what a server has acknowledged, and so must outlast it.
type books struct {
	key, receiptKey string
	// phones has each ticket's customer.
	phones map[string]string
	head   receipt.Head
}

func (s server) client(t *testing.T, key string) apptest.Client {
	return (&apptest.Server{URL: s.url}).Public(t).WithKey(key)
}

func (s server) stop(t *testing.T) {
	t.Helper()
	if err := cmp.Or(s.Process.Signal(syscall.SIGTERM), s.Wait()); err != nil {
		t.Fatal(err)
	}
}

func succeed(t *testing.T, args ...string) string {
	t.Helper()
	stdout, stderr, code := run(t.Context(), args...)
	if code != 0 {
		t.Fatalf("%s: %s", args[0], stderr)
	}
	return stdout
}

func refuse(t *testing.T, cause string, args ...string) {
	t.Helper()
	if _, stderr, code := run(t.Context(), args...); code != 1 || !strings.Contains(stderr, cause) {
		t.Errorf("%s: exit %d, %s", args[0], code, stderr)
	}
}

func await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never happened:", what)
		}
	}
}

// backUpUnderLoad takes a backup while tickets and receipts are being made, and
// adds to b those that were acknowledged before it began.
func (b *books) backUpUnderLoad(t *testing.T, s server, data string) (file string) {
	t.Helper()
	var (
		mu      sync.Mutex
		phones  = map[string]string{}
		sent    atomic.Int64
		enough  atomic.Bool
		senders sync.WaitGroup
	)
	defer senders.Wait()
	defer enough.Store(true)
	for range 3 {
		senders.Go(func() {
			for ; !enough.Load(); time.Sleep(5 * time.Millisecond) {
				phone := fmt.Sprint(9000000000 + sent.Add(1))
				status, r := s.call(b.key, http.MethodPost, "/api/run", `{"message":"I want to talk to a human agent","customer":{"phone":"`+phone+`"}}`)
				gated, _ := s.call(b.key, http.MethodPost, "/api/gate/authorize", `{"tool":"send_notice","arguments":{"message":"`+phone+`"}}`)
				if status != http.StatusOK || gated != http.StatusOK {
					t.Errorf("statuses %d and %d under load", status, gated)
					return
				}
				mu.Lock()
				phones[r.TicketID] = phone
				mu.Unlock()
			}
		})
	}
	await(t, "load", func() bool { return sent.Load() > 30 })
	b.head = apptest.Decode[receipt.Head](s.client(t, b.key).Do(http.MethodGet, "/api/receipts/head", nil))
	mu.Lock()
	maps.Copy(b.phones, phones)
	mu.Unlock()

	file, before := filepath.Join(t.TempDir(), "backup.tar.gz"), sent.Load()
	if said := succeed(t, "backup", file, "--data", data); !strings.Contains(said, "holds the master key") {
		t.Error(said)
	}
	await(t, "chat after the backup", func() bool { return sent.Load() > before+3 })
	return file
}

// check asks a server for all that is in b, with a key from before.
func (b *books) check(t *testing.T, s server) {
	t.Helper()
	client := s.client(t, b.key)
	for id, phone := range b.phones {
		found := apptest.Decode[struct{ Customer customer.Contact }](client.Do(http.MethodGet, "/api/tickets/"+id, nil))
		if !strings.HasSuffix(found.Customer.Phone, phone) {
			t.Errorf("%s is for %q, want %s", id, found.Customer.Phone, phone)
		}
	}
	key, err := receipt.ParsePublicKey(b.receiptKey)
	if err == nil {
		_, err = key.VerifyExport(strings.NewReader(client.Do(http.MethodGet, "/api/receipts/export", nil).OK().Body), b.head)
	}
	if err != nil || b.head.Sequence == 0 {
		t.Errorf("the receipts through %d: %v", b.head.Sequence, err)
	}
	if id := s.escalate(t).TicketID; id == "" || b.phones[id] != "" {
		t.Errorf("the next ticket is %q", id)
	}
}

// testBackupsAndCopy is a step of TestTheProgram.
func testBackupsAndCopy(t *testing.T, data string) {
	var receiving, received atomic.Bool
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if received.Store(receiving.Load()); !receiving.Load() {
			w.Header().Set("Retry-After", "3600")
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}))
	defer receiver.Close()
	t.Setenv("SAHAYAK_ALLOW_HOSTS", "127.0.0.1")

	restored := filepath.Join(t.TempDir(), "new")
	s := serve(t, data)
	b := &books{key: succeed(t, "keys", "create", "load", "--scopes", "admin", "--rate", "1000000", "--data", data), phones: map[string]string{}}
	client := s.client(t, b.key)
	b.receiptKey = apptest.Decode[struct{ PublicKey string }](client.Do(http.MethodGet, "/api/receipts/key", nil)).PublicKey
	hook := apptest.Decode[struct{ ID string }](client.Do(http.MethodPost, "/api/webhooks", `{"url":"`+receiver.URL+`","events":["ticket.resolved"]}`))
	client.Do(http.MethodPost, "/api/webhooks/"+hook.ID+"/test", nil).OK()

	t.Log("SQLite to a file, and back")
	file := b.backUpUnderLoad(t, s, data)
	refuse(t, "sahayak.db exists", "restore", file, "--data", data)
	s.stop(t)
	succeed(t, "restore", file, "--data", restored)
	s = serve(t, restored)
	b.check(t, s)

	t.Log("SQLite to PostgreSQL")
	t.Setenv("SAHAYAK_DATABASE", pgtest.Database(t))
	refuse(t, "stop the server", "copy", "--data", restored)
	s.stop(t)
	if said := succeed(t, "copy", "--data", restored); !strings.Contains(said, "receipts verifies") {
		t.Error(said)
	}
	receiving.Store(true)
	s = serve(t, restored)
	b.check(t, s)
	await(t, "the webhook that was pending", received.Load)

	t.Log("PostgreSQL to a file, and back")
	file, data = b.backUpUnderLoad(t, s, restored), t.TempDir()
	s.stop(t)
	t.Setenv("SAHAYAK_DATABASE", pgtest.Database(t))
	succeed(t, "restore", file, "--data", data)
	s = serve(t, data)
	b.check(t, s)
	s.stop(t)
}
