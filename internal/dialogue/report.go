package dialogue

import (
	"context"
	"strings"
	"time"

	"sahayak/internal/agent"
	"sahayak/internal/nlu/language"
	"sahayak/internal/order"
	"sahayak/internal/reply"
	"sahayak/internal/run"
	"sahayak/internal/tool"
)

// status is an order status that the bot can put into a sentence.
type status struct {
	hindi string
	// final means that no parcel is on its way.
	final bool
}

var statuses = map[string]status{
	"pending":          {hindi: "लंबित है"},
	"confirmed":        {hindi: "कन्फ़र्म हो चुका है"},
	"processing":       {hindi: "तैयार हो रहा है"},
	"on hold":          {hindi: "रुका हुआ है"},
	"packed":           {hindi: "पैक हो चुका है"},
	"shipped":          {hindi: "भेजा जा चुका है"},
	"in transit":       {hindi: "रास्ते में है"},
	"out for delivery": {hindi: "डिलीवरी के लिए निकल चुका है"},
	"delayed":          {hindi: "देरी से चल रहा है"},
	"delivered":        {hindi: "डिलीवर हो चुका है", final: true},
	"cancelled":        {hindi: "रद्द हो चुका है", final: true},
	"returned":         {hindi: "वापस हो चुका है", final: true},
	"refunded":         {hindi: "रिफ़ंड हो चुका है", final: true},
}

// report tells the customer about their order, in the store's own facts.
func (t *Turn) report(ctx context.Context, o order.Order, about agent.Report) error {
	defer func() { t.Reply.Source = run.FromTool }()
	if about == agent.ReportRefund && (o.RefundStatus != "" || o.RefundAmount != "") {
		if o.RefundStatus == "" {
			t.sayStatus(o)
		}
		t.say(reply.RefundStatus, reply.Values{"order": o.ID, "status": o.RefundStatus})
		if o.RefundAmount != "" {
			t.say(reply.RefundAmount, reply.Values{"amount": strings.TrimSpace(o.RefundAmount + " " + o.Currency)})
		}
		return nil
	}

	final := t.sayStatus(o)
	switch {
	case about == agent.ReportRefund && !strings.EqualFold(o.Status, "refunded"):
		return t.reportNoRefund(ctx, o)
	case !final:
		t.say(reply.OrderETA, reply.Values{"eta": t.date(o.ETA)})
		if o.ETA == "" && about == agent.ReportArrival {
			t.say(reply.OrderNoETA, nil)
		}
		t.say(reply.OrderCarrier, reply.Values{"carrier": o.Carrier})
		t.say(reply.OrderTracking, reply.Values{"tracking": o.TrackingNumber})
		t.say(reply.OrderLink, reply.Values{"link": o.TrackingURL})
	}
	return nil
}

func (t *Turn) sayStatus(o order.Order) (final bool) {
	known, ok := statuses[strings.ToLower(o.Status)]
	line, wording := reply.OrderIs, o.Status
	switch {
	case !ok:
		line = reply.OrderStatus
	case t.State.Language == language.Hindi:
		wording = known.hindi + " (" + o.Status + ")"
	case t.State.Language != language.Hinglish:
		wording = strings.ToLower(o.Status)
	}
	t.say(line, reply.Values{"order": o.ID, "status": wording})
	return known.final
}

// reportNoRefund points to the order's open request, whichever conversation made it.
func (t *Turn) reportNoRefund(ctx context.Context, o order.Order) error {
	t.say(reply.RefundNone, nil)
	for i := range t.Agent.Intents {
		in := &t.Agent.Intents[i]
		if in.Tool != tool.CreateTicket || !in.NeedsOrder() {
			continue
		}
		if filed, err := t.Tickets.Filed(ctx, o.ID, in.Name); err != nil || filed != "" {
			t.announce(reply.OrderTicket, filed)
			return err
		}
	}
	t.offerPerson(t.Masked)
	return nil
}

// date spells out an ISO date, and leaves any other text as the store wrote it.
func (t *Turn) date(written string) string {
	day, err := time.Parse(time.DateOnly, written)
	if err != nil {
		return written
	}
	return reply.Date(day, t.State.Language)
}
