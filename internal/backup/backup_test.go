package backup

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"database/sql"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"

	"sahayak/internal/live"
	"sahayak/internal/store"
	"sahayak/internal/store/pgtest"
	"sahayak/migrations"
)

var givenKey, otherKey = strings.Repeat("g", 32), strings.Repeat("o", 32)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want an error about %q", err, cause)
	}
}

// vacant is a place for an installation.
func vacant(t testing.TB) Installation {
	dir := t.TempDir()
	return Installation{Config: store.Config{
		Path: filepath.Join(dir, databaseName), MasterKeyFile: filepath.Join(dir, keyName), Notices: &live.Local{}, Now: time.Now,
	}}
}

// start opens and closes the store, and returns the key of its receipts, which
// only the same data key gives again.
func start(t *testing.T, in Installation) string {
	t.Helper()
	db, err := store.Open(t.Context(), in.Config)
	must(t, err)
	must(t, db.Close())
	return db.ReceiptKey().String()
}

func take(t testing.TB, in Installation, withKey bool) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "backup.tar.gz")
	must(t, in.Take(t.Context(), path, withKey))
	return path
}

func restore(t testing.TB, in Installation, path string) error {
	_, err := in.Restore(t.Context(), path)
	return err
}

func filesIn(t *testing.T, dir string) (names string) {
	entries, err := os.ReadDir(dir)
	must(t, err)
	for _, entry := range entries {
		names += entry.Name() + " "
	}
	return strings.TrimSpace(names)
}

func inSQLite(t *testing.T, in Installation, statements string) {
	t.Helper()
	db, err := sql.Open("sqlite3", in.Path)
	must(t, err)
	defer db.Close()
	_, err = db.Exec(statements)
	must(t, err)
}

func TestTheMasterKey(t *testing.T) {
	source := vacant(t)
	source.MasterKey = givenKey
	identity := start(t, source)
	with, without := take(t, source, true), take(t, source, false)
	if info, err := os.Stat(with); err != nil || info.Mode().Perm() != 0o600 || filesIn(t, filepath.Dir(with)) != "backup.tar.gz" {
		t.Errorf("the backup is %v (%v), among %s", info, err, filesIn(t, filepath.Dir(with)))
	}
	wantError(t, source.Take(t.Context(), with, true), "exists already")
	wantError(t, restore(t, source, with), "sahayak.db exists")
	wantError(t, vacant(t).Take(t.Context(), with+"2", true), "there is no database")
	source.MasterKey = otherKey
	wantError(t, source.Take(t.Context(), with+"2", true), "does not open")

	for _, c := range []struct{ name, backup, given, inFile, refusal, files string }{
		{name: "from the backup", backup: with, files: "master.key sahayak.db"},
		{name: "given, and kept off the disk", backup: with, given: givenKey, files: "sahayak.db"},
		{name: "kept elsewhere", backup: without, inFile: givenKey, files: "master.key sahayak.db"},
		{name: "being rotated", backup: without, given: otherKey + "," + givenKey, files: "sahayak.db"},
		{name: "missing", backup: without, refusal: "without its master key"},
		{name: "wrong", backup: without, given: otherKey, refusal: "does not open"},
		{name: "in the way", backup: with, inFile: otherKey, refusal: "another master key", files: "master.key"},
	} {
		t.Run(c.name, func(t *testing.T) {
			target := vacant(t)
			if target.MasterKey = c.given; c.inFile != "" {
				must(t, os.WriteFile(target.MasterKeyFile, []byte(c.inFile), 0o600))
			}
			err := restore(t, target, c.backup)
			if files := filesIn(t, filepath.Dir(target.Path)); files != c.files {
				t.Errorf("the folder has %q, want %q", files, c.files)
			}
			if c.refusal != "" {
				wantError(t, err, c.refusal)
			} else if must(t, err); start(t, target) != identity {
				t.Error("it is another installation")
			}
		})
	}
}

