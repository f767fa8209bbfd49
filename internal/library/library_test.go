package library

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"sahayak/internal/auth"
	"sahayak/internal/nlu/text"
)

// shelve allows a folder of files, which also holds the data folder.
func shelve(t testing.TB, files map[string]string) (*Shelves, []Source) {
	t.Helper()
	folder := t.TempDir()
	if err := os.Mkdir(filepath.Join(folder, "data"), 0o700); err != nil {
		t.Fatal(err)
	}
	for path, content := range files {
		if err := os.WriteFile(filepath.Join(folder, path), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	shelves, err := OpenShelves([]string{folder}, filepath.Join(folder, "data"))
	if err != nil {
		t.Fatal(err)
	}
	return shelves, []Source{{Name: "all", Folder: shelves.Folders[0], Globs: []string{"**"}}}
}

func TestOnlyAllowedFoldersAreRead(t *testing.T) {
	shelves, sources := shelve(t, map[string]string{"data/master.key": "0123"})
	folder, data := shelves.Folders[0], shelves.dataDir
	sources = append(sources, Source{Name: "old", Folder: t.TempDir(), Globs: []string{"**"}})
	var d Decision
	files, err := shelves.readable(t.Context(), sources, auth.Principal{}, &d)
	if err != nil || len(files) != 0 || len(d.Withheld) != 2 || d.Withheld[0].Refusal != ownData || d.Withheld[1].Refusal != notAllowed {
		t.Errorf("got %v, %+v, %v", files, d.Withheld, err)
	}
	for cause, folders := range map[string][]string{
		"in the data folder": {data},
		"overlaps":           {folder, folder},
		"no such file":       {filepath.Join(folder, "missing")},
	} {
		if _, err := OpenShelves(folders, data); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%v: got %v, want %q", folders, err, cause)
		}
	}
}

func TestALongFileIsCutToWhatBearsOnTheTask(t *testing.T) {
	padding := strings.Repeat("Glass goes in two layers of paper.\n\n", 200)
	shelves, sources := shelve(t, map[string]string{"long.md": padding + "Kites go in tubes.\n\n" + padding})
	files, _ := shelves.readable(t.Context(), sources, auth.Principal{}, &Decision{})
	found := relevant(files, text.Analyze("How do I send a kite?"))
	if len(found) != 1 || !strings.Contains(found[0].Content, "tubes") || len(found[0].Content) > 2*passageBytes {
		t.Errorf("got %+v", found)
	}
}

func FuzzSplit(f *testing.F) {
	f.Add(strings.Repeat("क", 3000))
	f.Add(strings.Repeat("a line\n", 1000))
	f.Fuzz(func(t *testing.T, s string) {
		s = strings.ToValidUTF8(s, "")
		pieces := split(s)
		if strings.Join(pieces, "") != s {
			t.Error("the pieces do not join up")
		}
		for _, piece := range pieces {
			if len(piece) > 2*passageBytes || !utf8.ValidString(piece) {
				t.Errorf("a piece of %d bytes: %.40q", len(piece), piece)
			}
		}
	})
}

func BenchmarkAThousandFilesOf4KB(b *testing.B) {
	contents := map[string]string{}
	for i := range 1000 {
		contents[fmt.Sprint(i, ".md")] = strings.Repeat(fmt.Sprintf("Item %d can be returned for a refund.\n", i), 105)
	}
	shelves, sources := shelve(b, contents)
	search := func() {
		files, _ := shelves.readable(b.Context(), sources, auth.Principal{}, &Decision{})
		relevant(files, text.Analyze("refund for item 17"))
	}
	search()
	for b.Loop() {
		search()
	}
}
