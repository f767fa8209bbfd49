package e2e_test

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"sahayak/internal/app"
	"sahayak/internal/app/apptest"
	"sahayak/internal/app/browser"
)

func TestExportingAndErasingACustomer(t *testing.T) {
	chromium, server := browser.Start(t), apptest.Start(t, func(c *app.Config) { c.Retention.RunDays = 90 })
	server.Admin(t).Do(http.MethodPut, "/api/orders/ORD-70001", `{"status":"Shipped","phone":"+919876543210","email":"asha@example.com"}`).OK()
	server.Public(t).Chat("demo").Say("Where is my order ORD-70001? My email is asha@example.com")
	handoff := server.Public(t).Chat("demo")
	handoff.Say("I want to talk to a human agent")
	handoff.Say("9876543210")
	lead := setUp(t, chromium, server, "Support lead")

	lead.Click("Settings")
	lead.Click("Privacy")
	lead.See("90 days")
	lead.Submit("Phone", "98765 43210")
	lead.See("1, with 1 message")
	lead.Click("Read")
	lead.See("I want to talk to a human agent")
	lead.Click("Close")
	lead.Click("Include")
	lead.See("2, with 3 messages")
	if export := string(lead.Download("Export", filepath.Join(t.TempDir(), "customer.json"))); !strings.Contains(export, "human agent") {
		t.Errorf("the export lacks the included conversation:\n%s", export)
	}

	lead.Click("Erase")
	lead.See("Staff lose 1 open ticket.")
	lead.Click("Erase for good")
	lead.See("1 order, 2 conversations, 1 ticket.")
	lead.Submit("Email", "asha@example.com")
	lead.See("Nothing is stored about this customer.")
}
