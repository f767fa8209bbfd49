package dialogue_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"sahayak/internal/app/apptest"
	"sahayak/internal/pipeline"
	"sahayak/internal/run"
)

func TestARequestSurvivesRestarts(t *testing.T) {
	s := newShop(t, apptest.Start(t), "")
	c := s.chat()
	c.expect("order 1043 ka address badalna hai", "verification")
	s.server.Restart()
	c.expect(phone, "newAddress")
	c.expect("12 Lake Road, Kochi", "confirmation")
	s.server.Restart()
	c.expect("ok", "", "darj ho gayi")
	if got := s.tickets(); len(got) != 1 || got[0].OrderID != "#1043" || got[0].Details["newAddress"] != "12 Lake Road, Kochi" {
		t.Errorf("tickets: %+v", got)
	}
}

func TestTwoDaysOfSilenceForgetTheRequestAndTheProof(t *testing.T) {
	s := newShop(t, apptest.Start(t), "")
	c := s.chat()
	c.expect("cancel order 1043, my phone is "+phone, "confirmation")
	s.server.SetTime(time.Now().Add(48 * time.Hour))
	c.expect("yes", "")
	c.expect("where is my order", "orderId")
	c.expect("1043", "verification")
	if got := s.tickets(); len(got) != 0 {
		t.Errorf("tickets: %+v", got)
	}
}

func TestAHolidayHandoffNamesTheNextOpening(t *testing.T) {
	s := newShop(t, apptest.Start(t), `, "hours": {"timeZone": "Asia/Kolkata", "holidays": ["2031-08-15"],
		"shifts": [{"days": ["mon", "tue", "wed", "thu", "fri"], "open": "10:00", "close": "18:00"}]}`)
	s.server.SetTime(time.Date(2031, 8, 14, 20, 30, 0, 0, time.UTC)) // 02:00 on Friday the 15th in India
	c := s.chat()
	c.expect("return policy kya hai", "", "15 din")
	c.expect("kisi insaan se baat karao", "contact", "TKT-", "Monday, 18 August 2031, 10:00 IST")
	if got := s.tickets(); len(got) != 1 {
		t.Errorf("tickets: %+v", got)
	}
}

// connectStore makes the shop's orders come from a stand-in.
func (s shop) connectStore(handler http.HandlerFunc) {
	store := httptest.NewServer(handler)
	s.t.Cleanup(store.Close)
	s.do(http.MethodPut, "/api/tools/order_lookup", fmt.Sprintf(`{"retries": 0, "timeoutMs": 30000, "source": {"kind": "http",
		"request": {"url": "%s/orders/{orderId}"}, "mapping": {"status": "state", "phone": "phone"}}}`, store.URL))
}

func TestATakeoverDuringASlowLookupSilencesTheBot(t *testing.T) {
	s := newShop(t, apptest.Start(t), "")
	asked, release := make(chan struct{}), make(chan struct{})
	signal := sync.OnceFunc(func() { close(asked) })
	s.connectStore(func(w http.ResponseWriter, _ *http.Request) {
		signal()
		<-release
		fmt.Fprintf(w, `{"state": "Shipped", "phone": %q}`, phone)
	})
	c := s.chat()
	handoff := c.expect("agent se baat karao", "contact")
	c.expect("order 1042 kahan hai", "verification")

	var got pipeline.Response
	var lookup sync.WaitGroup
	lookup.Go(func() { got = c.Say(phone) })
	<-asked
	replied := s.admin.Do(http.MethodPost, "/api/tickets/"+handoff.TicketID+"/reply", `{"text": "Main dekhti hoon."}`)
	close(release)
	lookup.Wait()
	if replied.OK(); got.Source != run.FromNobody || got.Response != "" {
		t.Errorf("got %q from %s", got.Response, got.Source)
	}
}

func TestAStoreThatIsDownIsNeverNotFound(t *testing.T) {
	s := newShop(t, apptest.Start(t), "")
	s.connectStore(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) })
	c := s.chat()
	c.expect("cancel order 1042", "verification")
	c.expect(phone, "handoff", "can't check right now")
	c.expect("where is my order", "", "can't check right now", "TKT-")
	if got := s.tickets(); len(got) != 1 || got[0].OrderID != "" || got[0].Details["unverifiedOrder"] != "1042" {
		t.Errorf("tickets: %+v", got)
	}
}
