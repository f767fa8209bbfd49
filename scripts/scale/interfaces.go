package main

import (
	"time"

	"sahayak/scripts/internal/product"
)

// timing is a row of the table.
type timing struct {
	name string
	// expected is 10 where the input or the output is ten times as large, and 1 elsewhere.
	expected int
	step     step
	// before is not timed.
	before step
}

func flat(name string, do step) timing   { return timing{name: name, expected: 1, step: do} }
func linear(name string, do step) timing { return timing{name: name, expected: 10, step: do} }

// interfaces lists those that only read first, since the others add to what is stored.
// A name gives the usual size of an input that grows.
func interfaces() []timing {
	daysAgo := func(days int) string { return time.Now().AddDate(0, 0, -days).Format(time.DateOnly) }
	const (
		logs     = "/api/logs?limit=50&kind=chat&test=false"
		overview = "/api/overview?timeZone=Asia/Kolkata"
	)
	return []timing{
		flat("Logs", get(logs)),
		flat("Logs by agent and intent", get(logs+"&agentId=demo&intent=order_status")),
		flat("Logs by safety status and date", get(logs+"&status=blocked&to="+daysAgo(10))),
		flat("Logs by text", get(logs+"&q=bicycle&to="+daysAgo(1))),
		flat("Logs by text that is absent", get(logs+"&q=trombone")),
		flat("Logs by filters that never meet", get(logs+"&intent=greeting&action=escalate")),
		linear("Export of a day's log", get("/api/logs/export?from="+daysAgo(2)+"&to="+daysAgo(2))),
		flat("Overview of a week", get(overview)),
		flat("Overview of a month", get(overview+"&from="+daysAgo(30))),
		flat("Inbox", get("/api/tickets?queue=true&limit=50", "/api/tickets/count")),
		flat("Inbox of one agent", get("/api/tickets?queue=true&limit=50&agentId=demo", "/api/tickets/count?agentId=demo")),
		flat("Inbox, resolved tickets", get("/api/tickets?status=resolved&limit=50")),
		linear("Transcript of 20 turns", get("/api/conversations/{long}")),
		flat("Improve", get("/api/improve?agentId=demo&limit=50")),
		flat("Knowledge", get("/api/knowledge?agentId=demo")),
		flat("Knowledge by text", get("/api/knowledge?agentId=demo&q=model")),
		flat("Agents", get("/api/agents", "/api/intents?agentId=demo", "/api/agents/demo/versions")),
		flat("Tools and policies", get("/api/tools?agentId=demo", "/api/policy?agentId=demo", "/api/policy/history?agentId=demo")),
		flat("Approvals", get("/api/gate/approvals?status=pending", "/api/gate/calls?status=pending")),
		flat("Approvals, as a viewer", get("/api/gate/calls?agentId=demo&verdict=approve")),
		flat("Security and traces", get("/api/gate/events?agentId=demo", "/api/gate/calls?limit=200", "/api/traces?agentId=demo")),
		flat("Models and settings", get("/api/usage", "/api/providers", "/api/keys", "/api/audit?limit=50")),
		linear("Export of all orders", get("/api/orders/export?agentId=demo")),
		linear("Export of all receipts", get("/api/receipts/export")),
		flat("Finding a customer's data", post("/api/customers/find", "", fixed(`{"phone":"`+product.OrderPhone(1)+`"}`))),
		flat("`sahayak status`", command("status")),
		flat("`sahayak logs`", command("logs")),
		flat("MCP: searching the log", callTool("/mcp/manage", "list_runs", `{"intent":"greeting","limit":20}`, "Hello")),

		flat("Chat: a greeting", chat("Hello")),
		flat("Chat: an FAQ", chat(askForPolicy)),
		linear("Chat: 390 characters", post("/api/run", `"runId"`, filled(`{"agentId":"demo","message":"%s"}`, 390))),
		flat("Chat: one more turn after 20", sayMore),
		flat("Chat: six turns to a refund", askForRefund),
		{"Overview after 1,000 messages at once", 1, get(overview), many(1000, chat("Hello"))},
		flat("Gate: a read", authorize("allow", fixed(`{"agentId":"demo","tool":"order_lookup","arguments":{"orderId":"ORD-12345"}}`))),
		flat("Gate: a refund, signed", refund(300, "allow")),
		linear("Gate: 100 refunds at once", many(100, refund(300, "allow"))),
		linear("Gate: a result of 5 KB", post("/api/gate/inspect", `"allow"`, filled(`{"agentId":"demo","result":"%s"}`, 5000))),
		linear("Gate: a notice of 390 characters", authorize("allow", filled(`{"agentId":"demo","tool":"send_notice","arguments":{"orderId":"ORD-12345","message":"%s"}}`, 390))),
		flat("MCP: a tool call", callTool("/mcp", "order_lookup", `{"orderId":"ORD-12345"}`, "Transit")),
		linear("Proxy: a body of 20 KB", post("/v1/chat/completions", "Pune", filled(`{"model":"small","messages":[{"role":"user","content":"%s"}]}`, 20_000))),
		linear("Adding an FAQ to all the others", post("/api/knowledge?agentId=demo", `"id"`, func(s *site) string {
			return `{"question":"Is model ` + product.OrderNumber(s.nextOrder()) + ` in stock?","answer":"Yes."}`
		})),
		linear("Import of 5,000 orders", func(s *site) error {
			first := s.imported
			s.imported += s.amount(5000)
			return s.Import("orders", product.Orders(first, s.imported-first))
		}),
	}
}
