package logging

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestAFailureThatRepeatsIsCounted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		log, err := New(&out, "json", "info")
		if err != nil {
			t.Fatal(err)
		}
		for range 2 {
			for i := range 1000 {
				log.With("part", "queue").Error("a write failed", "attempt", i)
				log.Info("served")
				log.Debug("detail")
			}
			log.Warn("another cause")
			time.Sleep(window)
			synctest.Wait()
		}
		for text, want := range map[string]int{
			"a write failed": 2 * (linesPerWindow + 1), `"part":"queue","attempt":999,"repeats":995}`: 2,
			"another cause": 2, "served": 2000, "detail": 0,
		} {
			if got := strings.Count(out.String(), text); got != want {
				t.Errorf("%d lines have %s, want %d", got, text, want)
			}
		}
	})
}
