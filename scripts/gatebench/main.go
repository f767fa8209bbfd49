// Command gatebench measures /api/gate/authorize beside an OPA server that decides
// the same 50 rules, over loopback, and checks that every decision was stored.
package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"text/tabwriter"
	"time"

	"sahayak/internal/auth"
	"sahayak/internal/policy"
	"sahayak/internal/tool"
	"sahayak/scripts/internal/load"
	"sahayak/scripts/internal/product"
)

var (
	connections = flag.Int("connections", 64, "open connections")
	duration    = flag.Duration("duration", 2*time.Second, "length of each round")
	rounds      = flag.Int("rounds", 3, "rounds of each workload; the median counts")
	opaProgram  = flag.String("opa", cmp.Or(os.Getenv("SAHAYAK_TEST_OPA"), "opa"), "the OPA `program`")
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	if err := benchmark(); err != nil {
		log.Fatal(err)
	}
}

func benchmark() (err error) {
	definition, rego := rules()
	opa, err := launchOPA(rego)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, opa.Stop()) }()
	sahayak, err := product.Start()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, sahayak.Close()) }()
	body, err := json.Marshal(definition)
	if err != nil {
		return err
	}
	if err := sahayak.Call(http.MethodPut, "/api/policy", "application/json", bytes.NewReader(body), nil); err != nil {
		return err
	}

	sent := 0
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "calls\tSahayak/s\tOPA/s\tratio\tSahayak CPU each\tOPA CPU each")
	for _, toolName := range []string{tool.OrderLookup, tool.IssueRefund} {
		ourStep, theirStep, err := steps(calls(toolName))
		if err != nil {
			return err
		}
		// The two take turns, so that a busy moment does not fall on one alone.
		ours, theirs := side{server: sahayak.Process, step: ourStep}, side{server: opa, step: theirStep}
		for range *rounds {
			if err := errors.Join(ours.round(), theirs.round()); err != nil {
				return err
			}
		}
		sent += ours.requests
		our, their := load.Middle(ours.results).PerSecond, load.Middle(theirs.results).PerSecond
		fmt.Fprintf(table, "%s\t%.0f\t%.0f\t%.2f\t%v\t%v\n", toolName, our, their, our/their, ours.cpuEach(), theirs.cpuEach())
	}
	return errors.Join(table.Flush(), checkStored(sahayak, sent))
}

// side is one server under one workload.
type side struct {
	server *product.Process
	step   load.Step

	results  []load.Result
	requests int
	cpu      time.Duration
}

func (s *side) round() error {
	before, beforeErr := s.server.CPUTime()
	result, err := load.Run(s.server.Address, *connections, *duration, s.step)
	after, afterErr := s.server.CPUTime()
	s.results, s.requests, s.cpu = append(s.results, result), s.requests+result.Requests, s.cpu+after-before
	return errors.Join(beforeErr, err, afterErr)
}

func (s *side) cpuEach() time.Duration {
	return (s.cpu / time.Duration(s.requests)).Round(time.Microsecond)
}

// steps also check each verdict, so that both servers are seen to decide alike.
func steps(calls []policy.Input) (ours, theirs load.Step, err error) {
	var toSahayak, toOPA [][]byte
	for _, call := range calls {
		call.Principal = auth.Principal{ID: "admin_key", Scopes: []auth.Scope{auth.Admin}}
		our, ourErr := json.Marshal(map[string]any{"agentId": "demo", "tool": call.Tool, "arguments": call.Arguments})
		their, theirErr := call.ForOPA()
		if err := errors.Join(ourErr, theirErr); err != nil {
			return nil, nil, err
		}
		toSahayak = append(toSahayak, load.Post("/api/gate/authorize", our, product.Authorization))
		toOPA = append(toOPA, load.Post("/v1/data/bench/decision", their))
	}
	step := func(requests [][]byte, allowed string) load.Step {
		return func(c *load.Conn, n int) error {
			n %= len(requests)
			reply, err := c.Send(requests[n])
			if err == nil && bytes.Contains(reply, []byte(allowed)) == isBlocked(n) {
				err = fmt.Errorf("call %d got the wrong verdict: %s", n, reply)
			}
			return err
		}
	}
	return step(toSahayak, `"outcome":"allow"`), step(toOPA, `"allow":true`), nil
}

// launchOPA turns OPA's request log off, and it keeps no decision log.
func launchOPA(rego string) (*product.Process, error) {
	dir, err := os.MkdirTemp("", "sahayak-opa")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "bench.rego")
	address, err := product.FreeAddress()
	if err := errors.Join(err, os.WriteFile(file, []byte(rego), 0o600)); err != nil {
		return nil, err
	}
	return product.Launch(exec.Command(*opaProgram, "run", "--server", "--addr", address, "--skip-version-check", "--log-level", "error", file), address)
}

func checkStored(sahayak *product.Sahayak, sent int) error {
	if err := sahayak.Restart(); err != nil {
		return err
	}
	stored, callsErr := sahayak.Count("calls")
	signed, receiptsErr := sahayak.Count("receipts")
	fmt.Printf("\ndecisions stored: %d of %d, with %d receipts\n", stored, sent, signed)
	if stored != sent {
		return errors.Join(errors.New("decisions were lost"), callsErr, receiptsErr)
	}
	return receiptsErr
}
