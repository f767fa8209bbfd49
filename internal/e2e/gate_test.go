package e2e_test

import (
	"fmt"
	"net/http"
	"testing"

	"sahayak/internal/app/apptest"
	"sahayak/internal/app/browser"
)

func TestAPlanWaitsForAnotherUsersApproval(t *testing.T) {
	chromium, server := browser.Start(t), apptest.Start(t)
	wantRefunded := func(amount string) {
		t.Helper()
		orders, err := server.Store.OrdersByCore(t.Context(), "demo", "1042")
		if err != nil || len(orders) != 1 || orders[0].RefundAmount != amount {
			t.Fatalf("want a refund of %q, got %+v, %v", amount, orders, err)
		}
	}
	lead := setUp(t, chromium, server, "Support lead")
	server.Admin(t).Do(http.MethodPost, "/api/users",
		fmt.Sprintf(`{"name":"Night shift","email":"night@example.com","role":"support","password":%q}`, password)).OK()

	lead.Click("Run review")
	lead.Submit("Goal", "Look up ORD-1042, then refund ₹200 and delete customer CUST-3")
	for _, text := range []string{"Read-only tools are allowed", "A financial action needs approval", "nobody can approve it"} {
		lead.See(text)
	}
	lead.Click("Run plan")
	lead.See("someone else must approve it")
	lead.See("Approvals 1")
	wantRefunded("")

	colleague := chromium.Open(server.URL + "/approvals")
	colleague.Fill("Email", "night@example.com")
	colleague.Submit("Password", password)
	colleague.See("ORD-1042")
	colleague.Click("Approve")
	colleague.Click("Approve and run")
	colleague.See("Nothing is waiting")

	lead.See("Approved by Night shift")
	lead.See("Completed")
	wantRefunded("200")

	t.Log("a rule is checked and tried before it is saved")
	lead.Click("Policies")
	lead.Click("Add rule")
	lead.Fill("Name", "Small refunds")
	lead.Fill("Tools", "issue_refund")
	lead.Choose("Verdict", "Allow")
	lead.Fill("Condition", "arguments.amont < 500")
	lead.Click("Try and save")
	lead.Until(`document.querySelector("[data-field=when] .field-error")?.textContent.includes("amont")`)
	lead.ExpectError("400")
	lead.Fill("Condition", "arguments.amount < 500")
	lead.Click("Try and save")
	lead.See("1 of the last 3 calls would get another verdict")
	lead.Click("Save policy")
	lead.See("The policy is in force")

	t.Log("the kill switch overrides the rule")
	lead.Click("Security")
	lead.Click("Halt all calls")
	lead.See("Order lookups stop too")
	lead.Click("Halt all calls")
	lead.See("Resume calls")
	lead.Click("Run review")
	lead.Submit("Goal", "Refund ₹100 on ORD-1042")
	lead.See("An operator has halted all calls")
	lead.Miss("Run plan")
}
