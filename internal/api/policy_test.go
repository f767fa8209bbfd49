package api_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"sahayak/internal/agent"
	"sahayak/internal/app/apptest"
	"sahayak/internal/gate"
	"sahayak/internal/policy"
)

func TestAPolicyIsCheckedOnSave(t *testing.T) {
	_, admin := start(t)
	rule := func(fields string) string { return `{"rules":[{"name":"r","verdict":"allow",` + fields + `}]}` }
	for policy, cause := range map[string]string{
		rule(`"when":"arguments.amount <"`):                                       "rules[0].when: at 1:19",
		rule(`"when":"principal.role == 'x'"`):                                    "undeclared",
		rule(`"when":"tool"`):                                                     "true or false",
		rule(`"when":"tool > 5"`):                                                 "overload",
		rule(`"when":"tool.matches('(')"`):                                        "matches",
		rule(`"tools":["issue_refund"],"when":"arguments.amout<5"`):               `"amout"`,
		rule(`"tools":["issue_refnd"]`):                                           "issue_refnd",
		rule(`"tools":["delete_customer"]`):                                       "destructive",
		rule(`"wen":"false"`):                                                     "wen",
		`{"rules":[` + allowSmallRefunds + `,` + allowSmallRefunds + `]}`:         "twice",
		`{"grants":[{"principal":"*","tools":["["]}]}`:                            "grants[0].tools",
		`{"quotas":[{"name":"q","limit":0,"windowSeconds":1}]}`:                   "limit",
		`{"opa":{"url":"http://user:secret@127.0.0.1/v1/data/sahayak/decision"}}`: "opa.url",
	} {
		wantProblem(t, admin.Do(put, "/api/policy", policy), 400, cause)
	}
	setPolicy(admin, `{"rules":[`+allowSmallRefunds+`]}`)
	wantProblem(t, admin.Do(remove, "/api/tools/issue_refund", nil), 400, "the policy names")
	wantProblem(t, admin.Do(put, "/api/policy?ifVersion=1", `{}`), 409, "version 2")
}

func TestRulesGrantsAndQuotas(t *testing.T) {
	server, admin := start(t)
	bot, botID := keyWith(admin, `"gate"`)
	refund := func(amount string) string { return strings.Replace(smallRefund, "300", amount, 1) }
	setPolicy(admin, `{"rules":[`+allowSmallRefunds+`,
		{"name":"everything","tools":["*_customer","send_*"],"verdict":"allow"},
		{"name":"billing","when":"purpose == 'billing' && 'gate' in principal.scopes && category == 'financial' && arguments.amount == 13","verdict":"block","reason":"unlucky"},
		{"name":"sloppy","tools":["send_notice"],"when":"arguments.customerId == 'CUST-9'","verdict":"block"}]}`)
	wantOutcome(t, authorize(bot, refund("499.99")), gate.Go, "small refunds")
	wantOutcome(t, authorize(bot, refund("500")), gate.Wait, "financial")
	wantOutcome(t, authorize(bot, refund("13")), gate.Deny, "unlucky")
	wantOutcome(t, authorize(admin, refund("13")), gate.Go, "")
	wantOutcome(t, authorize(bot, deletion), gate.Deny, "destructive")
	wantOutcome(t, authorize(bot, `"send_notice","arguments":{"message":"Hi","customerId":"CUST-1"}`), gate.Go, "everything")
	wantOutcome(t, authorize(bot, `"send_notice","arguments":{"message":"Hi"}`), gate.Deny, "arguments.customerId, which is missing")

	server.SetTime(server.Now().Truncate(time.Hour).Add(time.Hour))
	setPolicy(admin, `{"grants":[{"principal":"`+botID+`","tools":["order_*"]},{"principal":"*","tools":[]}],
		"quotas":[{"name":"hourly","tools":["order_lookup"],"limit":5,"windowSeconds":3600}]}`)
	wantOutcome(t, authorize(bot, smallRefund), gate.Deny, "not granted")
	wantOutcome(t, authorize(admin, sampleLookup), gate.Deny, "not granted")
	want(t, "a chat", server.Public(t).Chat("demo").Say("Where is my order ORD-123?").Tool.Policy, "grant")
	want(t, "a preview", propose(bot, "Look up order ORD-123").Steps[0].Verdict, policy.Allow)
	answers := atOnce(12, func(int) gate.Outcome { return authorize(bot, sampleLookup).Outcome })
	want(t, "within the quota", len(slices.DeleteFunc(answers, func(o gate.Outcome) bool { return o == gate.Deny })), 5)
	server.Restart()
	wantOutcome(t, authorize(bot, sampleLookup), gate.Deny, "hourly")
	server.SetTime(server.Now().Add(time.Hour))
	wantOutcome(t, authorize(bot, sampleLookup), gate.Go, "")
}

func TestAPolicyIsTriedAndVersioned(t *testing.T) {
	server, admin := start(t)
	authorize(admin, smallRefund)
	authorize(admin, sampleLookup)
	draft := `{"rules":[` + allowSmallRefunds + `]}`
	trial := apptest.Decode[gate.Trial](admin.Do(post, "/api/policy/try", draft))
	if trial.Tried != 2 || len(trial.Changes) != 1 || trial.Changes[0].Current.Verdict != policy.Approve || trial.Changes[0].Draft.Verdict != policy.Allow {
		t.Errorf("%+v", trial)
	}
	wantOutcome(t, authorize(admin, smallRefund), gate.Wait, "")

	editor := newKey(admin, `{"name":"editor","scopes":["manage"]}`)
	editor.Do(put, "/api/policy?summary=Trust+small+refunds", draft).OK()
	setPolicy(admin, `{}`)
	history := walk[agent.PolicyVersion](admin, "/api/policy/history?limit=1")
	if len(history) != 2 || history[1].Author != "editor" || history[1].Summary != "Trust small refunds" || len(history[1].Policy.Rules) != 1 {
		t.Fatalf("%+v", history)
	}
	admin.Do(post, "/api/agents/demo/versions/2/restore", nil).OK()
	server.Restart()
	wantOutcome(t, authorize(admin, smallRefund), gate.Go, "small refunds")
	wantIn(t, admin.Do(get, "/api/policy", nil).Body, `"rules":["small refunds"]`, `"approvalSeconds":86400`)
}

func TestARollbackLeavesTheKillSwitchAlone(t *testing.T) {
	_, admin := start(t)
	setPolicy(admin, `{"halted":true}`)
	admin.Do(post, "/api/agents/demo/versions/1/restore", nil).OK()
	wantOutcome(t, authorize(admin, sampleLookup), gate.Deny, "halted")
}
