package api_test

import (
	"testing"

	"sahayak/internal/agent"
	"sahayak/internal/app/apptest"
)

func TestNoRouteHidesAnIntent(t *testing.T) {
	_, admin := start(t)
	admin.Do(post, "/api/agents", `{"id":"trade","name":"Trade","template":"blank"}`).OK()
	for _, name := range []string{"export", "import"} {
		admin.Do(post, "/api/intents?agentId=trade", `{"name":"`+name+`","examples":["do you `+name+` tea"]}`).OK()
		want(t, "the intent", apptest.Decode[agent.Intent](admin.Do(get, "/api/intents/"+name+"?agentId=trade", nil)).Name, name)
	}
	wantIn(t, admin.Do(get, "/api/examples/export?agentId=trade", nil).OK().Body, "do you export tea", "do you import tea")
}
