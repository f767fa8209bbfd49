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

	"sahayak/internal/store/pgtest"
	"sahayak/scripts/internal/product"
)

// lab is one installation, and the stand-in for all that it calls.
type lab struct {
	binary  product.Binary
	dir     string
	env     []string
	servers []*server
	// postgres is nil on SQLite.
	postgres *pgtest.Cluster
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

// start starts a server with the workshop agent, and on PostgreSQL a second one.
func (l *lab) start(ctx context.Context) error {
	l.standIn = newStandIn()
	l.onClose(l.standIn.close)
	l.env = append(l.env, "SAHAYAK_ALLOW_HOSTS="+l.standIn.Listener.Addr().String())
	if err := l.addServer(); err != nil {
		return err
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
	if l.approver = key.Key; err == nil && l.postgres != nil {
		err = l.addServer()
	}
	return err
}

func (l *lab) addServer() error {
	s := &server{}
	if err := l.launch(s); err != nil {
		return err
	}
	l.servers = append(l.servers, s)
	l.onClose(func() error { return s.Load().Kill() })
	return nil
}

func (l *lab) newTool(name, path, fields string) request {
	return request{pattern: "POST /api/tools?agentId=" + workshop, body: fmt.Sprintf(
		`{"name": %q, "parameters": {"type": "object"}, "request": {"method": "POST", "url": %q}, %s}`, name, l.standIn.URL+path, fields)}
}

func newIntent(name, tool, example, fields string) request {
	return request{pattern: "POST /api/intents?agentId=" + workshop, body: fmt.Sprintf(
		`{"name": %q, "action": "tool_call", "tool": %q, "examples": [%q, "please %[3]s", "%[3]s now"], %s}`, name, tool, example, fields)}
}

func (l *lab) launch(s *server) error {
	// Not a file: a limit on the size of files would hold for the log too.
	var log io.Writer = struct{ io.Writer }{os.Stderr}
	if !*verbose {
		log = io.Discard
	}
	process, err := l.binary.Serve(l.dir, log, l.env...)
	if err == nil {
		s.Store(process)
	}
	return err
}

// renew replaces the server, so that a measurement meets nothing of the one before.
func (l *lab) renew() error { return errors.Join(l.first().Kill(), l.launch(l.servers[0])) }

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
