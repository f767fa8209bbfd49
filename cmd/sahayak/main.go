// Command sahayak is a self-hosted support-chat service.
package main

import (
	"os"

	"sahayak/internal/cli"
)

func main() { os.Exit(cli.Main()) }
