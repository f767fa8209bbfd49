package cli

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
)

const (
	defaultURL  = "http://127.0.0.1:8080"
	keyVariable = "SAHAYAK_KEY"
	// fromVariable annotates a flag whose value came from its variable.
	fromVariable = "fromVariable"
)

// forServer gives a command, and those below it, the flags that connect reads.
func forServer(cmd *cobra.Command) *cobra.Command {
	flags := cmd.PersistentFlags()
	flags.String("url", "", "`URL` of the server (default "+defaultURL+")")
	flags.String("key-file", "", "`file` that holds the API key, in place of "+keyVariable)
	flags.String("profile", "", "`name` of a saved URL and key")
	completeFlag(cmd, "profile", profileNames)
	return cmd
}

// withClient makes a command's RunE of a function that needs the server. The
// command, or one above it, has been through forServer:
//
//	forServer(&cobra.Command{Use: "status", RunE: withClient(status)})
func withClient(do func(cmd *cobra.Command, args []string, c *client.Client) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		c, err := connect(cmd)
		if err != nil {
			return err
		}
		defer c.Close()
		return do(cmd, args, c)
	}
}

// connect returns a client for the server that the flags, the variables or the
// profile name. It makes no call.
func connect(cmd *cobra.Command) (*client.Client, error) {
	target, err := findServer(cmd)
	if err != nil {
		return nil, misuse(err)
	}
	c, err := client.New(cmp.Or(target.URL, defaultURL), target.Key)
	return c, misuse(err)
}

// findServer takes the URL and the key each from a flag, or else a variable, or else
// the profile. It returns the zero profile if nothing names a server or a key.
func findServer(cmd *cobra.Command) (target profile, err error) {
	// A profile that is typed is a flag, and so comes before the variables.
	setting := func(name string) string {
		if typed(cmd, "profile") && !typed(cmd, name) {
			return ""
		}
		return flagText(cmd, name)
	}
	target.URL = setting("url")
	if file := setting("key-file"); file != "" {
		key, err := os.ReadFile(file)
		if err != nil {
			return target, fmt.Errorf("--key-file: %w", err)
		}
		target.Key = strings.TrimSpace(string(key))
	} else if !typed(cmd, "profile") {
		target.Key = strings.TrimSpace(os.Getenv(keyVariable))
	}
	if target.URL != "" && target.Key != "" {
		return target, nil
	}
	saved, err := chosenProfile(flagText(cmd, "profile"))
	// A saved key goes to its own server only.
	if target.URL == "" || strings.TrimRight(target.URL, "/") == saved.URL {
		target = profile{URL: saved.URL, Key: cmp.Or(target.Key, saved.Key)}
	}
	return target, err
}

// typed reports whether a flag is on the command line itself.
func typed(cmd *cobra.Command, name string) bool {
	flag := cmd.Flag(name)
	return flag != nil && flag.Changed && flag.Annotations[fromVariable] == nil
}

// flagText returns a flag's value, or "" if the command has no such flag.
func flagText(cmd *cobra.Command, name string) string {
	if flag := cmd.Flag(name); flag != nil {
		return flag.Value.String()
	}
	return ""
}
