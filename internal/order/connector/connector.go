// Package connector finds orders in a store's own system: Shopify, WooCommerce
// or any HTTP API.
package connector

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/maypok86/otter/v2"

	"sahayak/internal/httpcall"
	"sahayak/internal/order"
	"sahayak/internal/order/plain"
	"sahayak/internal/outbound"
)

const (
	cacheLife = 30 * time.Second
	cacheSize = 1000
)

// Policy sets the terms of each request to the store.
type Policy struct {
	Timeout time.Duration // of one attempt; zero means ten seconds
	Retries int
}

// New returns the Source that a valid Config describes. Keep it: it holds the
// store's token and its answers of the last 30 seconds.
//
// An error from the Source wraps ErrCredentials, ErrAddress or ErrUnavailable.
// Its text is fit for an operator and holds no secret.
func New(config Config, credentials httpcall.Credentials, policy Policy, client *outbound.Client) order.Source {
	s := &source{prefix: config.NumberPrefix, policy: policy, client: client, scrubber: credentials.Scrubber()}
	base := strings.TrimRight(config.BaseURL, "/")
	switch config.Kind {
	case Shopify:
		s.store = newShopify(base, config.APIVersion, credentials)
	case WooCommerce:
		s.store = newWooCommerce(base, config, credentials)
	default:
		s.store = anyAPI{*config.Request, *config.Mapping, credentials}
	}
	return cached{s, otter.Must(&otter.Options[order.Number, []order.Order]{
		MaximumSize:      cacheSize,
		ExpiryCalculator: otter.ExpiryWriting[order.Number, []order.Order](cacheLife),
	})}
}

// Uncached returns a Source that always asks the store.
func Uncached(s order.Source) order.Source {
	if c, ok := s.(cached); ok {
		return c.source
	}
	return s
}

// cached remembers "no such order" too, or the time that an answer takes would
// tell whether the order exists.
type cached struct {
	source  *source
	answers *otter.Cache[order.Number, []order.Order]
}

func (c cached) Find(ctx context.Context, number order.Number) ([]order.Order, int, error) {
	if orders, ok := c.answers.GetIfPresent(number); ok {
		return slices.Clone(orders), 1, nil
	}
	orders, attempts, err := c.source.Find(ctx, number)
	if err == nil {
		c.answers.Set(number, slices.Clone(orders))
	}
	return orders, attempts, err
}

// store is the part of a Source that differs between kinds.
type store interface {
	// find returns the orders that l.wants.
	find(ctx context.Context, l *lookup) ([]order.Order, error)
}

type source struct {
	store    store
	prefix   string
	policy   Policy
	client   *outbound.Client
	scrubber *strings.Replacer
}

func (s *source) Find(ctx context.Context, number order.Number) ([]order.Order, int, error) {
	l := &lookup{source: s, number: number, spellings: spell(number, s.prefix)}
	if l.spellings.bare == "" {
		return nil, 1, nil
	}
	orders, err := s.store.find(ctx, l)
	for i := range orders {
		s.makeFitToTell(&orders[i])
	}
	return orders, 1 + l.retries, err
}

// makeFitToTell bounds what a store sent, hides any credential in it, and turns
// codes into words.
func (s *source) makeFitToTell(o *order.Order) {
	for _, field := range []*string{
		&o.Status, &o.ETA, &o.Carrier, &o.TrackingNumber, &o.Items, &o.Total, &o.Currency, &o.RefundStatus, &o.RefundAmount,
	} {
		*field = plain.Clip(s.scrubber.Replace(strings.TrimSpace(*field)))
	}
	o.Status, o.RefundStatus = plain.Status(o.Status), plain.Status(o.RefundStatus)
	if link := o.TrackingURL; !plain.IsLink(link) || plain.Clip(s.scrubber.Replace(link)) != link {
		o.TrackingURL = ""
	}
}
