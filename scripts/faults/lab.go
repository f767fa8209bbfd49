package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"sahayak/scripts/internal/product"
)

// lab is one installation, and the stand-in for all that it calls.
type lab struct {
	binary  product.Binary
	dir     string
	env     []string
	servers []server
	// postgres is nil on SQLite.
	postgres *database
	standIn  *standIn
	// approver is a key that may approve what the admin's chats ask for.
	approver string
	cleanups []func() error
}

// server is whichever process holds one place in the lab.
type server struct {
	atomic.Pointer[product.Process]
}

// The workshop agent takes two requests, each of which asks for a job number.
// A fault becomes a ticket, and a visit is booked with the stand-in once approved.
const (
	workshop    = "workshop"
	reportFault = "report a fault in my machine"
	bookVisit   = "book a technician visit"
	askForJob   = `"inputs": [{"name": "job", "kind": "pattern", "pattern": "JOB-[a-z]+", "prompt": {"english": "Which job?"}}]`
)

// start starts the servers, and gives them the workshop agent.
func (l *lab) start(ctx context.Context) error {
	l.standIn = newStandIn()
	l.onClose(l.standIn.close)
	l.env = append(l.env, "SAHAYAK_ALLOW_HOSTS="+l.standIn.Listener.Addr().String())
	for i := range l.servers {
		if err := l.launch(i); err != nil {
			return err
		}
		l.onClose(func() error { return l.servers[i].Load().Kill() })
	}
	var key struct{ Key string }
	err := l.sendInOrder(ctx,
		request{pattern: "POST /api/agents", body: `{"id": "workshop", "name": "Workshop", "template": "blank"}`},
		l.newTool("book", "/book", `"category": "external_side_effect"`),
		newIntent("visit", "book", bookVisit, askForJob),
		newIntent("fault", "create_ticket", reportFault, askForJob),
	)
	if err == nil {
		err = l.send(ctx, request{pattern: "POST /api/keys", body: `{"name": "approver", "scopes": ["approve"], "ratePerMinute": 1000000}`}, &key)
	}
	l.approver = key.Key
	return err
}

func (l *lab) newTool(name, path, fields string) request {
	return request{pattern: "POST /api/tools?agentId=" + workshop, body: fmt.Sprintf(
		`{"name": %q, "parameters": {"type": "object"}, "request": {"method": "POST", "url": %q}, %s}`, name, l.standIn.URL+path, fields)}
}

func newIntent(name, tool, example, fields string) request {
	return request{pattern: "POST /api/intents?agentId=" + workshop, body: fmt.Sprintf(
		`{"name": %q, "action": "tool_call", "tool": %q, "examples": [%q, "please %[3]s", "%[3]s now"], %s}`, name, tool, example, fields)}
}

// sendInOrder makes requests that build on each other. With several servers it
// gives an edit the second that it may take to reach the others.
func (l *lab) sendInOrder(ctx context.Context, requests ...request) error {
	for _, r := range requests {
		if err := l.send(ctx, r, nil); err != nil {
			return err
		}
		if len(l.servers) > 1 {
			if err := pause(ctx, time.Second); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *lab) launch(i int) error {
	// Not a file: a limit on the size of files would hold for the log too.
	var log io.Writer = struct{ io.Writer }{os.Stderr}
	if !*verbose {
		log = io.Discard
	}
	process, err := l.binary.Serve(l.dir, log, l.env...)
	if err == nil {
		l.servers[i].Store(process)
	}
	return err
}

// first is the server of a scenario that has only one.
func (l *lab) first() *product.Process { return l.servers[0].Load() }

// anyAddress is a load balancer without sticky sessions.
func (l *lab) anyAddress() string { return l.servers[rand.N(len(l.servers))].Load().Address }

func (l *lab) onClose(cleanup func() error) { l.cleanups = append(l.cleanups, cleanup) }

func (l *lab) close() (err error) {
	for _, cleanup := range slices.Backward(l.cleanups) {
		err = errors.Join(err, cleanup())
	}
	return errors.Join(err, os.RemoveAll(l.dir))
}
