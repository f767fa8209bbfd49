package connector

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"sahayak/internal/httpcall"
	"sahayak/internal/order"
	"sahayak/internal/outbound"
)

const defaultAPIVersion = "2026-10"

//go:embed shopify.graphql
var shopifyQuery string

// shopify searches the Admin API by order name.
type shopify struct {
	endpoint string
	tokens   *shopifyTokens
}

func newShopify(base, version string, credentials httpcall.Credentials) shopify {
	return shopify{
		endpoint: base + "/admin/api/" + cmp.Or(version, defaultAPIVersion) + "/graphql.json",
		tokens:   &shopifyTokens{endpoint: base + "/admin/oauth/access_token", credentials: credentials},
	}
}

type shopifyVariables struct {
	Search string `json:"q"`
	After  string `json:"after,omitempty"`
}

type shopifyReply struct {
	Data struct {
		Shop   struct{ IANATimezone string }
		Orders *struct {
			Nodes    []shopifyOrder
			PageInfo struct {
				HasNextPage bool
				EndCursor   string
			}
		}
	}
	Errors     []struct{ Extensions struct{ Code string } }
	Extensions struct {
		Cost struct {
			RequestedQueryCost float64
			ThrottleStatus     struct{ CurrentlyAvailable, RestoreRate float64 }
		}
	}
}

// find reads every page, since two orders can have one name.
func (s shopify) find(ctx context.Context, l *lookup) ([]order.Order, error) {
	var found []order.Order
	variables := shopifyVariables{Search: searchByName(l.spellings.all)}
	for range maxPages {
		reply, err := s.query(ctx, l, variables)
		if err != nil {
			return nil, err
		}
		page := reply.Data.Orders
		for _, node := range page.Nodes {
			if l.wants(node.Name) {
				found = append(found, node.order(reply.Data.Shop.IANATimezone))
			}
		}
		if !page.PageInfo.HasNextPage {
			return found, nil
		}
		variables.After = page.PageInfo.EndCursor
	}
	if len(found) == 0 {
		return nil, errTooManyResults
	}
	return found, nil
}

// searchByName asks for each spelling with and without Shopify's usual "#".
func searchByName(spellings []string) string {
	var terms []string
	for _, spelling := range spellings {
		name := strings.TrimPrefix(spelling, "#")
		if term := `name:"#` + name + `" OR name:"` + name + `"`; !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	return strings.Join(terms, " OR ")
}

func (s shopify) query(ctx context.Context, l *lookup, variables shopifyVariables) (shopifyReply, error) {
	body, _ := json.Marshal(struct { // strings cannot fail
		Query     string           `json:"query"`
		Variables shopifyVariables `json:"variables"`
	}{shopifyQuery, variables})
	response, err := s.tokens.use(ctx, l, func(token string) (outbound.Response, error) {
		return l.send(ctx, outbound.Request{
			Method: http.MethodPost, URL: s.endpoint, Body: body, RetryIf: throttled,
			Header: http.Header{"Content-Type": {"application/json"}, "X-Shopify-Access-Token": {token}},
		})
	})
	var reply shopifyReply
	if err == nil {
		err = decode(response, &reply)
	}
	return reply, cmp.Or(err, reply.err())
}

// err refuses partial data too: an order without its contacts would turn its
// owner away.
func (r shopifyReply) err() error {
	switch {
	case r.has("ACCESS_DENIED"):
		return failure(ErrCredentials, "the app needs the read_orders scope, and access to customers' e-mail, phone and address")
	case r.has("THROTTLED"):
		return failure(ErrUnavailable, "Shopify is limiting the app's calls")
	case r.has("undefinedField"):
		return failure(ErrAddress, "this apiVersion lacks a field that is needed; use %s", defaultAPIVersion)
	case len(r.Errors) > 0:
		return failure(ErrUnavailable, "Shopify could not run the query")
	case r.Data.Orders == nil:
		return failure(ErrAddress, "its reply is not that of Shopify's Admin API")
	}
	return nil
}

func (r shopifyReply) has(code string) bool {
	for _, e := range r.Errors {
		if e.Extensions.Code == code {
			return true
		}
	}
	return false
}

// throttled finds the limit that Shopify reports inside a 200, and how long its
// bucket takes to refill.
func throttled(response outbound.Response) (wait time.Duration, retry bool) {
	var reply shopifyReply
	if json.Unmarshal(response.Body, &reply) != nil || !reply.has("THROTTLED") {
		return 0, false
	}
	cost := reply.Extensions.Cost
	if bucket := cost.ThrottleStatus; bucket.RestoreRate > 0 {
		seconds := (cost.RequestedQueryCost - bucket.CurrentlyAvailable) / bucket.RestoreRate
		wait = time.Duration(min(max(seconds, 0), time.Hour.Seconds()) * float64(time.Second))
	}
	return wait, true
}
