package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
)

const diskMegabytes = 256

// fullDisk fills a small file system in memory. Without the right to mount one,
// it forbids the server to write to any file.
func fullDisk(ctx context.Context, l *lab, r *report) error {
	if err := os.Mkdir(l.dir, 0o700); err != nil {
		return err
	}
	if command("mount", "-t", "tmpfs", "-o", fmt.Sprintf("size=%dm,mode=700", diskMegabytes), "sahayak-faults", l.dir) != nil {
		limit := func(bytes string) func() error {
			return func() error { return command("prlimit", "--pid", strconv.Itoa(l.first().ID()), "--fsize="+bytes+":") }
		}
		return outage(ctx, l, r, "a file size limit", limit("0"), limit("unlimited"))
	}
	l.onClose(func() error { return command("umount", l.dir) })
	ballast := filepath.Join(l.dir, "ballast")
	return outage(ctx, l, r, "a full tmpfs", func() error { return fill(ballast) }, func() error { return os.Remove(ballast) })
}

// fill writes to a file until there is no room, and never more than the small disk holds.
func fill(path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	megabyte := make([]byte, 1<<20)
	for range diskMegabytes {
		if _, err := file.Write(megabyte); errors.Is(err, syscall.ENOSPC) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return errors.New("the disk did not fill")
}

func command(name string, args ...string) error {
	if output, err := exec.Command(name, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w: %s", name, err, output)
	}
	return nil
}
