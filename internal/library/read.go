package library

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"sahayak/internal/guard/inspect"
)

const (
	maxFileBytes = 256 << 10
	// A passage ends at the first blank line past passageBytes, or else at twice that.
	passageBytes = 1000
)

var databaseName = regexp.MustCompile(`(?i)\.(db|db3|sqlite3?|duckdb|mdb|accdb|rdb)(-wal|-shm|-journal)?$`)

// version identifies what a file held when it was read.
type version struct {
	folder, path   string
	size, modified int64
}

// contents is a file made ready to search, or the reason why no key may read it.
type contents struct {
	passages []passage
	size     int64
	refusal  Refusal
}

// read follows no link, not even one within the folder: it could give a
// restricted file a second name.
func (s *Shelves) read(root *os.Root, path string, entry fs.DirEntry) contents {
	info, err := root.Lstat(path)
	switch {
	case strings.HasPrefix(entry.Name(), "."):
		return contents{refusal: dotfile}
	case databaseName.MatchString(path):
		return contents{refusal: database}
	case entry.Type() == fs.ModeSymlink:
		return contents{refusal: link}
	case err != nil || !info.Mode().IsRegular():
		return contents{refusal: unreadable}
	case info.Size() > maxFileBytes:
		return contents{refusal: oversized}
	}
	key := version{root.Name(), path, info.Size(), info.ModTime().UnixNano()}
	found, known := s.texts.GetIfPresent(key)
	if !known {
		if found = load(root, path, info); found.refusal != unreadable {
			s.texts.Set(key, found)
		}
	}
	return found
}

func load(root *os.Root, path string, seen fs.FileInfo) contents {
	f, err := root.Open(path)
	if err != nil {
		return contents{refusal: unreadable}
	}
	defer f.Close()
	if opened, err := f.Stat(); err != nil || !os.SameFile(seen, opened) {
		return contents{refusal: unreadable}
	}
	data, err := io.ReadAll(io.LimitReader(f, seen.Size()))
	switch {
	case err != nil:
		return contents{refusal: unreadable}
	case bytes.HasPrefix(data, []byte("SQLite format 3\x00")):
		return contents{refusal: database}
	case bytes.IndexByte(data, 0) >= 0 || !utf8.Valid(data):
		return contents{refusal: binary}
	}
	// The whole is inspected, since a secret may span passages.
	report := inspect.Value(string(data))
	if report.Injected {
		return contents{refusal: injection}
	}
	found := contents{size: seen.Size()}
	masked, _ := report.Masked.(string)
	for _, piece := range split(masked) {
		found.passages = append(found.passages, newPassage(path, piece))
	}
	return found
}

// split cuts a text into passages that join up to it again.
func split(s string) (pieces []string) {
	for len(s) > 2*passageBytes {
		end := 2 * passageBytes
		for !utf8.RuneStart(s[end]) {
			end--
		}
		for _, gap := range []string{"\n\n", "\n", " "} {
			if at := strings.Index(s[passageBytes:end], gap); at >= 0 {
				end = passageBytes + at + len(gap)
				break
			}
		}
		pieces, s = append(pieces, s[:end]), s[end:]
	}
	return append(pieces, s)
}
