package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"sahayak/internal/conversation"
	"sahayak/internal/fault"
	"sahayak/internal/ident"
	"sahayak/internal/live"
	"sahayak/internal/overview"
	"sahayak/internal/run"
	"sahayak/internal/ticket"
)

func chatTurn(conversationID string, number int, message string) *conversation.Turn {
	return &conversation.Turn{Durable: true, Run: run.Run{ID: ident.New(), AgentID: "shop", ConversationID: conversationID, Turn: number, Message: message}}
}

func twoStores(t *testing.T) (a, b *Store) {
	config := postgresConfig(t)
	a = opened(t, config)
	config.Notices = &live.Local{}
	return a, opened(t, config)
}

func TestAnyTextIsStoredAndSearched(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, config Config) {
		s := opened(t, config)
		for i, message := range []string{"NUL \x00 here", "Latin-1 caf\xe9", "100% Cotton", "ऑर्डर कहाँ है"} {
			must(t, s.Append(t.Context(), chatTurn("a\x00", i+1, message)))
		}
		if latest, err := s.Latest(t.Context(), "a\x00"); latest.Turn != 4 {
			t.Errorf("latest turn = %d, %v", latest.Turn, err)
		}
		for text, wanted := range map[string]int{"nul": 1, "0% cOTTON": 1, "%": 1, "_": 0, "कहाँ": 1, "\xff\xfe?": 0} {
			if runs, _, err := s.Runs(t.Context(), run.Filter{Text: text, Limit: 10}); len(runs) != wanted || err != nil {
				t.Errorf("%q is in %d runs, want %d: %v", text, len(runs), wanted, err)
			}
		}
	})
}

func TestATurnThatPostgreSQLRefusesFailsAlone(t *testing.T) {
	s := opened(t, postgresConfig(t))
	var label strings.Builder // too long for an index, even compressed
	for range 500 {
		label.WriteString(rand.Text())
	}
	var turns sync.WaitGroup
	for i := range 20 {
		turns.Go(func() {
			turn, unfit := chatTurn(fmt.Sprint(i), 1, "hello"), i == 7
			if turn.Durable = false; unfit {
				turn.Run.SessionLabel = label.String()
			}
			if err := s.Append(t.Context(), turn); (err != nil) != unfit || unfit && !fault.Is(err, fault.CodeInvalid) {
				t.Errorf("turn %d: %v", i, err)
			}
		})
	}
	turns.Wait()
}

func TestBatchesThatWantTheSameTurnsDoNotDeadlock(t *testing.T) {
	a, b := twoStores(t)
	for number := range 10 {
		var forward, backward []*encodedTurn
		for i := range 200 {
			forward = append(forward, &encodedTurn{run: runRow{ID: ident.New(), ConversationID: fmt.Sprint(i), Turn: number}})
			backward = append(backward, &encodedTurn{run: runRow{ID: ident.New(), ConversationID: fmt.Sprint(199 - i), Turn: number}})
		}
		other := make(chan error)
		go func() { other <- b.commitTurns(backward) }()
		if mine, theirs := a.commitTurns(forward), <-other; (mine == nil) == (theirs == nil) || !errors.Is(errors.Join(mine, theirs), conversation.ErrOvertaken) {
			t.Fatalf("got %v and %v, want one to be overtaken", mine, theirs)
		}
	}
}

func TestAReplyFollowsATurnFromAClockThatIsAhead(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, config Config) {
		s, turn := opened(t, config), chatTurn("a", 1, "help")
		turn.Run.ID = ident.At(time.Now().Add(time.Minute))
		turn.Opened = []ticket.Ticket{{ID: "TKT-1", ConversationID: "a", Priority: ticket.Priorities[0]}}
		must(t, s.Append(t.Context(), turn))
		seen := turn.Run.ID
		for range 2 {
			_, err := s.UpdateTicket(t.Context(), ticket.Event{TicketID: "TKT-1", Action: ticket.Reply}, func(*ticket.Ticket) error { return nil })
			must(t, err)
			entries, err := s.StaffEntries(t.Context(), "a", seen)
			if len(entries) != 1 {
				t.Fatalf("%d new entries, %v", len(entries), err)
			}
			seen = entries[0].ID
		}
	})
}

