package dialogue_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"sahayak/internal/app/apptest"
	"sahayak/internal/order"
	"sahayak/internal/run"
)

func TestOwnership(t *testing.T) {
	server := apptest.Start(t)

	t.Run("no field tells an unknown order from someone else's", func(t *testing.T) {
		s := newShop(t, server, "")
		ticketNumber := regexp.MustCompile(`TKT-\d+`)
		transcript := func(opening, number string) string {
			var outcomes []run.Outcome
			c := s.chat()
			for _, message := range []string{opening, "#" + number, "9000000001", "nobody@example.com", "9000000002"} {
				outcome := c.Say(message).Outcome
				// The classifier reads the digits themselves, and knows no orders.
				outcome.Classification.Ranking = nil
				outcomes = append(outcomes, outcome)
			}
			encoded, err := json.Marshal(outcomes)
			if err != nil {
				t.Fatal(err)
			}
			return ticketNumber.ReplaceAllString(strings.ReplaceAll(string(encoded), number, "N"), "T")
		}
		// The later rounds reach the limit of guesses at each number.
		for _, opening := range []string{"where is my order", "I want a refund", "my item is broken"} {
			if theirs, unknown := transcript(opening, "1042"), transcript(opening, "7731"); theirs != unknown {
				t.Errorf("%q:\n%s\n%s", opening, theirs, unknown)
			}
		}
	})

	t.Run("a request from two conversations is one ticket", func(t *testing.T) {
		s := newShop(t, server, "")
		first, second := s.chat(), s.chat()
		first.expect("refund order 1044, phone "+phone, "confirmation")
		second.expect("I want a refund for #1044, email asha@example.com", "confirmation")
		filed := first.expect("yes", "").TicketID
		second.expect("yes", "", "already", filed)
		s.chat().expect("refund order 1044", "verification")
		if got := s.tickets(); len(got) != 1 {
			t.Errorf("tickets: %+v", got)
		}
	})

	t.Run("guesses at an order count across conversations", func(t *testing.T) {
		s := newShop(t, server, "")
		owner := s.chat()
		owner.expect("where is order 1042, phone "+phone, "", "in transit")
		for i := range order.MaxGuesses {
			s.chat().expect(fmt.Sprintf("where is order 1042, phone 900000000%d", i), "verification", "couldn't find")
		}
		s.chat().expect("where is order ORD-1042, phone "+phone, "", "couldn't match", "TKT-")
		owner.expect("when will it arrive", "", "14 March")
		server.SetTime(time.Now().Add(order.GuessWindow + time.Minute))
		s.chat().expect("where is order 1042, phone "+phone, "", "in transit")
	})
}