func packed(t testing.TB, format int, database []byte) []byte {
	var out bytes.Buffer
	must(t, pack(&out, label{Manifest{Format: format}, givenKey}, bytes.NewReader(database), int64(len(database))))
	return out.Bytes()
}

func TestABadFileIsRefusedWithItsCause(t *testing.T) {
	source := vacant(t)
	source.MasterKey = givenKey
	start(t, source)
	database, err := os.ReadFile(source.Path)
	must(t, err)
	good := packed(t, format, database)
	flipped, torn := bytes.Clone(good), bytes.Clone(database)
	flipped[len(good)-6]++
	clear(torn[len(torn)/2:])
	var otherArchive bytes.Buffer
	compressor := gzip.NewWriter(&otherArchive)
	_, err = compressor.Write(database)
	must(t, cmp.Or(err, compressor.Close()))

	for _, c := range []struct {
		content []byte
		cause   string
	}{
		{nil, "cut short"}, {good[:len(good)/2], "cut short"}, {good[:len(good)-1], "cut short"},
		{flipped, "damaged"}, {database, "not a backup"}, {otherArchive.Bytes(), "not a backup"},
		{packed(t, format+1, database), "format 2"},
		{packed(t, format, torn), "database"},
		{packed(t, format, bytes.Repeat([]byte("text"), 2000)), "not a database"},
	} {
		target, path := vacant(t), filepath.Join(t.TempDir(), "file")
		must(t, os.WriteFile(path, c.content, 0o600))
		wantError(t, restore(t, target, path), c.cause)
		if files := filesIn(t, filepath.Dir(target.Path)); files != "" {
			t.Errorf("%s: left behind %s", c.cause, files)
		}
	}
}

func FuzzUnpack(f *testing.F) {
	f.Add(packed(f, format, []byte("a database")))
	f.Fuzz(func(t *testing.T, content []byte) {
		if l, err := unpack(bytes.NewReader(content), io.Discard); err == nil && (l.Format != format || len(l.key) > maxSmallFile) {
			t.Errorf("accepted %+v", l)
		}
	})
}

// nextVersion is this version's migrations, and one more.
func nextVersion(t *testing.T) fs.FS {
	files := fstest.MapFS{}
	names, err := fs.Glob(migrations.Files, "*/*.sql")
	must(t, err)
	for _, name := range names {
		content, err := migrations.Files.ReadFile(name)
		must(t, err)
		files[name] = &fstest.MapFile{Data: content}
		files[filepath.Dir(name)+"/99999_next.sql"] = &fstest.MapFile{Data: []byte("-- +goose Up\nALTER TABLE tickets ADD COLUMN mood TEXT;")}
	}
	return files
}

func TestAnUpgrade(t *testing.T) {
	for _, kind := range []string{"sqlite", "postgres"} {
		t.Run(kind, func(t *testing.T) {
			old, rolledBack := vacant(t), vacant(t)
			if kind == "postgres" {
				old.URL, rolledBack.URL = pgtest.Database(t), pgtest.Database(t)
			}
			var taken atomic.Int32
			old.BeforeMigration = func(ctx context.Context, db *store.Database, schema int64) error {
				taken.Add(1)
				return old.BackUpForMigration(ctx, db, schema)
			}
			identity, next := start(t, old), old
			next.Migrations = nextVersion(t)

			folder := filepath.Join(filepath.Dir(old.Path), "backups")
			must(t, os.WriteFile(folder, nil, 0o600))
			_, err := store.Open(t.Context(), next.Config)
			wantError(t, err, "nothing was changed")
			must(t, os.Remove(folder))
			start(t, old)

			var servers sync.WaitGroup
			for range 3 {
				servers.Go(func() {
					db, err := store.Open(t.Context(), next.Config)
					if err == nil {
						err = db.Close()
					}
					if err != nil {
						t.Error(err)
					}
				})
			}
			if servers.Wait(); taken.Load() != 2 {
				t.Errorf("%d backups were tried, want the one that failed and one more", taken.Load())
			}

			_, err = store.Open(t.Context(), old.Config)
			wantError(t, err, "a newer version")
			wantError(t, restore(t, rolledBack, take(t, next, true)), "a newer version")
			must(t, restore(t, rolledBack, filepath.Join(folder, filesIn(t, folder))))
			if start(t, rolledBack) != identity {
				t.Error("it is another installation")
			}
		})
	}
}

