// Command mcpbench measures the latency that the MCP gateway adds to a tool call,
// beside mcp-proxy. Both stand in front of the same stdio server, on loopback.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"sahayak/scripts/internal/product"
)

var (
	duration = flag.Duration("duration", time.Second, "length of each round")
	rounds   = flag.Int("rounds", 7, "rounds of each path, after one to warm up; the median counts")
	peer     = flag.String("mcp-proxy", "internal/mcp/testdata/programs/node_modules/.bin/mcp-proxy", "the mcp-proxy `program`")
)

const ruleCount = 20

func main() {
	flag.Parse()
	log.SetFlags(0)
	if err := benchmark(); err != nil {
		log.Fatal(err)
	}
}

func benchmark() (err error) {
	dir, err := os.MkdirTemp("", "sahayak-mcpbench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	server := filepath.Join(dir, "everything-server")
	if output, err := exec.Command("go", "build", "-o", server, "github.com/modelcontextprotocol/go-sdk/conformance/everything-server").CombinedOutput(); err != nil {
		return fmt.Errorf("build: %w\n%s", err, output)
	}
	sahayak, err := startSahayak(dir, server)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, sahayak.Close()) }()
	proxy, err := startPeer(server)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, proxy.Stop()) }()
	direct, stop, err := overStdio(server)
	if err != nil {
		return err
	}
	defer stop()

	theirs, theirErr := inSession("mcp-proxy, 2025-11-25", proxy.Address)
	ours, ourErr := inSession("Sahayak, 2025-11-25", sahayak.Address)
	if err := errors.Join(theirErr, ourErr); err != nil {
		return err
	}
	stateless := withoutSession("Sahayak, 2026-07-28", sahayak.Address)
	if err := errors.Join(compare(direct, theirs, ours, stateless), sahayak.Restart()); err != nil {
		return err
	}
	stored, err := sahayak.Count("calls")
	fmt.Printf("\ncalls stored: %d of %d\n", stored, ours.calls+stateless.calls)
	if stored != ours.calls+stateless.calls {
		return errors.Join(errors.New("calls were lost"), err)
	}
	return err
}

// compare lets the paths take turns, so that a busy moment does not fall on one
// alone. The first path is the direct one, and the second the peer.
func compare(paths ...*path) error {
	medians := make([][]time.Duration, len(paths))
	for round := range *rounds + 1 {
		for i, p := range paths {
			result, err := p.measure()
			if err != nil {
				return fmt.Errorf("%s: %w", p.name, err)
			}
			if p.calls += result.Requests; round > 0 {
				medians[i] = append(medians[i], result.Median)
			}
		}
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "path\tmedian\tadded\tshare of mcp-proxy's")
	direct, theirs := median(medians[0]), median(medians[1])
	for i, p := range paths {
		took := median(medians[i])
		fmt.Fprintf(table, "%s\t%v\t%v\t%.2f\n", p.name, took.Round(time.Microsecond), (took - direct).Round(time.Microsecond), float64(took-direct)/float64(theirs-direct))
	}
	return table.Flush()
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

// startSahayak sets a policy whose every rule is evaluated on each call.
func startSahayak(dir, server string) (*product.Sahayak, error) {
	file := filepath.Join(dir, "commands.json")
	if err := os.WriteFile(file, fmt.Appendf(nil, `{"mcpServers":{"all":{"command":%q,"agentId":"demo","unprefixed":true}}}`, server), 0o600); err != nil {
		return nil, err
	}
	sahayak, err := product.Start("SAHAYAK_MCP_COMMANDS=" + file)
	if err != nil {
		return nil, err
	}
	rules := make([]string, ruleCount)
	for i := range rules {
		rules[i] = fmt.Sprintf(`{"name":"rule %d","when":"door == 'mcp' && purpose == 'purpose %[1]d'","verdict":"block"}`, i)
	}
	send := func(method, path, body string) error {
		return sahayak.Call(method, path, "application/json", strings.NewReader(body), nil)
	}
	if err := errors.Join(
		send(http.MethodPost, "/api/upstreams/all/tools", `{"tools":[{"tool":"`+toolName+`","category":"read_only"}]}`),
		send(http.MethodPut, "/api/policy", `{"rules":[`+strings.Join(rules, ",")+`]}`),
	); err != nil {
		return nil, errors.Join(err, sahayak.Close())
	}
	return sahayak, nil
}

func startPeer(server string) (*product.Process, error) {
	address, err := product.FreeAddress()
	if err != nil {
		return nil, err
	}
	host, port, _ := net.SplitHostPort(address)
	return product.Launch(exec.Command(*peer, "--host", host, "--port", port, "--server", "stream", "--", server), address)
}
