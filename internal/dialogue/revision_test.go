package dialogue_test

import (
	"net/http"
	"testing"

	"sahayak/internal/app/apptest"
	"sahayak/internal/run"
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

func TestALaterConversationReachesTheFiledRequest(t *testing.T) {
	s := newShop(t, apptest.Start(t), "")
	first := s.chat()
	first.expect("cancel order 1043", "verification")
	first.expect(phone, "confirmation")
	filed := first.expect("yes", "", "TKT-").TicketID

	if got := s.chat().expect("please don't cancel order 1043", "", "earlier chat"); got.TicketID != "" || len(s.tickets()) != 1 {
		t.Errorf("without proof: %q, %+v", got.Response, s.tickets())
	}

	later := s.chat()
	later.expect("what is the status of my refund for order 1043", "verification")
	later.expect(phone, "", filed)
	later.expect("don't cancel it", "", "no longer want", filed)
	s.chat().expect("don't cancel order 1043, my phone is "+phone, "", "no longer want", filed)
}

func TestAPhoneBesideAnAddressIsMasked(t *testing.T) {
	s := newShop(t, apptest.Start(t), "")
	c := s.chat()
	c.expect("where is order 1042", "verification")
	got := c.expect("asha@example.com or 1512 3456789", "", "in transit")
	logged := apptest.Decode[run.Run](s.admin.Do(http.MethodGet, "/api/logs/"+got.RunID.String(), nil).OK())
	if logged.Message != "[EMAIL] or [PHONE]" {
		t.Errorf("logged %q", logged.Message)
	}
}
