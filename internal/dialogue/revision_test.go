package dialogue_test

import (
	"net/http"
	"testing"

	"sahayak/internal/app/apptest"
	"sahayak/internal/ticket"
)

func TestASecondNewAddressReplacesTheFirstOnOneTicket(t *testing.T) {
	server := apptest.Start(t)
	for _, address := range []string{"12 Lake Road, Pune", "7 Hill Street, Nashik"} {
		chat := server.Public(t).Chat("demo")
		chat.Say("change the address on ORD-1043")
		chat.Say(address)
		filed := chat.Say("yes")

		tickets := apptest.Items[ticket.Ticket](server.Admin(t).Do(http.MethodGet, "/api/tickets", nil))
		if len(tickets) != 1 || tickets[0].ID != filed.TicketID || tickets[0].Details["newAddress"] != address {
			t.Fatalf("after %q, answered with %q: %+v", address, filed.Response, tickets)
		}
	}
}
