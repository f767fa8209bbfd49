package store

import (
	"slices"
	"testing"

	"sahayak/internal/agent"
	"sahayak/internal/ident"
	"sahayak/internal/run"
)

func TestBriefPagesReadAWindowEachAndMissNothing(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, config Config) {
		s := opened(t, config)
		// The rare runs lie at both ends, and on both sides of the first window's edge.
		const last = searchWindow + 100
		rare := []ident.ID{last, 101, 100, 1}
		must(t, s.writer.Exec(`WITH RECURSIVE ids (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM ids WHERE n < ?)
			INSERT INTO runs SELECT n, 'chat', '', 'shop', 'c', n, '', FALSE, 'greeting',
				CASE WHEN n IN ? THEN 'escalate' ELSE 'answer' END, 'passed', '', '', '{}', '{}' FROM ids`, last, rare).Error)

		filter := run.Filter{Intent: "greeting", Action: agent.Escalate, Limit: 10, Brief: true}
		for _, wanted := range [][]ident.ID{rare[:2], rare[2:]} {
			runs, next, err := s.Runs(t.Context(), filter)
			must(t, err)
			if ids := convert(runs, func(r run.Run) ident.ID { return r.ID }); !slices.Equal(ids, wanted) {
				t.Errorf("before %d: runs %d, want %d", filter.Before, ids, wanted)
			}
			filter.Before = next
		}
		if filter.Before != 0 {
			t.Errorf("the last page has a next: %d", filter.Before)
		}
	})
}
