package api_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"sahayak/internal/app"
	"sahayak/internal/app/apptest"
	"sahayak/internal/auth"
	"sahayak/internal/gate"
	"sahayak/internal/llm/standin"
	"sahayak/internal/planner"
	"sahayak/internal/tool"
)

func outline(plan planner.Progress) string {
	var steps []string
	for _, step := range plan.Steps {
		delete(step.Arguments, "summary")
		arguments, _ := json.Marshal(step.Arguments)
		steps = append(steps, fmt.Sprint(step.Verdict, " ", step.Tool, strings.ReplaceAll(string(arguments), `"`, "")))
	}
	return strings.Join(steps, "; ")
}

func statuses(plan planner.Progress) string {
	all := []string{string(plan.Status) + ":"}
	for _, step := range plan.Steps {
		if step.Call != nil {
			all = append(all, string(step.Call.Status))
		}
	}
	return strings.Join(all, " ")
}

func TestTheLocalPlannerReadsGoals(t *testing.T) {
	_, admin := start(t)
	admin.Do(post, "/api/tools", `{"name":"create_coupon","category":"internal_write","request":{"method":"POST","url":"http://127.0.0.1:1/never"},
		"parameters":{"type":"object","required":["value","email"],"properties":{"value":{"type":"integer"},"email":{"type":"string"},"kind":{"enum":["gift","loyalty"]}}}}`).OK()
	for goal, steps := range map[string]string{
		"Refund ₹1,250.50 on order ORD-12345":            "approve issue_refund{amount:1250.5,orderId:ORD-12345}",
		"ORD-123 ka 200 rupaye refund karo":              "approve issue_refund{amount:200,orderId:ORD-123}",
		"ऑर्डर ORD-123 पर ₹200 रिफंड करो":                "approve issue_refund{amount:200,orderId:ORD-123}",
		"For order 7788, refund 100":                     "approve issue_refund{amount:100,orderId:7788}",
		"Refund ₹100 on ORD-123 and ₹200 on ORD-1042":    "approve issue_refund{amount:100,orderId:ORD-123}; approve issue_refund{amount:200,orderId:ORD-1042}",
		"Refund 50% of ORD-123":                          "block issue_refund{orderId:ORD-123}",
		"Where is order ORD-123 and ORD-1042?":           "allow order_lookup{orderId:ORD-123}; allow order_lookup{orderId:ORD-1042}",
		"What is the status of the refund for ORD-2003?": "allow order_lookup{orderId:ORD-2003}",
		"Don't refund ORD-123, just check the order":     "allow order_lookup{orderId:ORD-123}",
		"Cancel order ORD-1043":                          "allow create_ticket{orderId:ORD-1043,priority:high,reason:cancel_order}",
		"delete customer 42":                             "block delete_customer{customerId:42}",
		"Give asha@example.com a gift coupon of Rs 250":  "allow create_coupon{email:asha@example.com,kind:gift,value:250}",
		`Notify CUST-3: "It ships today, and we refund"`: "approve send_notice{customerId:CUST-3,message:It ships today, and we refund}",
		"Look up ORD-1042, then refund Rs 200 and tell the customer that we are sorry, and thank you": "allow order_lookup{orderId:ORD-1042}; " +
			"approve issue_refund{amount:200,orderId:ORD-1042}; approve send_notice{message:we are sorry, and thank you,orderId:ORD-1042}",
		"Never refund ₹5 on ORD-123 or delete customer 7": "",
		"How do I refund ₹100 on ORD-123?":                "",
		"Make me a sandwich":                              "",
	} {
		plan := propose(admin, goal)
		want(t, goal, outline(plan), steps)
		want(t, "how", fmt.Sprint(plan.Mode, ", ", plan.Fallback), "local, no model is configured")
		if steps == "" && len(plan.Unplanned) == 0 {
			t.Errorf("%q is not reported as unplanned", goal)
		}
	}
	want(t, "calls made", len(apptest.Items[gate.Call](admin.Do(get, "/api/gate/calls", nil))), 0)
	wantNotIn(t, "the log", admin.Do(get, "/api/logs?kind=plan", nil).OK().Body, "asha@")
	wantProblem(t, admin.Do(post, "/api/planner", `{"goal":" "}`), 400, "goal")
	wantProblem(t, admin.Do(post, "/api/planner", `{"goal":"`+strings.Repeat("Track ORD-1. ", 21)+`"}`), 400, "20 steps")
}

