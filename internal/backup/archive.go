package backup

import (
	"archive/tar"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"
)

// A backup is a .tar.gz of these files, in this order. The key may be left out.
const (
	manifestName = "sahayak-backup.json"
	keyName      = "master.key"
	databaseName = "sahayak.db"
)

const (
	format = 1
	// maxSmallFile bounds the manifest and the key, which are read into memory.
	maxSmallFile = 64 << 10
)

var errForeign = errors.New("it is not a backup made by sahayak backup")

// Manifest describes a backup.
type Manifest struct {
	Format int `json:"format"`
	// Version is that of the program that took the backup.
	Version string    `json:"version"`
	TakenAt time.Time `json:"takenAt"`
}

// label is all of a backup but its database.
type label struct {
	Manifest
	key string
}

func pack(w io.Writer, l label, database io.Reader, size int64) error {
	manifest, err := json.Marshal(l.Manifest)
	if err != nil {
		return err
	}
	compressed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // fails only for an unknown level
	archive := tar.NewWriter(compressed)
	for _, file := range []struct {
		name    string
		size    int64
		content io.Reader
	}{
		{manifestName, int64(len(manifest)), bytes.NewReader(manifest)},
		{keyName, int64(len(l.key)), bytes.NewReader([]byte(l.key))},
		{databaseName, size, database},
	} {
		if file.size == 0 {
			continue
		}
		if err := archive.WriteHeader(&tar.Header{Name: file.name, Size: file.size, Mode: 0o600, ModTime: l.TakenAt}); err != nil {
			return err
		}
		if _, err := io.Copy(archive, file.content); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressed.Close())
}

// unpack reads a backup to its end, where its checksum is. What it has written to
// database is good only if it succeeds.
func unpack(r io.Reader, database io.Writer) (label, error) {
	l, err := readArchive(r, database)
	_, corrupt := errors.AsType[flate.CorruptInputError](err)
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		err = errors.New("it is cut short: the end of the file is missing")
	case corrupt, errors.Is(err, gzip.ErrChecksum), errors.Is(err, gzip.ErrHeader), errors.Is(err, tar.ErrHeader):
		err = fmt.Errorf("it is damaged (%w)", err)
	}
	return l, err
}

func readArchive(r io.Reader, database io.Writer) (l label, err error) {
	plain, err := gzip.NewReader(r)
	if errors.Is(err, gzip.ErrHeader) {
		return l, errForeign
	} else if err != nil {
		return l, err
	}
	archive := tar.NewReader(plain)
	header, err := archive.Next()
	if errors.Is(err, tar.ErrHeader) || err == nil && header.Name != manifestName {
		return l, errForeign
	} else if err != nil {
		return l, err
	}
	manifest, err := io.ReadAll(io.LimitReader(archive, maxSmallFile))
	switch {
	case err != nil:
		return l, err
	case json.Unmarshal(manifest, &l.Manifest) != nil:
		return l, errForeign
	case l.Format != format:
		return l, fmt.Errorf("it has format %d, and this version of Sahayak reads %d: restore it with %.40q", l.Format, format, l.Version)
	}

	if header, err = archive.Next(); err == nil && header.Name == keyName {
		var key []byte
		if key, err = io.ReadAll(io.LimitReader(archive, maxSmallFile)); err == nil {
			l.key = string(key)
			header, err = archive.Next()
		}
	}
	if err != nil {
		return l, err
	}
	if header.Name != databaseName {
		return l, errForeign
	}
	if _, err = io.Copy(database, archive); err == nil {
		_, err = io.Copy(io.Discard, plain)
	}
	return l, err
}