func TestAServerThatDiesLetsGoAndIsNoticed(t *testing.T) {
	a, b := twoStores(t)
	b.peers.session.close()
	b.peers.session.mu.Lock()
	b.peers.session.number = a.peers.session.number
	b.peers.session.mu.Unlock()
	_, err := b.Lock(t.Context(), "order")
	must(t, err)
	if a.peers.session.number == b.peers.session.number {
		t.Error("two servers have one number")
	}
	brief, cancel := context.WithTimeout(t.Context(), 2*rollCallEvery)
	defer cancel()
	if _, err := a.Lock(brief, "order"); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("a lock that is held elsewhere: %v", err)
	}

	// It may have committed a reply, and not yet said so.
	woken, stop := a.notices.Subscribe(live.Conversation("a"))
	defer stop()
	b.peers.line.cut()
	<-woken
	_, err = a.Lock(t.Context(), "order")
	must(t, err)
}

func TestADatabaseThatFallsSilentIsGivenUpOn(t *testing.T) {
	t.Parallel()
	config := postgresConfig(t)
	address, err := url.Parse(config.URL)
	must(t, err)
	var silence sync.RWMutex
	address.Host = relay(t, address.Host, &silence)
	config.URL = address.String()
	s := opened(t, config)

	silence.Lock()
	for i := range 2 {
		if err := s.Append(t.Context(), chatTurn("a", i, "hello")); !fault.Is(err, fault.CodeUnavailable) {
			t.Errorf("while silent: %v", err)
		}
	}
	woken, stop := s.notices.Subscribe(live.Agents)
	defer stop()
	silence.Unlock()
	<-woken
	must(t, s.Append(t.Context(), chatTurn("b", 1, "hello")))
}

// relay passes connections on to target, but no bytes while silence is locked.
func relay(t *testing.T, target string, silence *sync.RWMutex) (address string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { listener.Close() })
	pass := func(to, from net.Conn) {
		defer to.Close()
		_, _ = io.Copy(gatedWriter{to, silence}, from)
	}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			if server, err := net.Dial("tcp", target); err == nil {
				go pass(server, client)
				go pass(client, server)
			}
		}
	}()
	return listener.Addr().String()
}

type gatedWriter struct {
	io.Writer
	gate *sync.RWMutex
}

func (w gatedWriter) Write(p []byte) (int, error) {
	w.gate.RLock()
	defer w.gate.RUnlock()
	return w.Writer.Write(p)
}

func TestASecondServerNeverMakesAMasterKey(t *testing.T) {
	config := postgresConfig(t)
	config.MasterKey, config.MasterKeyFile = "", filepath.Join(t.TempDir(), "master.key")
	opened(t, config)
	config.MasterKeyFile = filepath.Join(t.TempDir(), "master.key")
	_, err := Open(t.Context(), config)
	if _, missing := os.Stat(config.MasterKeyFile); missing == nil || !strings.Contains(fmt.Sprint(err), "SAHAYAK_MASTER_KEY") {
		t.Errorf("got %v, and of the key's file %v", err, missing)
	}
}

func TestThePasswordStaysOutOfErrors(t *testing.T) {
	closed, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, errors.Join(err, closed.Close()))
	for _, form := range []string{
		"postgres://app:s3cret@%s/db", "postgres://app@%s/db?password=s3cret", "postgres://app:s3cret@%s/db?sslmode=wrong",
		"postgres://app:a@s3cret@%s/db", "postgres://app:1/s3cret@%s/db", "postgres://app:%%s3cret@%s/db", "mysql://app:s3cret@%s/db",
	} {
		config := sqliteConfig(t)
		config.URL = fmt.Sprintf(form, closed.Addr())
		if _, err := Open(t.Context(), config); err == nil || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s: %v", form, err)
		}
	}
}

func TestServersThatRollUpTogetherCountEachTurnOnce(t *testing.T) {
	const each = 40
	a, b := twoStores(t)
	var servers sync.WaitGroup
	for _, s := range []*Store{a, b} {
		servers.Go(func() {
			for range each {
				if err := errors.Join(s.Append(t.Context(), chatTurn(ident.New().String(), 1, "")), s.RollUp(t.Context())); err != nil {
					t.Error(err)
				}
			}
		})
	}
	servers.Wait()
	period, err := overview.ParsePeriod("", "", "UTC", time.Now())
	must(t, err)
	if report, err := overview.Read(t.Context(), a, nil, period, time.Now()); report.Messages != 2*each {
		t.Errorf("%d messages (%v), want %d", report.Messages, err, 2*each)
	}
}
