package library

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/maypok86/otter/v2"

	"sahayak/internal/auth"
	"sahayak/internal/policy"
)

// What one search of a folder looks at, and reads.
const (
	maxEntries     = 20_000
	maxFolderBytes = 16 << 20
)

// Shelves are the folders whose files a source may cover.
type Shelves struct {
	// Folders are absolute, and free of links.
	Folders []string
	dataDir string
	texts   *otter.Cache[version, contents]
}

// OpenShelves allows folders, but for the data folder if one of them holds it.
func OpenShelves(folders []string, dataDir string) (_ *Shelves, err error) {
	s := &Shelves{Folders: []string{}, texts: otter.Must(&otter.Options[version, contents]{
		MaximumWeight: 2 * maxFolderBytes,
		Weigher:       func(v version, _ contents) uint32 { return uint32(v.size) + 256 },
	})}
	if s.dataDir, err = resolve(dataDir); err != nil {
		return nil, err
	}
	for _, given := range folders {
		folder, err := resolve(given)
		switch {
		case err != nil:
			return nil, fmt.Errorf("--context-folders: %w", err)
		case within(s.dataDir, folder):
			return nil, fmt.Errorf("--context-folders: %s is in the data folder", given)
		case slices.ContainsFunc(s.Folders, func(other string) bool { return within(other, folder) || within(folder, other) }):
			// A file would have two names, and a rule on one would not hold for the other.
			return nil, fmt.Errorf("--context-folders: %s overlaps another: allow the outer one alone", given)
		}
		s.Folders = append(s.Folders, folder)
	}
	return s, nil
}

func resolve(folder string) (string, error) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(folder + string(filepath.Separator))
}

func within(outer, inner string) bool {
	path, err := filepath.Rel(outer, inner)
	return err == nil && filepath.IsLocal(path)
}

// file is a document that the principal may read.
type file struct {
	policy.Document
	path     string
	passages []passage
}

// readable returns the files that the principal may read, and notes the others in d.
func (s *Shelves) readable(ctx context.Context, sources []Source, p auth.Principal, d *Decision) (files []file, _ error) {
	searched := map[string]bool{}
	for _, source := range sources {
		if searched[source.Folder] {
			continue
		}
		searched[source.Folder] = true
		search := search{Shelves: s, sources: sources, first: source, principal: p, decision: d}
		search.run(ctx)
		files = append(files, search.files...)
	}
	return files, ctx.Err()
}

// search is one walk through the folder of its first source.
type search struct {
	*Shelves
	sources   []Source
	first     Source
	principal auth.Principal
	decision  *Decision

	root           *os.Root
	files          []file
	entries, bytes int64
}

func (s *search) run(ctx context.Context) {
	if !slices.Contains(s.Folders, s.first.Folder) {
		s.withhold(s.first, ".", notAllowed)
		return
	}
	var err error
	if s.root, err = os.OpenRoot(s.first.Folder); err != nil {
		s.withhold(s.first, ".", unreadable)
		return
	}
	defer s.root.Close()
	_ = fs.WalkDir(s.root.FS(), ".", func(path string, entry fs.DirEntry, err error) error {
		if s.entries++; s.entries > maxEntries || s.bytes > maxFolderBytes {
			s.withhold(s.first, path, tooMany)
			return fs.SkipAll
		}
		switch {
		case err != nil:
			s.withhold(s.first, path, unreadable)
		case !entry.IsDir():
			s.visit(path, entry)
		case path != "." && strings.HasPrefix(entry.Name(), "."):
			s.withhold(s.first, path+"/", dotfile)
			return fs.SkipDir
		case filepath.Join(s.first.Folder, path) == s.dataDir:
			s.withhold(s.first, path+"/", ownData)
			return fs.SkipDir
		}
		return ctx.Err() // the only error, which readable returns
	})
}

// visit opens a file only if every source that covers it admits the principal.
func (s *search) visit(path string, entry fs.DirEntry) {
	var owner Source
	for _, source := range s.sources {
		if !source.covers(s.first.Folder, path) {
			continue
		}
		if refusal := source.refusal(s.principal); refusal.Rule != "" {
			s.withhold(source, path, refusal)
			return
		}
		if owner.Name == "" {
			owner = source
		}
	}
	if owner.Name == "" {
		return
	}
	found := s.read(s.root, path, entry)
	if found.refusal.Rule != "" {
		s.withhold(owner, path, found.refusal)
		return
	}
	s.bytes += found.size
	s.files = append(s.files, file{owner.document(path), path, found.passages})
}

func (s *search) withhold(source Source, path string, why Refusal) {
	s.decision.withhold(source.document(path), path, why)
}

func (s Source) document(path string) policy.Document {
	return policy.Document{ID: s.Name + "/" + path, Type: "file"}
}
