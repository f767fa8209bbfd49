package main

import (
	"database/sql"
	"fmt"
	"log"
	"time"

	"sahayak/internal/ident"
)

// copyRuns fills the time before the first stored run with copies of those stored,
// each a conversation of its own, and counts them as tallied.
const copyRuns = `
PRAGMA journal_mode = off; PRAGMA synchronous = off; PRAGMA cache_size = -500000;
CREATE TEMP TABLE samples AS SELECT * FROM runs;
WITH RECURSIVE copies (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM copies WHERE n + 1 < %[1]d)
INSERT INTO runs
SELECT %[2]d + n * %[3]d, kind, principal, agent_id, printf('c0%%09d', n) || lower(hex(randomblob(14))), turn,
       session_label, test, intent, action, safety, gap, message, state, outcome
FROM copies CROSS JOIN samples ON samples.rowid = 1 + n %% (SELECT COUNT(*) FROM samples);
UPDATE counters SET value = (SELECT MIN(id) - 1 FROM samples) WHERE name = 'tallied';`

// addWithHistory adds a server whose log holds a month of messages of all intents.
func (b *bench) addWithHistory(peers []*workload) error {
	sahayak, err := b.start()
	if err != nil {
		return err
	}
	if err := fillStore(sahayak); err != nil {
		return err
	}
	if _, err := simplyAnswered(sahayak, b.mix); err != nil {
		return err
	}
	started := time.Now()
	first, last := ident.At(started.AddDate(0, -1, 0)), ident.At(started.Add(-time.Hour))
	err = sahayak.WhileStopped(func(db *sql.DB) error {
		_, err := db.Exec(fmt.Sprintf(copyRuns, *history, first, int(last-first) / *history))
		return err
	})
	if err != nil {
		return err
	}
	stored, err := sahayak.Count("runs")
	log.Printf("%d runs stored in %v; the server starts in %v", stored, time.Since(started).Round(time.Second), sahayak.StartTime.Round(time.Millisecond))
	b.add("SQLite, long log", peers, sahayak.Process)
	return err
}