func TestAnUpgradeOfTheJobQueueAlone(t *testing.T) {
	in := vacant(t)
	in.BeforeMigration = in.BackUpForMigration
	identity, folder := start(t, in), filepath.Join(filepath.Dir(in.Path), "backups")
	if start(t, in); exists(folder) {
		t.Error("a start that migrates nothing took a backup")
	}

	db, err := sql.Open("sqlite3", in.Path)
	must(t, err)
	jobs, err := rivermigrate.New(riversqlite.New(db), nil)
	must(t, err)
	_, err = jobs.Migrate(t.Context(), rivermigrate.DirectionDown, &rivermigrate.MigrateOpts{MaxSteps: 1})
	must(t, errors.Join(err, db.Close()))
	start(t, in)
	rolledBack := vacant(t)
	must(t, restore(t, rolledBack, filepath.Join(folder, filesIn(t, folder))))
	if start(t, rolledBack) != identity {
		t.Error("it is another installation")
	}

	inSQLite(t, in, "INSERT INTO river_migration (line, version) SELECT line, MAX(version) + 1 FROM river_migration")
	_, err = store.Open(t.Context(), in.Config)
	wantError(t, err, "a newer version")
}

func TestACopyThatFailsCanBeTriedAgain(t *testing.T) {
	source := vacant(t)
	identity, both := start(t, source), source
	both.URL = pgtest.Database(t)
	refused := func(cause string) {
		t.Helper()
		_, _, err := both.Copy(t.Context())
		wantError(t, err, cause)
	}
	// What SQLite takes and PostgreSQL would not, and more rows than one statement holds.
	inSQLite(t, source, `INSERT INTO ratings VALUES (1, TRUE, 'नमस्ते' || char(0) || CAST(x'ff' AS TEXT)), (2, FALSE, CAST('bytes' AS BLOB));
		INSERT INTO models VALUES ('empty', '2027-01-01 17:30:00.123456789+05:30', x'');
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 777)
			INSERT INTO order_guesses SELECT 'the same', '2027-01-01 12:00:00+00:00' FROM n`)

	must(t, pgtest.Exec(both.URL, "CREATE TABLE someone_elses (id int)"))
	refused("already has tables")
	must(t, pgtest.Exec(both.URL, "DROP TABLE someone_elses"))

	inSQLite(t, source, `INSERT INTO receipts VALUES (1, 1, 'ab', '{"sequence":1}')`)
	refused("chain of receipts")
	inSQLite(t, source, "DELETE FROM receipts")

	must(t, pgtest.Exec(both.URL, `CREATE FUNCTION spoil() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.helpful = NOT NEW.helpful; RETURN NEW; END';
		CREATE TRIGGER spoil BEFORE INSERT ON ratings FOR EACH ROW EXECUTE FUNCTION spoil()`))
	refused("ratings: the 2 rows that were stored differ")
	must(t, pgtest.Exec(both.URL, "DROP FUNCTION spoil CASCADE"))

	tables, _, err := both.Copy(t.Context())
	must(t, err)
	if !slices.Contains(tables, store.Copied{Table: "order_guesses", Rows: 777}) || !strings.Contains(pgtest.Dump(t, both.URL), "नमस्ते\uFFFD\uFFFD") {
		t.Errorf("copied %v", tables)
	}
	refused("already holds an installation")
	wantError(t, restore(t, both, take(t, source, true)), "already holds an installation")
	if start(t, both) != identity {
		t.Error("it is another installation")
	}
}
