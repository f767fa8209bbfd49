package store

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"sahayak/internal/conversation"
	"sahayak/internal/fault"
)

// disk commits turns to memory, and can be made to fail or to hang.
type disk struct {
	mu      sync.Mutex
	stored  []string
	batches int
	err     error
	hang    chan struct{}
}

func (d *disk) commit(turns []*encodedTurn) error {
	if d.hang != nil {
		<-d.hang
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	stored := slices.Clone(d.stored)
	for _, turn := range turns {
		key := fmt.Sprint(turn.run.ConversationID, "/", turn.run.Turn)
		if slices.Contains(stored, key) {
			return conversation.ErrOvertaken
		}
		stored = append(stored, key)
	}
	if d.err == nil {
		d.stored, d.batches = stored, d.batches+1
	}
	return d.err
}

func (d *disk) fail(err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.err = err
}

func turnOf(conversationID string, number int) *encodedTurn {
	return &encodedTurn{run: runRow{ConversationID: conversationID, Turn: number}, latest: conversation.Latest{Turn: number}}
}

func withQueue(t *testing.T, test func(*testing.T, *queue, *disk)) {
	synctest.Test(t, func(t *testing.T) {
		d := &disk{}
		test(t, startQueue(d.commit), d)
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestPlainTurnsShareACommitAndAreSeenMeanwhile(t *testing.T) {
	withQueue(t, func(t *testing.T, q *queue, d *disk) {
		for turn := 1; turn <= 50; turn++ {
			must(t, q.append(turnOf("a", turn), false))
		}
		if latest, queued := q.latest("a"); !queued || latest.Turn != 50 {
			t.Errorf("latest = %v, %v; want turn 50 from the queue", latest, queued)
		}
		time.Sleep(linger)
		synctest.Wait()
		if _, queued := q.latest("a"); queued || len(d.stored) != 50 || d.batches != 1 {
			t.Errorf("%d turns in %d batches, still queued: %v", len(d.stored), d.batches, queued)
		}
		must(t, q.close())
	})
}

func TestADurableTurnDoesNotLinger(t *testing.T) {
	withQueue(t, func(t *testing.T, q *queue, d *disk) {
		started := time.Now()
		must(t, q.append(turnOf("a", 1), false))
		must(t, q.append(turnOf("a", 2), true))
		if want := []string{"a/1", "a/2"}; !slices.Equal(d.stored, want) || time.Since(started) != 0 {
			t.Errorf("stored %v after %v, want %v at once", d.stored, time.Since(started), want)
		}
		must(t, q.close())
	})
}

func TestPlainTurnsWaitWhileTheWriterIsBehind(t *testing.T) {
	withQueue(t, func(t *testing.T, q *queue, d *disk) {
		d.hang = make(chan struct{})
		must(t, q.append(turnOf("a", 1), false))
		time.Sleep(maxLag)
		must(t, q.append(turnOf("b", 1), false))
		time.Sleep(time.Millisecond)
		time.AfterFunc(time.Second, func() { close(d.hang) })
		if must(t, q.append(turnOf("c", 1), false)); len(d.stored) != 3 {
			t.Errorf("a turn was acknowledged behind an old one, with only %v stored", d.stored)
		}
		if must(t, q.append(turnOf("d", 1), false)); len(d.stored) != 3 {
			t.Errorf("a turn waited although the writer had caught up: %v", d.stored)
		}
		must(t, q.close())
	})
}

func TestAFailingDatabaseRefusesNewTurnsAndKeepsAcceptedOnes(t *testing.T) {
	withQueue(t, func(t *testing.T, q *queue, d *disk) {
		d.fail(errors.New("the disk is full"))
		must(t, q.append(turnOf("accepted", 1), false))
		if err := q.append(turnOf("ticket", 1), true); !fault.Is(err, fault.CodeUnavailable) {
			t.Errorf("durable turn: %v, want unavailable", err)
		}
		synctest.Wait()
		if err := q.append(turnOf("late", 1), false); !fault.Is(err, fault.CodeUnavailable) {
			t.Errorf("plain turn: %v, want unavailable", err)
		}

		d.fail(nil)
		time.Sleep(2 * retryPause)
		must(t, q.append(turnOf("after", 1), true))
		if want := []string{"accepted/1", "after/1"}; !slices.Equal(d.stored, want) {
			t.Errorf("stored %v, want %v", d.stored, want)
		}
		must(t, q.close())
	})
}

func TestAFullQueueSlowsCallersAndThenRefuses(t *testing.T) {
	withQueue(t, func(t *testing.T, q *queue, d *disk) {
		d.hang = make(chan struct{})
		started, accepted := time.Now(), 0
		for q.append(turnOf(fmt.Sprint(accepted), 1), false) == nil {
			accepted++
		}
		if waited := time.Since(started); waited < patience {
			t.Errorf("refused after %v, want at least %v", waited, patience)
		}
		if _, queued := q.latest(fmt.Sprint(accepted)); queued {
			t.Error("the refused turn is remembered")
		}
		close(d.hang)
		must(t, q.close())
		if len(d.stored) != accepted {
			t.Errorf("stored %d of %d accepted turns", len(d.stored), accepted)
		}
	})
}

func TestAnOvertakenTurnFailsAlone(t *testing.T) {
	withQueue(t, func(t *testing.T, q *queue, d *disk) {
		d.stored = []string{"a/1"}
		must(t, q.append(turnOf("b", 1), false))
		if err := q.append(turnOf("a", 1), true); !errors.Is(err, conversation.ErrOvertaken) {
			t.Errorf("got %v, want ErrOvertaken", err)
		}
		// A plain answer has already been sent, so it takes the next place.
		must(t, q.append(turnOf("a", 1), false))
		must(t, q.close())
		if want := []string{"a/1", "b/1", "a/2"}; !slices.Equal(d.stored, want) {
			t.Errorf("stored %v, want %v", d.stored, want)
		}
	})
}

func TestCloseSaysWhatCouldNotBeLogged(t *testing.T) {
	withQueue(t, func(t *testing.T, q *queue, d *disk) {
		d.fail(errors.New("the disk is full"))
		must(t, q.append(turnOf("a", 1), false))
		if err := q.close(); err == nil {
			t.Error("close hid a lost turn")
		}
	})
}
