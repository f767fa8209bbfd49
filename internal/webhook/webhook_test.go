package webhook

import (
	"bytes"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"sahayak/internal/outbound"
	"sahayak/internal/ticket"
)

// OpenSSL and the JavaScript library give this signature.
func TestSignatureMatchesOtherImplementations(t *testing.T) {
	secrets := Secrets{Current: "whsec_MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY="}
	header, err := secrets.sign("msg_1", []byte(`{"type":"ticket.created","data":{"text":"नमस्ते"}}`), time.Unix(1700000000, 0))
	if got := header.Get("Webhook-Signature"); err != nil || got != "v1,6NKOs8+XjRjVbKJn+u+IG7mVHWBsYsyAo+/EvR7EEfY=" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestTenAttemptsSpanThreeDays(t *testing.T) {
	start := time.Unix(0, 0)
	d, now := Delivery{Status: Pending}, start
	for d.Status == Pending {
		if d.record(outbound.Response{}, errors.New("down"), now); d.NextAttemptAt != nil {
			now = *d.NextAttemptAt
		}
	}
	if hours := now.Sub(start).Hours(); d.Status != Failed || d.Attempts != 10 || hours < 68 || hours > 76 {
		t.Errorf("after %.1f hours: %+v", hours, d)
	}
}

func TestWhatAReplyLeadsTo(t *testing.T) {
	now := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		status     int
		retryAfter string
		want       Status
		wait       time.Duration
	}{
		{204, "", Delivered, 0},
		{410, "60", Failed, 0},
		{302, "", Pending, 5 * time.Second},
		{429, "1", Pending, 5 * time.Second},
		{429, "-60", Pending, 5 * time.Second},
		{429, "60", Pending, time.Minute},
		{503, "Fri, 01 Jan 2027 02:00:00 GMT", Pending, 2 * time.Hour},
		{503, "99999999999999999999", Pending, 24 * time.Hour},
	} {
		d, wait := Delivery{Status: Pending}, time.Duration(0)
		if d.record(outbound.Response{Status: c.status, Header: http.Header{"Retry-After": {c.retryAfter}}}, nil, now); d.NextAttemptAt != nil {
			wait = d.NextAttemptAt.Sub(now).Round(time.Second)
		}
		if d.Status != c.want || wait != c.wait {
			t.Errorf("%+v: got %s and %v", c, d.Status, wait)
		}
	}
}

func TestBodiesStaySmall(t *testing.T) {
	long := strings.Repeat("<", 4000) // six bytes each in JSON
	crowded := ticket.Ticket{Summary: long, Details: map[string]string{}}
	for i := range 21 {
		crowded.Details[long[:62]+strconv.Itoa(i)] = long
	}
	for name, c := range map[string]struct {
		event Event
		cut   bool
	}{
		"a full reply in Hindi": {Worked(ticket.Ticket{}, ticket.Event{Text: strings.Repeat("क", 4000)}), false},
		"everything full":       {Worked(crowded, ticket.Event{Text: long}), true},
		"an escaped message":    {Wrote("a", "c", 1, long, time.Time{}), true},
	} {
		body, err := c.event.Body()
		if err != nil || len(body) >= maxBodyBytes || bytes.Contains(body, []byte(`"truncated":true`)) != c.cut {
			t.Errorf("%s: %d bytes, %v", name, len(body), err)
		}
	}
	if crowded.Details[long[:62]+"0"] != long {
		t.Error("the ticket itself was cut")
	}
}
