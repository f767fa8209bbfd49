package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
)

// home is this folder, from the root of the repository.
const home = "scripts/proxybench"

// isolate fetches and builds the peers, which needs the network, and then runs
// the command again without one.
func isolate() error {
	if _, err := os.Stat(home); err != nil {
		return errors.New("run this from the root of the repository")
	}
	built, err := os.MkdirTemp("", "proxybench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(built)
	self, err := os.Executable()
	if err != nil {
		return err
	}
	inNamespace := []string{"unshare", "--map-root-user", "--net", "sh", "-c", `ip link set lo up && exec "$@"`, "sh"}
	for _, step := range [][]string{
		{"npm", "ci", "--prefix", home + "/portkey", "--ignore-scripts", "--no-audit", "--no-fund", "--silent"},
		{"go", "build", "-C", home + "/bifrost", "-o", filepath.Join(built, "bifrost")},
		{"go", "list", "-deps", "-f", "", "sahayak/cmd/sahayak"}, // downloads what building it needs
		append(append(inNamespace, self, "-isolated-with", built), os.Args[1:]...),
	} {
		cmd := exec.Command(step[0], step[1:]...)
		if cmd.Stderr = os.Stderr; step[0] == "unshare" {
			cmd.Stdout = os.Stdout
		}
		if err := cmd.Run(); err != nil {
			return fmt.Errorf("%s: %w", step[0], err)
		}
	}
	return nil
}

func requireOnlyLoopback() error {
	interfaces, err := net.Interfaces()
	for _, i := range interfaces {
		if i.Flags&net.FlagUp != 0 && i.Flags&net.FlagLoopback == 0 {
			return fmt.Errorf("the interface %s is up, and Portkey would listen on it", i.Name)
		}
	}
	return err
}
