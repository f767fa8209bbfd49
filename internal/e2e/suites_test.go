package e2e_test

import (
	"net/http"
	"testing"

	"sahayak/internal/app/apptest"
	"sahayak/internal/app/browser"
	"sahayak/internal/llm/standin"
)

func TestARunIsSavedAsACaseAndJudged(t *testing.T) {
	chromium, server := browser.Start(t), apptest.Start(t)
	provider := standin.Start(t, standin.Says(`{"score": 4, "reason": "It is <b>polite</b>."}`))
	server.Admin(t).Do(http.MethodPost, "/api/providers", `{"name":"Mumbai","region":"in","baseUrl":"`+provider.URL+`","models":[{"id":"small"}]}`).OK()
	server.Public(t).Chat("demo").Say("I want a person, call 98765 43210")
	lead := setUp(t, chromium, server, "Support lead")

	lead.Go(server.URL + "/logs")
	lead.Click("I want a person")
	lead.Click("Save as case")
	lead.See("say: I want a person, call [PHONE]")
	lead.See("Personal data is masked")

	lead.Go(server.URL + "/logs")
	lead.Click("I want a person")
	lead.Click("Judge with a model")
	lead.See("4 of 5")
	lead.See("It is <b>polite</b>.")
}
