package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
)

// standardStream stands for standard input or output in place of a file's name.
const standardStream = "-"

func isStandard(name string) bool { return name == "" || name == standardStream }

// open opens a file or standard input. The size is 0 if it is not known.
func open(cmd *cobra.Command, name string) (file io.ReadCloser, size int64, err error) {
	if name == standardStream {
		return input(cmd), 0, nil
	}
	info, err := os.Stat(name)
	if err == nil && info.IsDir() {
		err = errors.New("is a folder")
	}
	if err == nil {
		file, err = os.Open(name)
	}
	if err != nil {
		return nil, 0, misuse(fmt.Errorf("%s: %w", name, cmp.Or(errors.Unwrap(err), err)))
	}
	return file, info.Size(), nil
}

// readFile reads one byte past a limit at most, for a parser to refuse.
func readFile(cmd *cobra.Command, name string, limit int64) ([]byte, error) {
	file, _, err := open(cmd, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit+1))
}

// inFile adds a file's name to an error about its content.
func inFile(name string, err error) error {
	refusal, refused := errors.AsType[*client.Error](err)
	if exitCode(err) != exitMisuse || refused && refusal.Field == "agentId" {
		return err
	}
	if name == standardStream {
		name = "standard input"
	}
	return fmt.Errorf("%s: %w", name, err)
}

// replaceFile gives a file all that write writes, or leaves it as it was. A file
// that exists keeps its mode.
func replaceFile(path string, mode fs.FileMode, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file", path)
	} else if err == nil {
		mode = info.Mode().Perm()
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+"-*")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(draft.Name())
	if err := cmp.Or(write(draft), draft.Chmod(mode), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
