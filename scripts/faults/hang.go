package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"sahayak/internal/app"
	"sahayak/scripts/internal/load"
	"sahayak/scripts/internal/product"
)

const (
	checkStock  = "check the stock level"
	askTool     = "ask the slow warehouse"
	askUpstream = "search the remote archive"

	// Callers of a system that hangs are more than there may be turns in flight or
	// streams, and slow clients more than there may be connections.
	stuckCallers = app.DefaultMaxConnections * 4 / 5
	slowClients  = app.DefaultMaxConnections * 2
)

// hazard is a peer that hangs.
type hazard struct {
	name string
	// clients each send these bytes, and with drip then a byte a second.
	clients int
	bytes   []byte
	drip    bool
	// outbound means that the stand-in hangs, and not the client.
	outbound bool
}

func hazards() []hazard {
	get := func(path string) []byte {
		return fmt.Appendf(nil, "GET %s HTTP/1.1\r\nHost: 127.0.0.1\r\n%s\r\n\r\n", path, product.Authorization)
	}
	completion := load.Post("/v1/chat/completions", []byte(`{"model": "slow", "messages": [{"role": "user", "content": "hi"}]}`), product.Authorization)
	long := say("demo", strings.Repeat("a", 3000))
	return []hazard{
		{name: "a tool hangs", clients: stuckCallers, bytes: say(workshop, askTool), outbound: true},
		{name: "an MCP upstream hangs", clients: stuckCallers, bytes: say(workshop, askUpstream), outbound: true},
		{name: "an agent's model hangs", clients: stuckCallers, bytes: say("worded", question), outbound: true},
		{name: "the proxy's provider hangs", clients: stuckCallers, bytes: completion, outbound: true},
		{name: "a webhook receiver hangs", clients: 200, bytes: say("watched", "hello"), outbound: true},
		{name: "clients drip headers", clients: slowClients, bytes: []byte("POST /api/run HTTP/1.1\r\nX-Slow: " + strings.Repeat("a", 12_000)), drip: true},
		{name: "clients drip bodies", clients: slowClients, bytes: long[:len(long)-2000], drip: true},
		{name: "clients never read replies", clients: 32, bytes: bytes.Repeat(get("/api/openapi.json"), 64)},
		{name: "clients never read streams", clients: stuckCallers, bytes: get("/api/events/tickets")},
	}
}

func say(agentID, text string) []byte {
	return load.Post("/api/run", []byte(message(agentID, "", text)), product.Authorization)
}

// hang measures other customers beside each hazard, and in the calm just before it.
func hang(ctx context.Context, l *lab, r *report) error {
	if err := l.start(ctx); err != nil {
		return err
	}
	if err := l.addHangingPeers(ctx); err != nil {
		return err
	}
	for _, h := range hazards() {
		calm, err := l.measureBystanders()
		if err != nil {
			return fmt.Errorf("before %s: %w", h.name, err)
		}
		if err := l.beside(ctx, h, func(hanging int) {
			got, err := l.measureBystanders()
			if promise := "Others are served while " + h.name; err != nil {
				r.check(promise, false, "%v", err)
			} else {
				// Beside a calm that takes a fraction of a millisecond, a ratio alone would be noise.
				asFast := got.Median < 2*calm.Median+time.Millisecond && got.P99 < 2*calm.P99+20*time.Millisecond
				r.check(promise, asFast || !*timed, "%d hanging; median %.1f ms (calm %.1f), 99th %.1f ms (%.1f); none of %d failed", hanging,
					milliseconds(got.Median), milliseconds(calm.Median), milliseconds(got.P99), milliseconds(calm.P99), got.Requests)
			}
		}); err != nil {
			return fmt.Errorf("%s: %w", h.name, err)
		}
	}
	memory, err := l.first().PeakMemory()
	r.check("Memory stays under 200 MB", memory < maxMemory, "%.0f MB at its peak", memory)
	return err
}

