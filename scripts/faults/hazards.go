package main

import (
	"bytes"
	"context"
	"fmt"
	"strings"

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
		{name: "clients drip headers", clients: slowClients, bytes: []byte("POST /api/run HTTP/1.1\r\nX-Slow: " + strings.Repeat("a", 12_000)), drip: true},
		{name: "clients drip bodies", clients: slowClients, bytes: long[:len(long)-2000], drip: true},
		{name: "clients never read replies", clients: 32, bytes: bytes.Repeat(get("/api/openapi.json"), 64)},
		{name: "clients never read streams", clients: stuckCallers, bytes: get("/api/events/tickets")},
		// Its deliveries outlive the process, so it comes last.
		{name: "a webhook receiver hangs", clients: 200, bytes: say("watched", "hello"), outbound: true},
	}
}

func say(agentID, text string) []byte {
	return load.Post("/api/run", []byte(message(agentID, "", text)), product.Authorization)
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
