package api_test

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"sahayak/internal/app/apptest"
	"sahayak/internal/cli"
	"sahayak/internal/privacy"
	"sahayak/internal/run"
)

func TestRetentionDeletesOnlyWhatIsOldAndSettled(t *testing.T) {
	s := openDoors(t)
	const plainAnswers = 600 // several pieces
	for i := range plainAnswers {
		at := time.Now().Add(time.Duration(i-plainAnswers) * time.Millisecond)
		backdate(t, s.Server, at, run.Run{AgentID: "demo", ConversationID: at.String(), Turn: 1})
	}
	s.plant(asha)
	s.bot.Do(post, "/api/context", `{"agentId":"demo","task":"What is the return policy?"}`).OK()
	month := privacy.Retention{RunDays: 30, TicketDays: 30, CallDays: 30, AuditDays: 30}
	enforce := func(r privacy.Retention, days int) contents {
		t.Helper()
		for _, err := range atOnce(2, func(int) error { return r.Enforce(t.Context(), s.Store, time.Now().AddDate(0, 0, days)) }) {
			want(t, "error", err, nil)
		}
		return dump(t, s.Server)
	}
	report := figures(t, s.Server, "")
	before := dump(t, s.Server)
	want(t, "the default", apptest.Decode[privacy.Retention](s.admin.Do(get, "/api/retention", nil)), privacy.Retention{})
	for name, after := range map[string]contents{"by default": enforce(privacy.Retention{}, 9999), "too soon": enforce(month, 29)} {
		for _, table := range []string{"runs", "tickets", "calls", "audit_entries", "customers"} {
			want(t, table+" "+name, len(after[table]), len(before[table]))
		}
	}

	after := enforce(month, 31)
	want(t, "runs of the open handoff, the MCP run with a ticket, and the waiting plan", len(after["runs"]), 6)
	want(t, "staff's reply and note", len(after["ticket_events"]), 2)
	want(t, "audit entries", len(after["audit_entries"]), 0)
	want(t, "still found", findCustomer(s.admin, asha.Contact).Counts.Messages, 4)
	waiting := pending(s.admin)
	want(t, "pending calls", len(waiting), 2)

	for _, c := range waiting {
		s.admin.Do(post, approval(c.ID)+"/reject", nil).OK()
	}
	for _, open := range tickets(s.admin, "") {
		s.admin.Do(post, "/api/tickets/"+open.ID+"/resolve", nil).OK()
	}
	enforce(privacy.Retention{RunDays: 30}, 31)
	want(t, "a ticket that outlives its transcript is found", findCustomer(s.admin, asha.Contact).Counts.Tickets > 0, true)
	after = enforce(month, 31)
	for table := range strings.FieldsSeq(`runs ratings run_events plans context_decisions tickets ticket_events bot_messages
		calls security_events customer_links mentions audit_entries`) {
		want(t, table, len(after[table]), 0)
	}
	want(t, "the order's contact", len(after["customers"]), 1)
	want(t, "the overview", cmp.Diff(report.Conversations, figures(t, s.Server, "").Conversations), "")
	wantReceiptsIntact(t, s.admin)

	var output strings.Builder
	want(t, "exit", cli.Run(t.Context(), []string{"serve", "--keep-run-days=-1", "--data", t.TempDir(), "--listen", "127.0.0.1:0"}, &output, &output), 1)
	wantIn(t, output.String(), "--keep-run-days must be")
}
