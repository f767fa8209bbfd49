package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"time"

	"sahayak/scripts/internal/load"
	"sahayak/scripts/internal/product"
)

const (
	toolName    = "test_simple_text"
	initialize  = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}}`
	initialized = `{"jsonrpc":"2.0","method":"notifications/initialized"}`
	accept      = "application/json, text/event-stream"
)

// path is one way to reach the tool, used by one caller at a time.
type path struct {
	name    string
	measure func() (load.Result, error)
	calls   int
}

func call(id int, meta string) []byte {
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{%s"name":%q,"arguments":{}}}`, id, meta, toolName)
}

func checkAnswer(reply []byte, err error) error {
	if err == nil && !bytes.Contains(reply, []byte("simple text response")) {
		return fmt.Errorf("the tool did not answer: %.300s", reply)
	}
	return err
}

func overStdio(server string) (_ *path, stop func(), err error) {
	cmd := exec.Command(server)
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return nil, nil, err
	}
	stop = func() { _, _ = in.Close(), cmd.Wait() }
	replies := bufio.NewReader(out)
	exchange := func(request []byte) ([]byte, error) {
		if _, err := in.Write(append(request, '\n')); err != nil {
			return nil, err
		}
		return replies.ReadSlice('\n')
	}
	_, err = exchange([]byte(initialize))
	_, _ = fmt.Fprintln(in, initialized) // the first call notices a failure
	id := 0
	return &path{name: "direct, over stdio", measure: func() (load.Result, error) {
		var times []time.Duration
		for until := time.Now().Add(*duration); time.Now().Before(until); {
			id++
			started := time.Now()
			if err := checkAnswer(exchange(call(id, ""))); err != nil {
				return load.Result{}, err
			}
			times = append(times, time.Since(started))
		}
		return load.Result{Requests: len(times), Median: median(times)}, nil
	}}, stop, err
}

func overHTTP(name, address, meta string, headers ...string) *path {
	id := 0
	headers = append(headers, "Accept: "+accept, product.Authorization)
	return &path{name: name, measure: func() (load.Result, error) {
		return load.Run(address, 1, *duration, func(c *load.Conn, _ int) error {
			id++
			return checkAnswer(c.Send(load.Post("/mcp", call(id, meta), headers...)))
		})
	}}
}

func inSession(name, address string) (*path, error) {
	header := http.Header{"Content-Type": {"application/json"}, "Accept": {accept}, "Authorization": {"Bearer " + product.AdminKey}}
	for _, message := range []string{initialize, initialized} {
		request, err := http.NewRequest(http.MethodPost, "http://"+address+"/mcp", strings.NewReader(message))
		if err != nil {
			return nil, err
		}
		request.Header = header.Clone()
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return nil, err
		}
		_, _ = io.Copy(io.Discard, response.Body) // the first call notices a failure
		response.Body.Close()
		if message == initialize {
			header.Set("Mcp-Session-Id", response.Header.Get("Mcp-Session-Id"))
		}
	}
	return overHTTP(name, address, "", "Mcp-Protocol-Version: 2025-11-25", "Mcp-Session-Id: "+header.Get("Mcp-Session-Id")), nil
}

func withoutSession(name, address string) *path {
	const meta = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}},`
	return overHTTP(name, address, meta, "Mcp-Protocol-Version: 2026-07-28", "Mcp-Method: tools/call", "Mcp-Name: "+toolName)
}
