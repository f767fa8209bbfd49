package main

import (
	"context"
	"fmt"
	"log"
	"net/url"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"sahayak/internal/client"
	"sahayak/internal/llm/standin"
	"sahayak/internal/pipeline"
	"sahayak/scripts/internal/product"
)

// What the usual installation holds.
const (
	runs      = 100_000
	tickets   = 500 // all open
	calls     = 5_000
	approvals = 100 // all waiting
	orders    = 30_000
	faqs      = 300
	turns     = 20 // of its longest conversation
)

// samples are what the log is made of.
var samples = []string{
	askForPolicy, askForPerson, "Where is my order ORD-12345?", "Mera order kahan hai?", "डिलीवरी में कितने दिन लगते हैं?",
	"Hello", "Thanks!", "Do you sell bicycles?", "Cancel ORD-1043", "I want a refund", "My lamp came broken", "'; DROP TABLE orders; --",
}

const (
	askForPolicy = "What is your return policy?"
	askForPerson = "I want to talk to a person"
)

// site is an installation. Its size multiplies what it holds, and the inputs that grow.
type site struct {
	*product.Sahayak
	size     int
	binary   product.Binary
	provider *standin.Server
	client   *client.Client
	// long is the last reply of its longest conversation.
	long pipeline.Response
	// asked counts the orders that have been asked about, and imported those that it has.
	asked    atomic.Int64
	imported int
}

func (s *site) start(after *cleanups) error {
	s.provider = standin.Start(after, standin.Says("Delivery to Pune takes three to five working days."))
	address, err := url.Parse(s.provider.URL)
	if err != nil {
		return err
	}
	if s.Sahayak, err = s.binary.Start("SAHAYAK_LOG_LEVEL=warn", "SAHAYAK_ALLOW_HOSTS="+address.Host); err != nil {
		return err
	}
	after.Cleanup(func() {
		s.client.Close()
		if err := s.Close(); err != nil {
			log.Print(err)
		}
	})
	return s.connect()
}

func (s *site) connect() (err error) {
	s.client, err = client.New("http://"+s.Address, product.AdminKey)
	return err
}

func (s *site) amount(usual int) int { return s.size * max(1, int(float64(usual)**share)) }

// nextOrder steps by a prime, to scatter the lookups.
func (s *site) nextOrder() int { return int(s.asked.Add(1)) * 7919 % s.amount(orders) }

func (s *site) fill() error {
	started := time.Now()
	s.imported = s.amount(orders)
	err := inOrder(
		chat(samples...),
		func(s *site) error { s.client.Close(); return s.FillLog(s.amount(runs)) },
		(*site).connect,
		func(s *site) error { return s.Import("orders", product.Orders(0, s.imported)) },
		func(s *site) error { return s.Import("knowledge", product.FAQs(s.amount(faqs))) },
		many(tickets, chat(askForPerson)),
		setPolicy,
		many(calls, refund(300, "allow")),
		many(approvals, refund(900, "pending")),
		inOrder(slices.Repeat([]step{sayMore}, turns*s.size)...),
		post("/api/providers", `"name"`, func(s *site) string {
			return fmt.Sprintf(`{"name":"stand-in","baseUrl":%q,"apiKey":"none","region":"in","models":[{"id":"small"}]}`, s.provider.URL)
		}),
	)(s)
	log.Printf("filled the installation of size %d in %v", s.size, time.Since(started).Round(time.Second))
	return err
}

// many takes a step over several connections at once, so many times at the usual size.
func many(usual int, do step) step {
	return func(s *site) error {
		group, failed := errgroup.WithContext(context.Background())
		group.SetLimit(16)
		for n := 0; n < s.amount(usual) && failed.Err() == nil; n++ {
			group.Go(func() error { return do(s) })
		}
		return group.Wait()
	}
}
