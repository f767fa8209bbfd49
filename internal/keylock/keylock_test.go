package keylock

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestWaitersTakeTurnsAndLeaveNothingBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var (
			m     Map
			turns []int
		)
		unlock, _ := m.Lock(t.Context(), "a")
		for i := range 5 {
			go func() {
				unlock, _ := m.Lock(t.Context(), "a")
				defer unlock()
				turns = append(turns, i)
			}()
			synctest.Wait()
		}
		unlockOther, _ := m.Lock(t.Context(), "b")
		unlockOther()

		impatient, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := m.Lock(impatient, "a"); !errors.Is(err, context.DeadlineExceeded) || len(turns) > 0 {
			t.Errorf("while the lock was held: %v, and the turns %v", err, turns)
		}
		unlock()
		synctest.Wait()
		if !slices.Equal(turns, []int{0, 1, 2, 3, 4}) || len(m.locks) > 0 {
			t.Errorf("the turns were %v, and %d locks are left", turns, len(m.locks))
		}
	})
}