func FuzzGoals(f *testing.F) {
	server := apptest.Start(f)
	for _, goal := range []string{`refund '' 1,,2 and "`, "?\n'a' and ‘b’ that : ₹-5", "notify customer id #7 and 8, 9 then", `" , "x". and`} {
		f.Add(goal)
	}
	f.Fuzz(func(t *testing.T, goal string) {
		if r := server.Admin(t).Do(post, "/api/planner", map[string]string{"goal": goal}); r.Status >= 500 {
			t.Error(r.Body)
		}
	})
}

func TestAPlanWaitsAtApprovalsAndStopsAtARejection(t *testing.T) {
	server, admin := start(t)
	bot, _ := keyWith(admin, `"gate","approve"`)
	plan := propose(bot, `Check order ORD-123, delete customer CUST-1, refund ₹300, notify the customer that it is refunded. Then refund ₹1. Then open a ticket`)
	at := "/api/planner/" + plan.ID.String()
	decide := func(decision string) string {
		admin.Do(post, approval(pending(admin)[0].ID)+decision, nil).OK()
		return statuses(apptest.Decode[planner.Progress](bot.Do(get, at, nil)))
	}
	wantOutcome(t, authorize(bot, sampleLookup+`,"runId":"`+plan.ID.String()+`"`), gate.Deny, "runId")
	wantProblem(t, admin.Do(post, at+"/run", nil), 403, "whoever asked")
	setPolicy(admin, `{"rules":[{"name":"erasure","tools":["delete_customer"],"verdict":"approve"}]}`)
	atOnce(6, func(int) planner.Progress { return runPlan(bot, plan) })
	want(t, "run", statuses(runPlan(bot, plan)), "waiting: succeeded blocked pending")
	wantProblem(t, bot.Do(post, approval(pending(admin)[0].ID)+"/approve", nil), 403, "someone else")
	want(t, "refunded early", refunded(t, server, "ORD-123"), "")

	server.Restart()
	want(t, "approved", decide("/approve"), "waiting: succeeded blocked succeeded pending")
	want(t, "approved", decide("/approve"), "waiting: succeeded blocked succeeded succeeded pending")
	want(t, "rejected", decide("/reject"), "stopped: succeeded blocked succeeded succeeded rejected")
	want(t, "run again", statuses(runPlan(bot, plan)), "stopped: succeeded blocked succeeded succeeded rejected")
	want(t, "refunded", refunded(t, server, "ORD-123"), "300")
	wantIn(t, admin.Do(get, "/api/samples", nil).Body, `"to":["CUST-1"],"message":"it is refunded"`, `"customerId":"CUST-1"`)
	wantIn(t, admin.Do(get, at, nil).Body, "run.started", "tool.blocked", "tool.completed")
	want(t, "tickets", len(tickets(admin, "")), 0)

	runPlan(bot, propose(bot, "Delete customer CUST-1 and refund ₹1000 on ORD-123"))
	decide("/approve")
	wantNotIn(t, "the samples", admin.Do(get, "/api/samples", nil).Body, `"customerId":"CUST-1"`)
	wantIn(t, admin.Do(post, approval(pending(admin)[0].ID)+"/approve", nil).Body, `"status":"failed"`, "the 999 that is left")
}

func TestAUsersPlanIsRealAndNeedsAnotherApprover(t *testing.T) {
	server, _ := start(t)
	lead, colleague := newUser(t, server, auth.RoleAdmin).Client, newUser(t, server, auth.RoleSupport).Client
	plan := runPlan(lead, propose(lead, "Refund ₹1299 on ORD-123"))
	approve := approval(plan.Steps[0].Call.ID) + "/approve"

	wantIn(t, lead.Do(post, approve, nil).Body, "someone else must approve it")
	want(t, "refunded before approval", refunded(t, server, "ORD-123"), "")
	wantIn(t, colleague.Do(post, approve, nil).Body, `"status":"succeeded"`)
	wantIn(t, server.Public(t).Chat("demo").Say("What is the status of my refund for ORD-123?").Response, "1299")
	want(t, "conversations in the overview", figures(t, server, "").Conversations.Total, 1)

	changes := lead.Do(get, "/api/audit", nil).Body
	wantIn(t, changes, `"runPlan"`, `"approveCall"`)
	wantNotIn(t, "the record of changes", changes, `"plan"`)
}

