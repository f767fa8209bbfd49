package connector

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"sahayak/internal/httpcall"
	"sahayak/internal/order"
	"sahayak/internal/outbound"
)

// wooFields spares the store the rest of each order.
const wooFields = "id,number,status,currency,total,customer_id,billing,shipping,line_items,refunds,meta_data"

// wooCommerce reads the REST API, which has no filter for the number that the
// customer sees. Whatever it returns is only a candidate.
type wooCommerce struct {
	endpoint    string
	trackingKey string
	auth        wooAuth
}

func newWooCommerce(base string, config Config, credentials httpcall.Credentials) wooCommerce {
	return wooCommerce{
		endpoint:    base + "/wp-json/wc/v3/orders",
		trackingKey: config.TrackingMetaKey,
		auth: wooAuth{
			key: credentials[ConsumerKey], secret: credentials[ConsumerSecret],
			signs: !strings.HasPrefix(strings.ToLower(base), "https:"), inQuery: config.CredentialsInQuery,
		},
	}
}

func (w wooCommerce) find(ctx context.Context, l *lookup) ([]order.Order, error) {
	found, complete, err := w.search(ctx, l)
	if err == nil && len(found) == 0 {
		// Some stores' search misses numbers, and without a plugin the number is the id.
		found, err = w.byID(ctx, l)
	}
	if err == nil && len(found) == 0 && !complete {
		err = errTooManyResults
	}
	return found, err
}

// search stops at the first page that has the order.
func (w wooCommerce) search(ctx context.Context, l *lookup) (found []order.Order, complete bool, err error) {
	for page := 1; page <= maxPages; page++ {
		reply, err := w.get(ctx, l, "", url.Values{"search": {l.spellings.bare}, "per_page": {"100"}, "page": {strconv.Itoa(page)}})
		if err != nil {
			return nil, false, err
		}
		var candidates []wooOrder
		if err := w.decode(reply, &candidates); err != nil {
			return nil, false, err
		}
		found, err = w.pick(l, candidates...)
		pages, _ := strconv.Atoi(reply.Header.Get("X-WP-TotalPages"))
		if err != nil || len(found) > 0 || page >= pages {
			return found, true, err
		}
	}
	return nil, false, nil
}

func (w wooCommerce) byID(ctx context.Context, l *lookup) ([]order.Order, error) {
	id, _ := strconv.ParseInt(l.spellings.bare, 10, 64)
	if id <= 0 {
		return nil, nil
	}
	reply, err := w.get(ctx, l, "/"+strconv.FormatInt(id, 10), url.Values{})
	if err != nil || strings.HasSuffix(wooErrorCode(reply), "_invalid_id") {
		return nil, err
	}
	var candidate wooOrder
	if err := w.decode(reply, &candidate); err != nil {
		return nil, err
	}
	return w.pick(l, candidate)
}

func (w wooCommerce) pick(l *lookup, candidates ...wooOrder) ([]order.Order, error) {
	var found []order.Order
	for _, candidate := range candidates {
		if candidate.Status == "" {
			return nil, failure(ErrAddress, "its reply is not that of WooCommerce's REST API")
		}
		if l.wants(string(candidate.Number)) && candidate.wasPlaced() {
			found = append(found, candidate.order(w.trackingKey))
		}
	}
	return found, nil
}

func (w wooCommerce) get(ctx context.Context, l *lookup, path string, query url.Values) (outbound.Response, error) {
	query.Set("_fields", wooFields)
	for {
		reply, err := l.send(ctx, w.auth.request(w.endpoint+path, query))
		// A signature is good once, so a retry may be refused for repeating it. Each
		// round uses up a retry.
		if !w.auth.signs || reply.Status != http.StatusUnauthorized || reply.Attempts == 1 {
			return reply, err
		}
	}
}

func (w wooCommerce) decode(reply outbound.Response, into any) error {
	switch code := wooErrorCode(reply); {
	case code == "rest_no_route":
		return failure(ErrAddress, "the site has no WooCommerce REST API; check baseUrl, and that WooCommerce is active")
	case reply.Status == http.StatusNotFound:
		return failure(ErrAddress, "it answered HTTP 404; check baseUrl, and that permalinks are not set to Plain")
	case reply.Status == http.StatusUnauthorized && code == "woocommerce_rest_cannot_view" && !w.auth.signs && !w.auth.inQuery:
		return failure(ErrCredentials, "check %s; if the host strips the Authorization header, set credentialsInQuery", ConsumerKey)
	}
	return decode(reply, into)
}

func wooErrorCode(reply outbound.Response) string {
	var problem struct{ Code string }
	if reply.Status >= http.StatusBadRequest {
		_ = json.Unmarshal(reply.Body, &problem) // a reply of another form has no code
	}
	return problem.Code
}
