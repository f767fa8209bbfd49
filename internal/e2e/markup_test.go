package e2e_test

import (
	"net/http"
	"testing"

	"sahayak/internal/agent"
	"sahayak/internal/app/apptest"
	"sahayak/internal/app/browser"
)

// markup would write to the console if it ran, and so fail the test.
const markup = `<script>console.error(1)</script><img src=x onerror=console.error(2)>`

func TestMarkupStaysText(t *testing.T) {
	chromium, server, shop := browser.Start(t), apptest.Start(t), newStore(t)
	const (
		user, name       = "User " + markup, "Store " + markup
		question, answer = "Do you sell candles? " + markup, "We sell candles. " + markup
		message, reply   = "Look at this " + markup, "Seen it " + markup
	)
	admin := server.Admin(t)
	admin.Do(http.MethodPatch, "/api/agents/demo", map[string]string{"name": name}).OK()
	admin.Do(http.MethodPost, "/api/knowledge", agent.FAQ{Question: question, Answer: answer, Phrasings: []string{"Do you sell candles?"}}).OK()
	allow(t, server, shop)
	showsAsText := func(view browser.View, texts ...string) {
		t.Helper()
		for _, text := range texts {
			view.See(text)
		}
		view.Until(`!document.body.querySelector("script, [onerror]")`)
	}

	customer := openChat(chromium, shop.paste(snippet(server, "demo")))
	customer.say("Do you sell candles?")
	showsAsText(customer.View, name, answer)
	// Had the markup run, it would have been heard.
	customer.Until(`console.error("from the widget") ?? true`)
	customer.page.ExpectError("from the widget")
	customer.say("I want to talk to a person")
	customer.See("Waiting for our team")

	lead := setUp(t, chromium, server, user)
	showsAsText(lead.View, user, name)
	lead.Click("Inbox")
	lead.Click("Asked for a person")
	lead.Fill("Message", reply)
	lead.Click("Send")
	customer.See(reply)
	customer.say(message)
	showsAsText(customer.View, message, reply)
	showsAsText(lead.View, answer, message, reply)

	for path, texts := range map[string][]string{
		"/logs":             {message, answer},
		"/knowledge":        {question, answer},
		"/improve":          {"Where " + name},
		"/settings/users":   {user + " (you)"},
		"/settings/changes": {"Became the first admin", user},
	} {
		lead.Go(server.URL + path)
		showsAsText(lead.View, texts...)
	}
}
