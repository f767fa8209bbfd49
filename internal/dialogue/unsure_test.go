package dialogue_test

import (
	"testing"

	"sahayak/internal/agent"
	"sahayak/internal/app/apptest"
)

func TestBelowTheThreshold(t *testing.T) {
	const vague = "that parcel thing, maybe track or cancel"
	server := apptest.Start(t)
	s := newShop(t, server, `, "confidenceThreshold": 1`)

	c := s.chat()
	asked := c.expect(vague, "choice")
	if asked.Tool != nil || len(asked.Suggestions) == 0 {
		t.Fatalf("got %+v", asked.Outcome)
	}
	if got := c.Say(asked.Suggestions[len(asked.Suggestions)-1].Text); got.Awaiting != "orderId" {
		t.Errorf("the pick got %q", got.Response)
	}

	c = s.chat()
	c.expect(vague, "choice")
	c.expect(vague, "contact", "TKT-")

	c = s.chat()
	c.expect(vague, "choice")
	c.expect("none of these", "handoff")
	c.expect("i don't know", "contact", "TKT-")

	atOnce := newShop(t, server, `, "confidenceThreshold": 1, "whenUnsure": "escalate"`)
	if got := atOnce.chat().Say(vague); got.Action != agent.Escalate || got.Tool != nil {
		t.Errorf("got %+v", got.Outcome)
	}
}
