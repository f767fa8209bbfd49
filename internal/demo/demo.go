// Package demo is the fictional store that a new installation starts with.
package demo

import (
	"bytes"
	"context"
	_ "embed"
	"iter"

	"sahayak/internal/agent"
	"sahayak/internal/order"
	"sahayak/internal/order/sheet"
	"sahayak/internal/table"
	"sahayak/internal/tool"
)

// AgentID is the demo agent's.
const AgentID = "demo"

var (
	//go:embed faqs.csv
	faqs []byte
	//go:embed orders.csv
	orders []byte
)

// Samples is where the sample orders and customers go.
type Samples interface {
	AddSampleCustomers(ctx context.Context, agentID string, customers []tool.SampleCustomer) error
	ImportOrders(ctx context.Context, agentID string, orders iter.Seq2[order.Order, error]) (int, error)
}

// Install creates the demo agent and its sample orders. It is safe to repeat.
func Install(ctx context.Context, agents *agent.Registry, store Samples) error {
	if _, err := agents.Get(AgentID); err != nil {
		d, err := Definition()
		if err != nil {
			return err
		}
		if _, err := agents.Create(ctx, d, agent.Revision{Author: "Sahayak", Summary: "Set up the demo store"}); err != nil {
			return err
		}
	}
	return AddSamples(ctx, AgentID, store)
}

// AddSamples gives an agent the demo store's orders and customers.
func AddSamples(ctx context.Context, agentID string, store Samples) error {
	if err := store.AddSampleCustomers(ctx, agentID, customers); err != nil {
		return err
	}
	_, err := store.ImportOrders(ctx, agentID, func(yield func(order.Order, error) bool) {
		for o, err := range sheet.Read(bytes.NewReader(orders), table.CSV) {
			if o.Sample = true; !yield(o, err) {
				return
			}
		}
	})
	return err
}

// Definition returns the demo agent.
func Definition() (*agent.Definition, error) {
	settings := agent.DefaultSettings()
	settings.Name, settings.Public = "Demo Store", true
	d, err := agent.New(AgentID, agent.StoreTemplate, settings)
	if err != nil {
		return nil, err
	}
	for _, t := range tool.Samples() {
		agent.Tools.Put(d, t)
	}
	questions, err := agent.ReadFAQs(bytes.NewReader(faqs), table.CSV)
	questions.ApplyTo(d)
	return d, err
}
