// Package product builds Sahayak and runs it, and its peers, as separate
// processes for the benchmarks.
package product

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

const startTimeout = time.Minute

// Process is a server that a benchmark has started.
type Process struct {
	Address string
	// StartTime is how long it took to answer its first request.
	StartTime time.Duration
	cmd       *exec.Cmd
}

// FreeAddress returns a loopback address that nothing listens on.
func FreeAddress() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// Launch starts cmd and waits until it answers HTTP at the address, with any status.
func Launch(cmd *exec.Cmd, address string) (*Process, error) {
	if cmd.Stderr == nil {
		cmd.Stderr = os.Stderr
	}
	started := time.Now()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	p := &Process{Address: address, cmd: cmd}
	for time.Since(started) < startTimeout {
		if response, err := client.Get("http://" + address + "/healthz"); err == nil {
			p.StartTime = time.Since(started)
			return p, response.Body.Close()
		}
		time.Sleep(5 * time.Millisecond)
	}
	return nil, errors.Join(fmt.Errorf("%s did not start", cmd.Path), p.Stop())
}

// Stop sends SIGTERM and waits for the process to end.
func (p *Process) Stop() error {
	if p.cmd.ProcessState != nil {
		return nil
	}
	if err := p.cmd.Process.Signal(syscall.SIGTERM); err != nil {
		return err
	}
	if err := p.cmd.Wait(); p.cmd.ProcessState.Exited() {
		return err
	}
	return nil
}

// Kill ends the process as kill -9 does, and waits until it has gone.
func (p *Process) Kill() error {
	if p.cmd.ProcessState != nil {
		return nil
	}
	err := p.cmd.Process.Kill()
	_ = p.cmd.Wait() // it reports the signal
	return err
}

// ID returns the process id.
func (p *Process) ID() int { return p.cmd.Process.Pid }

// PeakMemory returns the most resident memory that the process has had, in MB.
// It needs Linux.
func (p *Process) PeakMemory() (megabytes float64, err error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	if err != nil {
		return 0, err
	}
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kilobytes float64
	_, err = fmt.Sscan(peak, &kilobytes)
	return kilobytes * 1024 / 1e6, err
}