func TestAPlanTouchesOnlyTheVouchedCustomersOrders(t *testing.T) {
	server, admin := start(t)
	admin.With("Content-Type", "text/csv").Do(post, "/api/orders/import", "orderId,status,phone,total\n5001,Packed,9876543210,900\nA-5002,Packed,9123456780,900\n").OK()
	setPolicy(admin, `{"rules":[`+allowSmallRefunds+`]}`)
	bot, _ := keyWith(admin, `"gate"`)
	wantProblem(t, bot.Do(post, "/api/planner", `{"goal":"Track order 5001","customer":{"phone":"9876543210"}}`), 403, "vouch")
	for _, c := range []struct {
		goal, phone string
		failure     tool.Failure
	}{
		{"Track order 5001", "", tool.ProofNeeded},
		{"Track order 5999", "", tool.ProofNeeded},
		{"Track order 5001", "9123456780", tool.NotFound},
		{"Track order 5001", "9876543210", ""},
		{"Cancel order 5001", "", tool.ProofNeeded},
		{"Cancel order 5001", "9123456780", tool.NotFound},
		{"Cancel order 5002", "9123456780", tool.NotFound},
		{"Cancel order 5001", "9876543210", ""},
		{"Refund ₹10 on order 5001", "9876543210", tool.NotFound},
	} {
		plan := apptest.Decode[planner.Progress](admin.Do(post, "/api/planner", `{"goal":"`+c.goal+`","customer":{"phone":"`+c.phone+`"}}`))
		want(t, c.goal+" as "+c.phone, runPlan(admin, plan).Steps[0].Call.Result.Error, c.failure)
	}
	filed := tickets(admin, "")
	want(t, "tickets", fmt.Sprintln(len(filed), filed[0].OrderID), "1 5001\n")
	admin.Do(get, "/api/tickets/"+filed[0].ID, nil).OK()
	want(t, "a real order's refund", refunded(t, server, "5001"), "")
}

func TestAModelOnlyProposes(t *testing.T) {
	const goal = "Refund ₹300 on ORD-123 and write to asha@example.com"
	const plan = "```json\n" + `{"steps":[{"tool":"send_notice","arguments":{"message":"To [EMAIL]"},"verdict":"allow"},{"tool":"wire_money"},` +
		`{"tool":"issue_refund","arguments":{"orderId":"ORD-123","amount":"all"}}]}` + "\n```"
	server, admin := start(t)
	provider := standin.Start(t, standin.Says(plan))
	admin.Do(post, "/api/providers", `{"name":"p","kind":"openai","baseUrl":"`+provider.URL+`","apiKey":"k","models":[{"id":"m"}]}`).OK()
	proposed := propose(admin, goal)
	want(t, "mode", proposed.Mode, planner.Model)
	want(t, "steps", outline(proposed), "approve send_notice{message:To asha@example.com}; block wire_money{}; block issue_refund{amount:all,orderId:ORD-123}")
	wantNotIn(t, "the prompt", provider.Requests()[0].Body, "asha@")

	for _, c := range []struct {
		behaviour standin.Behaviour
		why       string
	}{
		{standin.Says("I would refund it."), "not a plan"},
		{standin.Says(`{"steps":[{"tool":"order_lookup","arguments":"ORD-123"}]}`), "not a plan"},
		{standin.Says(`{"steps":[{}]}`), "names no tool"},
		{standin.Replies(500, "down"), "the model failed"},
	} {
		provider.Behave(c.behaviour)
		proposed = propose(admin, goal)
		want(t, c.why, fmt.Sprint(proposed.Mode, " ", outline(proposed)), "local approve issue_refund{amount:300,orderId:ORD-123}")
		wantIn(t, proposed.Fallback, c.why)
	}

	server.Config.PlannerMode = "local"
	server.Restart()
	asked := len(provider.Requests())
	want(t, "fallback", propose(admin, goal).Fallback, "")
	want(t, "requests", len(provider.Requests()), asked)
	server.Config.PlannerMode = "clever"
	_, err := app.Open(t.Context(), server.Config)
	wantIn(t, fmt.Sprint(err), "SAHAYAK_PLANNER_MODE")
}
