package product

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
)

// Binary is the path of a built sahayak.
type Binary string

// Build compiles the product into dir. The working directory must be inside the module.
func Build(dir string) (Binary, error) {
	path := filepath.Join(dir, "sahayak")
	if output, err := exec.Command("go", "build", "-o", path, "sahayak/cmd/sahayak").CombinedOutput(); err != nil {
		return "", fmt.Errorf("build: %w\n%s", err, output)
	}
	return Binary(path), nil
}

// Serve starts a server on a free port, with default settings plus the given variables.
func (b Binary) Serve(dataDir string, log io.Writer, env ...string) (*Process, error) {
	address, err := FreeAddress()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(string(b), "serve", "--data", dataDir, "--listen", address)
	cmd.Env, cmd.Stderr = append(append(os.Environ(), "SAHAYAK_ADMIN_KEY="+AdminKey), env...), log
	return Launch(cmd, address)
}
