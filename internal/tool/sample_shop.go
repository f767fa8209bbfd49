package tool

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"sahayak/internal/fault"
	"sahayak/internal/guard/pii"
	"sahayak/internal/order"
	"sahayak/internal/reply"
)

// sampleShop does what the demo's tools stand for.
type sampleShop struct {
	store   SampleStore
	agentID string
}

func (s sampleShop) run(ctx context.Context, call Call) Result {
	if call.Test {
		return Result{Error: Skipped}
	}
	facts, err := samples[call.Tool].act(s, ctx, call.Arguments)
	switch {
	case err == nil:
		return Result{Success: true, Data: facts, Facts: facts, Attempts: 1}
	case fault.Is(err, fault.CodeNotFound):
		return Result{Error: NotFound, Attempts: 1, Cause: err}
	case fault.Is(err, fault.CodeInvalid):
		return Result{Error: Refused, Attempts: 1, Cause: err}
	}
	return Result{Error: Unavailable, Attempts: 1, Cause: err}
}

// LeftToRefund returns the part of a sample order's total that is not yet refunded.
func LeftToRefund(o order.Order) float64 {
	total, _ := strconv.ParseFloat(o.Total, 64)
	refunded, _ := strconv.ParseFloat(o.RefundAmount, 64)
	return rupees(total - refunded)
}

func (s sampleShop) refund(ctx context.Context, arguments Arguments) (facts reply.Values, err error) {
	amount, _ := arguments["amount"].(float64)
	err = s.store.ChangeSampleOrder(ctx, s.agentID, order.Number(arguments.Text("orderId")), func(o *order.Order) error {
		refunded, _ := strconv.ParseFloat(o.RefundAmount, 64)
		if left := LeftToRefund(*o); amount > left || amount != rupees(amount) {
			return fault.Invalid("amount", "must be in whole paise, and at most the %v that is left to refund", left)
		}
		o.RefundStatus, o.RefundAmount = "Partially Refunded", decimal(rupees(refunded+amount))
		if LeftToRefund(*o) == 0 {
			o.RefundStatus = "Refunded"
		}
		facts = reply.Values{"orderId": o.ID, "amount": decimal(amount), "refundedInAll": o.RefundAmount}
		return nil
	})
	return facts, err
}

func rupees(amount float64) float64 { return math.Round(amount*100) / 100 }

func decimal(amount float64) string { return strconv.FormatFloat(amount, 'f', -1, 64) }

func (s sampleShop) notify(ctx context.Context, arguments Arguments) (reply.Values, error) {
	customers, err := s.store.SampleCustomers(ctx, s.agentID)
	if err != nil {
		return nil, err
	}
	id, number := arguments.Text("customerId"), order.Number(arguments.Text("orderId"))
	var to []string
	for _, c := range customers {
		owns := slices.ContainsFunc(c.Orders, func(own string) bool { return number.Names(order.Number(own)) })
		if (id == "" || strings.EqualFold(id, c.ID)) && (number == "" || owns) {
			to = append(to, c.ID)
		}
	}
	if len(to) == 0 {
		return nil, fault.New(fault.CodeNotFound, "no sample customer matches")
	}
	return reply.Values{"to": strings.Join(to, ", ")}, s.store.AddSampleNotice(ctx, s.agentID, to, pii.MaskText(arguments.Text("message")))
}

func (s sampleShop) forget(ctx context.Context, arguments Arguments) (reply.Values, error) {
	id := strings.ToUpper(arguments.Text("customerId"))
	return reply.Values{"customerId": id}, s.store.DeleteSampleCustomer(ctx, s.agentID, id)
}
