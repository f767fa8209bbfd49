// Package pgtest gives tests and fault runs a PostgreSQL: a throw-away cluster on
// loopback, made from the installed programs.
package pgtest

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
)

// ErrNotInstalled means that PostgreSQL's server programs were not found.
var ErrNotInstalled = errors.New("PostgreSQL is not installed (apt-get install postgresql)")

// Cluster is a PostgreSQL server of this process's own. It is stopped and
// deleted by Close, or else when the process ends, however it ends.
type Cluster struct {
	// URL names its database "postgres", which needs no password.
	URL string

	programs, dir, options string
	// owner is nil unless this process is root, which PostgreSQL refuses to be.
	owner   *syscall.Credential
	janitor *exec.Cmd
	leash   io.Closer
}

// NewCluster makes and starts a cluster, with settings such as "fsync=off".
func NewCluster(settings ...string) (_ *Cluster, err error) {
	c := &Cluster{}
	if c.programs, err = findPrograms(); err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	defer listener.Close()
	port := listener.Addr().(*net.TCPAddr).Port
	c.URL = fmt.Sprintf("postgres://sahayak@127.0.0.1:%d/postgres?sslmode=disable", port)
	c.options = fmt.Sprintf("-h 127.0.0.1 -p %d -k ''", port)
	for _, setting := range settings {
		c.options += " -c " + setting
	}
	if c.dir, err = os.MkdirTemp("", "sahayak-postgres"); err != nil {
		return nil, err
	}
	if err := errors.Join(c.handOver(), c.startJanitor()); err != nil {
		return nil, errors.Join(err, os.RemoveAll(c.dir))
	}
	err = c.run("initdb", "--username=sahayak", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
	if err = errors.Join(err, listener.Close()); err == nil {
		err = c.Start()
	}
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

// Start starts a stopped cluster at the same URL, and waits until it answers.
func (c *Cluster) Start() error {
	log := filepath.Join(c.dir, "log")
	if err := c.run("pg_ctl", "start", "--wait", "--log", log, "--options", c.options); err != nil {
		content, _ := os.ReadFile(log)
		return fmt.Errorf("%w\n%s", err, content)
	}
	return nil
}

// Stop ends every session and shuts down in good order.
func (c *Cluster) Stop() error { return c.run("pg_ctl", "stop", "--wait", "--mode=fast") }

// Crash stops without a checkpoint, so that the next Start has to recover.
func (c *Cluster) Crash() error { return c.run("pg_ctl", "stop", "--wait", "--mode=immediate") }

// Close stops the cluster and deletes it.
func (c *Cluster) Close() error { return errors.Join(c.leash.Close(), c.janitor.Wait()) }

func findPrograms() (string, error) {
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(found) > 0 {
		return filepath.Dir(found[len(found)-1]), nil
	}
	if found, err := exec.LookPath("initdb"); err == nil {
		return filepath.Dir(found), nil
	}
	return "", ErrNotInstalled
}

func (c *Cluster) handOver() error {
	if os.Geteuid() != 0 {
		return nil
	}
	nobody, err := user.Lookup("nobody")
	if err != nil {
		return err
	}
	uid, uidErr := strconv.Atoi(nobody.Uid)
	gid, gidErr := strconv.Atoi(nobody.Gid)
	c.owner = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	return errors.Join(uidErr, gidErr, os.Chown(c.dir, uid, gid))
}

// startJanitor starts a shell that cleans up once its input is closed.
func (c *Cluster) startJanitor() (err error) {
	c.janitor = c.command("/bin/sh", "-c", `read line; "$0" stop --wait --mode=immediate; rm -rf "$1"`, filepath.Join(c.programs, "pg_ctl"), c.dir)
	if c.leash, err = c.janitor.StdinPipe(); err != nil {
		return err
	}
	return c.janitor.Start()
}

func (c *Cluster) run(program string, args ...string) error {
	if output, err := c.command(filepath.Join(c.programs, program), args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w: %s", program, err, output)
	}
	return nil
}

func (c *Cluster) command(path string, args ...string) *exec.Cmd {
	cmd := exec.Command(path, args...)
	cmd.Dir, cmd.Env = c.dir, append(os.Environ(), "PGDATA="+filepath.Join(c.dir, "data"))
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: c.owner, Setsid: true}
	return cmd
}
