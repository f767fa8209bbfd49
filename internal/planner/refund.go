package planner

import (
	"context"
	"slices"
	"strings"

	"sahayak/internal/agent"
	"sahayak/internal/nlu/text"
	"sahayak/internal/order"
	"sahayak/internal/tool"
)

// wholeRefund is every word that a request for a whole refund may have, besides
// links. Any other might limit it: "refund half", "refund the shipping".
var wholeRefund = strings.Fields(`refund reimburse issue process give send please a the it this that them their his her customer of in
	full fully whole entire total amount money back uska iska use ise usko ko ke pura poora pure poore paisa paise wapas kar karo kardo do
	रिफंड रिफ़ंड उसका इसका पूरा पैसा पैसे वापस कर करो दो`)

// fillWholeRefunds does nothing if some part of the goal may limit a refund. Such
// a part, "…, but only half", is left unplanned or taken for a customer's request.
func (p *Planner) fillWholeRefunds(ctx context.Context, a *agent.Snapshot, plan *Plan) {
	if len(plan.Unplanned) > 0 {
		return
	}
	for _, step := range slices.Backward(plan.Steps) {
		if step.Tool == tool.CreateTicket || step.Tool == tool.OrderLookup {
			return
		}
		p.fillWholeRefund(ctx, a, step)
	}
}

// fillWholeRefund gives "refund it" the amount that is left on a sample order.
// Samples are public; a real order is never read to make a plan.
func (p *Planner) fillWholeRefund(ctx context.Context, a *agent.Snapshot, step Step) {
	number := step.Arguments.Text(orderID)
	if step.Tool != tool.IssueRefund || !a.Toolset[step.Tool].Sample || step.Arguments["amount"] != nil || !asksForWhole(step.Why, number) {
		return
	}
	orders, _ := p.Store.OrdersByCore(ctx, a.ID, order.Number(number).Core()) // without an amount, the step is blocked
	for _, o := range orders {
		if left := tool.LeftToRefund(o); o.Sample && left > 0 && order.Number(number).Names(order.Number(o.ID)) {
			step.Arguments["amount"] = left
		}
	}
}

func asksForWhole(clause, number string) bool {
	rest := text.Analyze(strings.Replace(clause, number, "", 1))
	return !slices.ContainsFunc(rest.Tokens, func(token text.Token) bool {
		return !slices.Contains(wholeRefund, token.Lower) && !slices.Contains(links, token.Lower)
	})
}
