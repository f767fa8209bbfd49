package product

import (
	"database/sql"
	"errors"
	"fmt"
	"time"

	"sahayak/internal/ident"
)

// copyRuns takes the number of copies, the first id, the gap between ids, and the
// first and last Unix time. Each copy is a conversation of its own, and every span
// of the overview's tallies gets its share of the samples' counts.
const copyRuns = `
PRAGMA journal_mode = off; PRAGMA synchronous = off; PRAGMA cache_size = -500000;
CREATE TEMP TABLE samples AS SELECT * FROM runs;
WITH RECURSIVE copies (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM copies WHERE n + 1 < %[1]d)
INSERT INTO runs
SELECT %[2]d + n * %[3]d, kind, principal, agent_id, printf('c0%%09d', n) || lower(hex(randomblob(14))), turn,
       session_label, test, intent, action, safety, gap, message, state, outcome
FROM copies CROSS JOIN samples ON samples.rowid = 1 + n %% (SELECT COUNT(*) FROM samples);
WITH RECURSIVE quarters (start) AS (SELECT %[4]d / 900 * 900 UNION ALL SELECT start + 900 FROM quarters WHERE start < %[5]d)
INSERT OR IGNORE INTO tallies
SELECT measure, span, quarters.start, agent_id, name, 1 + count * span * %[1]d / (%[5]d - %[4]d) / (SELECT COUNT(*) FROM samples)
FROM quarters JOIN tallies ON quarters.start %% span = 0;`

// FillLog fills the last month with copies of the runs that are stored, and restarts
// the server. A million take 1.4 GB of disk.
func (s *Sahayak) FillLog(runs int) error {
	if err := s.awaitRollUp(); err != nil {
		return err
	}
	from, to := time.Now().AddDate(0, -1, 0), time.Now().Add(-time.Hour)
	return s.WhileStopped(func(db *sql.DB) error {
		_, err := db.Exec(fmt.Sprintf(copyRuns, runs, ident.At(from), int(ident.At(to)-ident.At(from))/runs, from.Unix(), to.Unix()))
		return err
	})
}

func (s *Sahayak) awaitRollUp() error {
	for range 300 {
		time.Sleep(100 * time.Millisecond)
		if waiting, err := s.Count("fresh_tallies"); err != nil || waiting == 0 {
			return err
		}
	}
	return errors.New("the overview's tallies were not rolled up")
}
