package backup

import (
	"crypto/rand"
	"fmt"
	"os"
	"strings"
	"testing"

	"sahayak/internal/llm"
	"sahayak/internal/run"
	"sahayak/internal/store"
	"sahayak/internal/store/pgtest"
)

// withRuns makes an installation whose log has n runs of about a kilobyte.
func withRuns(b *testing.B, n int) Installation {
	in := vacant(b)
	db, err := store.Open(b.Context(), in.Config)
	must(b, err)
	for range n {
		r := run.Begin(run.Model, "key_bench")
		r.Detail = fmt.Appendf(nil, `{"reply":%q}`, strings.Repeat(rand.Text(), 10)+strings.Repeat("the same in each ", 40))
		must(b, db.RecordCall(b.Context(), &r, llm.UsageRow{}, nil))
	}
	must(b, db.Close())
	return in
}

// BenchmarkMoving gives megabytes of SQLite database a second.
func BenchmarkMoving(b *testing.B) {
	for _, runs := range []int{20_000, 200_000} {
		b.Run(fmt.Sprint("runs=", runs), func(b *testing.B) { benchmarkMoving(b, withRuns(b, runs)) })
	}
}

func benchmarkMoving(b *testing.B, inSQLite Installation) {
	database, err := os.Stat(inSQLite.Path)
	must(b, err)
	measure := func(name string, move func(b *testing.B)) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(database.Size())
			for b.Loop() {
				move(b)
			}
		})
	}
	copied := func(b *testing.B) Installation {
		in := inSQLite
		in.URL = pgtest.Database(b)
		_, _, err := in.Copy(b.Context())
		must(b, err)
		return in
	}
	file, inPostgres := take(b, inSQLite, true), copied(b)
	measure("backup of SQLite", func(b *testing.B) { take(b, inSQLite, true) })
	measure("restore to SQLite", func(b *testing.B) { must(b, restore(b, vacant(b), file)) })
	measure("copy to PostgreSQL", func(b *testing.B) { copied(b) })
	measure("backup of PostgreSQL", func(b *testing.B) { take(b, inPostgres, true) })
}
