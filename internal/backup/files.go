package backup

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// scratchIn makes a folder that only its owner can enter, and from which a file
// reaches dir by a rename.
func scratchIn(dir string) (string, error) {
	scratch, err := os.MkdirTemp(dir, ".sahayak-unfinished-")
	if err != nil {
		return "", fmt.Errorf("cannot write in %s: %w", dir, errors.Unwrap(err))
	}
	return scratch, nil
}

// create writes a new file for its owner alone, through to the disk.
func create(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(file, 1<<20)
	return cmp.Or(write(buffered), buffered.Flush(), file.Sync(), file.Close())
}

// read hands over a file whose reads fail once ctx has ended.
func read(ctx context.Context, path string, use func(*os.File) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	defer context.AfterFunc(ctx, func() { file.Close() })()
	err = use(file)
	return cmp.Or(ctx.Err(), err)
}

// publish gives a finished file its name, in a way that outlasts a power cut.
func publish(finished, path string) error {
	if err := os.Rename(finished, path); err != nil {
		return err
	}
	dir, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

func packFile(ctx context.Context, path string, l label, databasePath string) error {
	return read(ctx, databasePath, func(database *os.File) error {
		info, err := database.Stat()
		if err != nil {
			return err
		}
		return create(path, func(w io.Writer) error { return pack(w, l, database, info.Size()) })
	})
}

func unpackFile(ctx context.Context, path string, database io.Writer) (l label, err error) {
	err = read(ctx, path, func(file *os.File) error {
		if l, err = unpack(file, database); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		return nil
	})
	return l, err
}
