package e2e_test

import (
	"net/http"
	"testing"

	"sahayak/internal/app/apptest"
	"sahayak/internal/app/browser"
	"sahayak/internal/llm/standin"
)

func TestAProviderFromItsFirstCallToItsCost(t *testing.T) {
	chromium, server := browser.Start(t), apptest.Start(t)
	provider := standin.Start(t, standin.Says("OK"))
	lead := setUp(t, chromium, server, "Support lead")

	lead.Click("Models")
	lead.Click("Add provider")
	lead.Fill("Name", "Mumbai")
	lead.Fill("Region", "in")
	lead.Fill("Base URL", provider.URL)
	lead.Fill("API key", "provider-key")
	lead.Fill("Model ID", "small")
	lead.Submit("Input price", "2000")
	lead.See("Not called yet")

	t.Log("an edit keeps the key, which the page never sees")
	lead.Click("Edit")
	lead.Submit("Output price", "4000")
	lead.See("$4,000.00")
	lead.Click("Test connection")
	lead.See("Connected. small answered")
	lead.See("Healthy")
	if got := provider.Last().Header.Get("Authorization"); got != "Bearer provider-key" {
		t.Errorf("the provider was sent the credential %q", got)
	}

	lead.Click("Usage")
	lead.See("$0.04 a call") // 10 tokens in and 5 out
	lead.Click("Regions")
	lead.See("Served 1 call")

	t.Log("a trace shows the agent doing without a model that fails")
	provider.Behave(standin.Replies(http.StatusServiceUnavailable, `{"error":{"message":"Try later","type":"overloaded"}}`))
	lead.Go(server.URL + "/agents/demo/model")
	lead.Choose("Chat model", "small")
	lead.Click("Let the model word answers")
	lead.Click("Save changes")
	lead.See("Saved as version")
	server.Public(t).Chat("demo").Say("What is your return policy?")
	lead.Click("Logs")
	lead.Click("What is your return policy?")
	lead.See("Fell back")
	lead.Click("Provider, tokens and cost")
	lead.See("Attempt 1")
	lead.See("overloaded")
}

func TestAnAppsPromptAndKey(t *testing.T) {
	chromium, server := browser.Start(t), apptest.Start(t)
	provider := standin.Start(t, standin.Says("OK"))
	server.Admin(t).Do(http.MethodPost, "/api/providers", `{"name":"Mumbai","region":"in","baseUrl":"`+provider.URL+`","models":[{"id":"small"}]}`).OK()
	lead := setUp(t, chromium, server, "Support lead")

	lead.Click("Models")
	lead.Click("Prompts")
	lead.Click("New prompt")
	lead.Fill("Text", "Describe {{product}}.")
	lead.Choose("Model", "small")
	lead.Submit("Name", "describe")
	lead.Fill("product", "a <b>brass</b> lamp")
	lead.Click("Render")
	lead.See("Describe a <b>brass</b> lamp.")

	lead.Click("Settings")
	lead.Click("API keys")
	lead.Click("Create key")
	lead.Click("Call language models")
	lead.Click("in Mumbai")
	lead.Fill("Seconds to cache", "600")
	lead.Submit("Name", "Catalogue")
	app := server.Public(t).WithKey(lead.Read(`document.querySelector(".copyable pre")?.textContent`))
	app.Do(http.MethodPost, "/v1/chat/completions", `{"prompt":{"id":"describe","variables":{"product":"a rug"}}}`).OK()
	lead.Click("Done")
	lead.Click("Model limits")
	lead.Click("Purge cache")
	lead.See("Purged 1 reply")
	lead.Submit("Monthly budget", "20")
	lead.See("Region in · $20.00 a month · Cached")
}
