package standin

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// The credentials that a Shopify stand-in accepts.
const (
	AccessToken  = "stand-in-access-token"
	ClientID     = "stand-in-client-id"
	ClientSecret = "stand-in-client-secret"
)

// ShopifyOrder is an order in a Shopify stand-in. Statuses are Shopify's codes.
type ShopifyOrder struct {
	Name, Email, Phone, ShippingPhone string
	Fulfillment, Financial            string // UNFULFILLED and PAID if blank
	Total                             string
	Items, Refunds                    []string
	Parcels                           []Parcel
	Cancelled                         bool
	AgeInDays                         int
}

// Parcel is one of Shopify's fulfillments. ETA is in RFC 3339.
type Parcel struct{ Status, ETA, Carrier, Number, URL string }

// Shopify imitates the Admin API of a shop in India. Set its fields before use.
type Shopify struct {
	Server
	// ReadAllOrders lifts the 60-day window.
	ReadAllOrders bool
	// DenyContacts withholds protected customer data, as an error beside the data.
	DenyContacts bool
	// Throttle is how many queries are still to be refused inside a 200.
	Throttle int
	// TokenSeconds is the life that granted tokens are said to have.
	TokenSeconds int

	orders          []ShopifyOrder
	granted, oldest int // tokens are numbered from 1
}

// NewShopify starts a stand-in that serves plain HTTP.
func NewShopify(t testing.TB, orders ...ShopifyOrder) *Shopify {
	s := &Shopify{orders: orders, TokenSeconds: 86399, oldest: 1}
	routes := http.NewServeMux()
	routes.HandleFunc("POST /admin/oauth/access_token", s.grant)
	routes.HandleFunc("POST /admin/api/{version}/graphql.json", s.query)
	s.start(t, false, routes)
	return s
}

// RevokeTokens ends the tokens granted so far.
func (s *Shopify) RevokeTokens() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.oldest = s.granted + 1
}

// Grants returns how many tokens have been granted.
func (s *Shopify) Grants() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.granted
}

func (s *Shopify) grant(w http.ResponseWriter, r *http.Request) {
	if r.PostFormValue("grant_type") != "client_credentials" ||
		r.PostFormValue("client_id") != ClientID || r.PostFormValue("client_secret") != ClientSecret {
		answer(w, http.StatusBadRequest, object{"error": "invalid_client"})
		return
	}
	s.granted++
	answer(w, http.StatusOK, object{"access_token": fmt.Sprint("granted-", s.granted), "scope": "read_orders", "expires_in": s.TokenSeconds})
}

var nameTerm = regexp.MustCompile(`^name:"([^"\\*]+)"$`)

func (s *Shopify) query(w http.ResponseWriter, r *http.Request) {
	var request struct{ Variables struct{ Q, After string } }
	token := r.Header.Get("X-Shopify-Access-Token")
	serial, _ := strconv.Atoi(strings.TrimPrefix(token, "granted-"))
	switch {
	case token != AccessToken && (serial < s.oldest || serial > s.granted):
		answer(w, http.StatusUnauthorized, object{"errors": "[API] Invalid API key or access token (unrecognized login or wrong password)"})
	case r.Header.Get("Content-Type") != "application/json" || json.NewDecoder(r.Body).Decode(&request) != nil:
		answer(w, http.StatusBadRequest, object{"errors": object{"query": "Required parameter missing or invalid"}})
	case s.Throttle > 0:
		s.Throttle--
		bucket := object{"maximumAvailable": 2000.0, "currentlyAvailable": 49, "restoreRate": 100.0}
		answer(w, http.StatusOK, object{
			"errors":     queryError("THROTTLED"),
			"extensions": object{"cost": object{"requestedQueryCost": 50, "throttleStatus": bucket}},
		})
	default:
		answer(w, http.StatusOK, s.search(request.Variables.Q, request.Variables.After))
	}
}

func queryError(code string) []object {
	return []object{{"message": code, "extensions": object{"code": code}}}
}

// search also returns names that only begin with a term, and refuses any syntax
// but quoted names joined by OR.
func (s *Shopify) search(query, cursor string) object {
	var names []string
	for term := range strings.SplitSeq(query, " OR ") {
		match := nameTerm.FindStringSubmatch(term)
		if match == nil {
			return object{"errors": queryError("BAD_REQUEST")}
		}
		names = append(names, strings.ToUpper(match[1]))
	}
	found := slices.DeleteFunc(slices.Clone(s.orders), func(o ShopifyOrder) bool {
		return o.AgeInDays > 60 && !s.ReadAllOrders ||
			!slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(strings.ToUpper(o.Name), name) })
	})
	from, _ := strconv.Atoi(cursor)
	to := min(from+5, len(found))
	reply := object{"data": object{
		"shop": object{"ianaTimezone": "Asia/Kolkata"},
		"orders": object{
			"nodes":    each(found[from:to], s.render),
			"pageInfo": object{"hasNextPage": to < len(found), "endCursor": strconv.Itoa(to)},
		},
	}}
	if s.DenyContacts && len(found) > 0 {
		reply["errors"] = queryError("ACCESS_DENIED")
	}
	return reply
}

func (s *Shopify) render(o ShopifyOrder) object {
	if s.DenyContacts {
		o.Email, o.Phone, o.ShippingPhone = "", "", ""
	}
	money := func(amount string) object {
		return object{"shopMoney": object{"amount": cmp.Or(amount, "0.0"), "currencyCode": "INR"}}
	}
	var cancelledAt any
	if o.Cancelled {
		cancelledAt = "2027-01-01T09:00:00Z"
	}
	return object{
		"name": o.Name, "email": orNull(o.Email), "phone": orNull(o.Phone), "cancelledAt": cancelledAt,
		"displayFinancialStatus": cmp.Or(o.Financial, "PAID"), "displayFulfillmentStatus": cmp.Or(o.Fulfillment, "UNFULFILLED"),
		"billingAddress": nil, "shippingAddress": object{"phone": orNull(o.ShippingPhone)},
		"totalPriceSet": money(o.Total),
		"refunds":       each(o.Refunds, func(amount string) object { return object{"totalRefundedSet": money(amount)} }),
		"lineItems":     object{"nodes": each(o.Items, lineItem), "pageInfo": object{"hasNextPage": false}},
		"fulfillments": each(o.Parcels, func(p Parcel) object {
			tracking := []object{}
			if p.Number != "" {
				tracking = append(tracking, object{"company": orNull(p.Carrier), "number": p.Number, "url": orNull(p.URL)})
			}
			return object{"displayStatus": orNull(p.Status), "estimatedDeliveryAt": orNull(p.ETA), "trackingInfo": tracking}
		}),
	}
}

func lineItem(name string) object { return object{"name": name, "quantity": 1} }
