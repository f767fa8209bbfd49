package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"time"

	"sahayak/internal/app/browser"
	"sahayak/internal/llm"
	"sahayak/internal/llm/standin"
	"sahayak/internal/run"
)

var modelScenes = []scene{
	{name: "providers", path: "/models"},
	{"provider", "/models", clicks("Add provider")},
	{name: "prompts", path: "/models/prompts"},
	{name: "prompt", path: "/models/prompts/product-description"},
	{"prompt-edit", "/models/prompts/product-description", clicks("Edit")},
	{name: "usage", path: "/models/usage?period=month"},
	{name: "regions", path: "/models/regions"},
	{name: "agent-model", path: "/agents/demo/model"},
	{"key-limits", "/settings/keys", clicks("Model limits")},
	{name: "model-calls", path: "/logs?kind=model"},
	{"model-call", "/logs?kind=model", func(tab *browser.Tab) {
		tab.Click("open-8b")
		tab.See("Attempt 1")
	}},
}

// addModels sets up two stand-in providers, of which the first is down, and a month of their usage.
func (s *site) addModels() {
	const provider = `{"name":%q,"region":%q,"baseUrl":%q,"priority":%d,"models":[
		{"id":%q,"aliases":["small"],"inputPrice":0.15,"outputPrice":0.6},{"id":"embed-1","inputPrice":0.02}]}`
	down := standin.Start(s, standin.Replies(http.StatusServiceUnavailable, `{"error":{"message":"The server is overloaded."}}`))
	s.post("/api/providers", json.RawMessage(fmt.Sprintf(provider, "Frankfurt", "eu", down.URL, 0, "hosted-mini")), nil)
	s.post("/api/providers", json.RawMessage(fmt.Sprintf(provider, "Mumbai", "in", standin.Start(s, standin.Says("OK")).URL, 1, "open-8b")), nil)
	s.post("/api/prompts", json.RawMessage(`{"name":"product-description","description":"For new catalogue entries","model":"small","messages":[
		{"role":"system","content":"You write for a home goods store. Use only the facts given, in {{language}}."},
		{"role":"user","content":"Describe {{product}} in two sentences."}]}`), nil)
	var key struct{ ID string }
	s.post("/api/keys", json.RawMessage(`{"name":"Catalogue app","scopes":["models"],"modelLimits":{"monthlyBudget":50,"mask":true,"cacheSeconds":3600}}`), &key)

	s.backdateUsage([]llm.Dimensions{
		{Principal: key.ID, UseCase: "descriptions", Provider: "Frankfurt", Region: "eu", Model: "hosted-mini"},
		{Principal: key.ID, UseCase: "search", Provider: "Mumbai", Region: "in", Model: "open-8b"},
		{Principal: "agent:demo", UseCase: "choice", Provider: "Mumbai", Region: "in", Model: "open-8b"},
	})
	s.post("/v1/chat/completions", json.RawMessage(`{"model":"small","messages":[{"role":"user","content":"Hello"}]}`), nil)
}

func (s *site) backdateUsage(callers []llm.Dimensions) {
	random := rand.New(rand.NewPCG(3, 4))
	for daysAgo := range 30 {
		for _, caller := range callers {
			caller.Time = time.Now().AddDate(0, 0, -daysAgo).Truncate(time.Hour)
			calls := 400 + random.Int64N(900)
			totals := llm.Totals{
				Calls: calls, Failures: calls / 90, CacheHits: calls / 8, InputTokens: 900 * calls, OutputTokens: 200 * calls,
				Cost: 0.000255 * float64(calls), LatencyMS: 640 * float64(calls),
			}
			r := run.Begin(run.Model, caller.Principal)
			served := llm.Served{Provider: caller.Provider, Region: caller.Region, Model: caller.Model}
			detail, err := json.Marshal(llm.Detail{
				UseCase: caller.UseCase, Served: served, Cache: llm.Miss, Status: http.StatusOK,
				InputTokens: 900, OutputTokens: 200, Cost: 0.000255, LatencyMS: 640,
			})
			s.check(err)
			r.Detail = detail
			s.check(s.Store.RecordCall(context.Background(), &r, llm.UsageRow{Dimensions: caller, Totals: totals}, nil))
		}
	}
}