// beside calls measure while the hazard lasts.
func (l *lab) beside(ctx context.Context, h hazard, measure func(hanging int)) error {
	c := l.newCrowd(ctx)
	defer c.disperse()
	c.stall(h.clients, h.bytes, h.drip)
	err := until(ctx, "the clients to hang", func() bool {
		return c.outcomes.count(stalled) == h.clients && (!h.outbound || l.standIn.hanging.Load() > 0)
	})
	if err == nil && h.drip {
		err = pause(ctx, 3*time.Second) // until then a slow client keeps its place
	}
	if err := errors.Join(err, l.awaitRest(ctx)); err != nil {
		return err
	}
	if h.outbound {
		measure(int(l.standIn.hanging.Load()))
	} else {
		measure(h.clients)
	}
	c.disperse()
	return until(ctx, "the calls to end", func() bool {
		l.standIn.release()
		return pause(ctx, 600*time.Millisecond) == nil && l.standIn.hanging.Load() == 0
	})
}

// awaitRest returns once the server has done all that it can for the crowd, which
// is load and not a hang.
func (l *lab) awaitRest(ctx context.Context) error {
	return until(ctx, "the server to rest", func() bool {
		before, _ := l.first().CPUTime() // a server that has died is noticed next
		_ = pause(ctx, 400*time.Millisecond)
		after, _ := l.first().CPUTime()
		return after-before <= 20*time.Millisecond
	})
}

// measureBystanders has customers on new connections get an answer, a working
// tool's result and a ticket, in turn.
func (l *lab) measureBystanders() (load.Result, error) {
	visits := []struct {
		request []byte
		expect  string
	}{
		{plainRequest, `"responseSource":"faq"`},
		{say(workshop, checkStock), "7 are left"},
		{say(workshop, reportFault+" JOB-abc"), `"ticketId":"TKT-`},
	}
	return load.Run(l.first().Address, 4, *duration/2, func(c *load.Conn, n int) error {
		visit := visits[n%len(visits)]
		reply, err := c.Send(visit.request)
		if err == nil && !bytes.Contains(reply, []byte(visit.expect)) {
			return fmt.Errorf("a reply lacks %s: %.300s", visit.expect, reply)
		}
		return err
	})
}

func (l *lab) addHangingPeers(ctx context.Context) error {
	post := func(path, body string, args ...any) request {
		return request{pattern: "POST /api/" + path, body: fmt.Sprintf(body, args...)}
	}
	return l.sendInOrder(ctx,
		l.newTool("stock", "/stock", `"category": "read_only", "reply": {"english": "{left} are left."}`),
		l.newTool("warehouse", "/hang/tool", `"category": "read_only", "timeoutMs": 30000`),
		post("upstreams", `{"name": "archive", "agentId": "workshop", "url": "%s/mcp"}`, l.standIn.URL),
		post("upstreams/archive/tools", `{"tools": [{"tool": "wait", "category": "read_only"}]}`),
		newIntent("stock", "stock", checkStock, `"inputs": []`),
		newIntent("warehouse", "warehouse", askTool, `"inputs": []`),
		newIntent("archive", "archive_wait", askUpstream, `"inputs": []`),
		post("providers", `{"name": "slow", "kind": "openai", "baseUrl": "%s/hang/v1", "models": [{"id": "slow"}]}`, l.standIn.URL),
		post("agents", `{"id": "worded", "name": "Worded", "copyOf": "demo"}`),
		request{pattern: "PATCH /api/agents/worded", body: `{"languageModel": {"chat": "slow", "wordsReplies": true, "timeoutMs": 60000}}`},
		post("agents", `{"id": "watched", "name": "Watched", "template": "blank", "humanOnly": true}`),
		post("webhooks", `{"url": "%s/hang/webhook", "agents": ["watched"]}`, l.standIn.URL),
	)
}
