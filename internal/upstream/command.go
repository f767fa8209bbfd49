package upstream

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
)

// inherited is all of the server's environment that a command is given.
var inherited = []string{"PATH", "HOME", "USER", "LANG", "TZ", "TMPDIR"}

// command is an upstream that speaks on its standard input and output.
type command struct {
	Command    string
	Args       []string
	Env        map[string]string
	AgentID    string
	Unprefixed bool
}

// readCommands reads a file in the shape that MCP clients use.
func readCommands(path string) ([]*server, error) {
	if path == "" {
		return nil, nil
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var file struct{ MCPServers map[string]command }
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&file); err != nil {
		return nil, err
	}
	var servers []*server
	for name, c := range file.MCPServers {
		u := Upstream{Name: name, AgentID: c.AgentID, Unprefixed: c.Unprefixed}
		if err := u.validateName(); err != nil {
			return nil, fmt.Errorf("%q: %w", name, err)
		}
		if c.Command == "" || c.AgentID == "" {
			return nil, fmt.Errorf("%q needs a command and an agentId", name)
		}
		servers = append(servers, &server{Upstream: u, command: &c})
	}
	return servers, nil
}

func (c *command) process() *exec.Cmd {
	cmd := exec.Command(c.Command, c.Args...)
	cmd.Env = []string{} // nil would mean everything
	for _, name := range inherited {
		if value, set := os.LookupEnv(name); set {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	for name, value := range c.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return cmd
}
