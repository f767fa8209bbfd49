package api_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"sahayak/internal/app"
	"sahayak/internal/app/apptest"
	"sahayak/internal/ident"
	"sahayak/internal/store/pgtest"
)

// Each folder holds an installation as some version left it. None is ever changed:
// if one fails, the product needs a migration.
const storedFolder, backupFile, witnessFile = "testdata/stored", "backup.tar.gz", "witness.json"

// witness is what the version that made an installation said of it.
type witness struct {
	Time time.Time `json:"time"`
	Key  string    `json:"key"`
	// HalfFinished is a session that waits for a yes, and Pending a call that waits for approval.
	HalfFinished string   `json:"halfFinished"`
	Pending      ident.ID `json:"pending"`
	// Replies are the bodies of GET requests, by their paths.
	Replies map[string]json.RawMessage `json:"replies"`
}

func TestStoredInstallationsOpenWhole(t *testing.T) {
	versions, err := os.ReadDir(storedFolder)
	if err != nil {
		t.Fatal(err)
	}
	for _, version := range versions {
		dir := filepath.Join(storedFolder, version.Name())
		t.Run(version.Name()+" in SQLite", func(t *testing.T) { testStored(t, dir, "") })
		t.Run(version.Name()+" in PostgreSQL", func(t *testing.T) { testStored(t, dir, pgtest.Database(t)) })
	}
}

func testStored(t *testing.T, dir, database string) {
	t.Parallel()
	var w witness
	content, err := os.ReadFile(filepath.Join(dir, witnessFile))
	want(t, "error", err, nil)
	want(t, "error", json.Unmarshal(content, &w), nil)
	// The clock goes back, so that nothing has expired, and no webhook or tool is called.
	age := time.Since(w.Time)
	server := apptest.StartFrom(t, filepath.Join(dir, backupFile), func(c *app.Config) {
		c.Database, c.Offline, c.Now = database, true, func() time.Time { return time.Now().Add(-age) }
	})
	admin, public := server.Admin(t), server.Public(t)

	for path, reply := range w.Replies {
		var then any
		want(t, "error", json.Unmarshal(reply, &then), nil)
		wantKept(t, path, apptest.Decode[any](admin.Do(get, path, nil)), then)
	}

	public.WithKey(w.Key).Do(get, "/api/tickets", nil).OK()
	signIn(public, "admin@example.com", password).OK()
	asha.prove(t, public, asha.Email)
	wantIn(t, public.Chat("club").Say("When do points expire?").Response, "two years")
	wantIn(t, admin.Do(post, "/api/customers/export", asha.Contact).OK().Body, asha.Email, asha.mark+" note")
	refund := apptest.Chat{Client: public, AgentID: "demo", SessionID: w.HalfFinished}
	want(t, "the refund is filed", refund.Say("yes").TicketID != "", true)
	wantIn(t, admin.Do(post, approval(w.Pending)+"/approve", `{}`).OK().Body, `"amount":900`)
	wantReceiptsIntact(t, admin)
}

// wantKept compares two JSON values. Objects may have gained fields.
func wantKept(t *testing.T, where string, now, then any) {
	t.Helper()
	switch then := then.(type) {
	case map[string]any:
		fields, _ := now.(map[string]any)
		for name, value := range then {
			wantKept(t, where+"."+name, fields[name], value)
		}
	case []any:
		items, _ := now.([]any)
		want(t, "the length of "+where, len(items), len(then))
		for i := range min(len(items), len(then)) {
			wantKept(t, fmt.Sprintf("%s[%d]", where, i), items[i], then[i])
		}
	default:
		want(t, where, toMicroseconds(now), toMicroseconds(then))
	}
}

// toMicroseconds cuts a time as PostgreSQL does, and leaves any other value.
func toMicroseconds(value any) any {
	text, _ := value.(string)
	if at, err := time.Parse(time.RFC3339, text); err == nil {
		return at.Truncate(time.Microsecond).UTC()
	}
	return value
}
