package overview

import (
	"testing"
	"time"
	_ "time/tzdata"

	"pgregory.net/rapid"
)

func TestStepsAndStretchesTileTheirPeriod(t *testing.T) {
	// Havana skips midnight in spring, and Lord Howe moves its clocks by half an hour.
	zones := []string{"UTC", "Asia/Kolkata", "Asia/Kathmandu", "America/Havana", "Australia/Lord_Howe", "Europe/London"}
	rapid.Check(t, func(t *rapid.T) {
		from := time.Date(2026, 1, 1, 0, rapid.IntRange(0, 365*24*60).Draw(t, "from"), 0, 0, time.UTC)
		to := from.Add(time.Duration(rapid.IntRange(1, 200*24*60).Draw(t, "minutes")) * time.Minute)
		period, err := ParsePeriod(from.Format(time.RFC3339), to.Format(time.RFC3339), rapid.SampledFrom(zones).Draw(t, "zone"), from)
		if err != nil || !period.holds(from) || !period.holds(to.Add(-time.Second)) {
			t.Fatalf("period %v, error %v", period, err)
		}
		_, steps := period.steps()
		for _, parts := range [][]Period{{period}, steps} {
			reached := period.From
			for _, part := range parts {
				for _, s := range part.cover(spans) {
					if !s.From.Equal(reached) || !s.From.Equal(s.From.Truncate(s.Span)) || s.To.Sub(s.From)%s.Span != 0 {
						t.Fatalf("%v does not follow %v in whole spans", s, reached)
					}
					reached = s.To
				}
			}
			if !reached.Equal(period.To) {
				t.Fatalf("reached %v of %v", reached, period)
			}
		}
	})
}
