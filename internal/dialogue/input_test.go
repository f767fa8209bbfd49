package dialogue_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"sahayak/internal/app/apptest"
)

const bookRepair = `{
	"name": "book_repair", "label": {"english": "Book a repair"}, "action": "tool_call", "tool": "book", "faq": "never", "confirm": true,
	"examples": ["book a technician visit", "schedule a technician", "send a technician to my home", "I need a technician visit",
		"technician bhej do", "can a technician come", "book a repair visit", "arrange a repair visit"],
	"inputs": [
		{"name": "choice", "kind": "choice", "choices": ["Morning", "Evening", "Late evening"], "prompt": {"english": "Which time suits you?"}},
		{"name": "confirmation", "kind": "pattern", "pattern": "SN-[0-9]{4}", "prompt": {"english": "What is the serial number?"}},
		{"name": "units", "kind": "number", "prompt": {"english": "How many units?"}},
		{"name": "contact", "kind": "phone", "prompt": {"english": "What is your phone number?"}},
		{"name": "email", "kind": "email", "prompt": {"english": "What is your e-mail address?"}},
		{"name": "fault", "kind": "text", "prompt": {"english": "What is wrong?"}}]}`

// Three of the inputs are named like the bot's own questions, on purpose.
func TestAnOperatorsIntentCollectsInputsAndCallsItsTool(t *testing.T) {
	calls := make(chan string, 10)
	backend := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		calls <- string(body)
		fmt.Fprint(w, `{"visit": {"id": "V-77"}}`)
	}))
	defer backend.Close()
	s := newShop(t, apptest.Start(t), "")
	s.do(http.MethodPost, "/api/tools", fmt.Sprintf(`{"name": "book", "category": "internal_write", "parameters": {"type": "object"},
		"request": {"method": "POST", "url": %q}, "reply": {"english": "Your visit is {visit.id}."}}`, backend.URL))
	s.do(http.MethodPost, "/api/intents", bookRepair)

	c := s.chat()
	c.expect("book a technician visit", "choice", "Morning / Evening")
	c.expect("late evening please", "confirmation", "serial")
	c.expect("yes", "confirmation", "didn't get that")
	c.expect("it says SN-4471", "units")
	c.expect("is cash on delivery available for 3500?", "units", "4,000")
	c.expect("2", "contact")
	c.expect("98765 43210", "email")
	c.expect("asha@example.com", "fault")
	c.expect("the fan is broken and makes a noise", "confirmation", "Late evening", "SN-4471")
	c.expect("no, make it morning", "confirmation", "Morning")
	if len(calls) > 0 {
		t.Fatal("the tool was called before a yes")
	}
	c.expect("yes", "", "Your visit is V-77.")
	c.expect("yes", "")
	want := `{"choice":"Morning","confirmation":"SN-4471","contact":"98765 43210","email":"asha@example.com","fault":"the fan is broken and makes a noise","units":2}`
	if got := <-calls; got != want || len(calls) > 0 {
		t.Errorf("the tool got %s and %d more calls, want only %s", got, len(calls), want)
	}
	if logs := s.do(http.MethodGet, "/api/logs", nil).Body; strings.Contains(logs, "43210") || strings.Contains(logs, "asha@") {
		t.Errorf("the log holds a contact: %s", logs)
	}

	c = s.chat()
	c.expect("book a technician visit in the morning for SN-1234", "units")
	c.expect("a few", "units")
	c.expect("2 or 3", "contact", "TKT-")
	if got := s.tickets(); len(got) != 1 || got[0].Details["confirmation"] != "SN-1234" || len(calls) > 0 {
		t.Errorf("%d calls, and the tickets %+v", len(calls), got)
	}
}

func TestAConfirmationNamesTheOrderThatTheToolWillGet(t *testing.T) {
	s := newShop(t, apptest.Start(t), "")
	s.do(http.MethodPost, "/api/tools", `{"name": "book", "category": "internal_write", "parameters": {"type": "object"},
		"request": {"method": "POST", "url": "https://repairs.example"}, "reply": {"english": "Booked."}}`)
	s.do(http.MethodPost, "/api/intents", `{"name": "book_repair", "action": "tool_call", "tool": "book", "faq": "never", "confirm": true,
		"examples": ["book a technician visit", "schedule a technician", "technician bhej do"], "inputs": [{"name": "orderId", "kind": "order"}]}`)

	c := s.chat()
	c.expect("book a technician visit", "orderId")
	c.expect("1043", "verification")
	c.expect(phone, "confirmation", "1043")
}
