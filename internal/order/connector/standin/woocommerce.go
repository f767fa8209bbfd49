package standin

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"sahayak/internal/httpcall"
)

// The credentials that a WooCommerce stand-in accepts.
const (
	ConsumerKey    = "ck_stand_in"
	ConsumerSecret = "cs_stand_in"
)

// WooOrder is an order in a WooCommerce stand-in.
type WooOrder struct {
	ID, CustomerID      int
	Number              string // the ID if blank
	Status              string // processing if blank
	Email, Phone, Total string
	Items, Refunds      []string
	Meta                map[string]any
}

// WooCommerce imitates the REST API. Set its fields before use.
type WooCommerce struct {
	Server
	// SearchMissesNumbers makes the search look only at contacts.
	SearchMissesNumbers bool
	// StripsAuthorization drops the header, as some hosts do.
	StripsAuthorization bool

	orders []WooOrder
	nonces map[string]bool
}

// NewWooCommerce starts a stand-in. Only one that is secure takes the secret
// itself; the other wants a signature.
func NewWooCommerce(t testing.TB, secure bool, orders ...WooOrder) *WooCommerce {
	s := &WooCommerce{orders: slices.Clone(orders), nonces: map[string]bool{}}
	for i, o := range orders {
		s.orders[i].Number = cmp.Or(o.Number, strconv.Itoa(o.ID))
	}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /wp-json/wc/v3/orders", s.guard(s.list))
	routes.HandleFunc("GET /wp-json/wc/v3/orders/{id}", s.guard(s.get))
	routes.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { refuse(w, http.StatusNotFound, "rest_no_route") })
	s.start(t, secure, routes)
	return s
}

func refuse(w http.ResponseWriter, status int, code string) {
	answer(w, status, object{"code": code, "message": "Sorry.", "data": object{"status": status}})
}

func (s *WooCommerce) guard(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		key, secret := r.FormValue("consumer_key"), r.FormValue("consumer_secret")
		if key == "" && !s.StripsAuthorization {
			key, secret, _ = r.BasicAuth()
		}
		knownKey := r.TLS != nil && key == ConsumerKey
		switch {
		case knownKey && secret == ConsumerSecret, s.isSigned(r):
			next(w, r)
		case knownKey, r.Form.Has("oauth_signature"):
			refuse(w, http.StatusUnauthorized, "woocommerce_rest_authentication_error")
		default:
			refuse(w, http.StatusUnauthorized, "woocommerce_rest_cannot_view")
		}
	}
}

// isSigned takes the steps of WooCommerce's WC_REST_Authentication, for SHA-256.
func (s *WooCommerce) isSigned(r *http.Request) bool {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(r.Form)) {
		if name != "oauth_signature" {
			pairs = append(pairs, httpcall.Escape(httpcall.Escape(name)+"="+httpcall.Escape(r.Form.Get(name))))
		}
	}
	mac := hmac.New(sha256.New, []byte(ConsumerSecret+"&"))
	mac.Write([]byte(r.Method + "&" + httpcall.Escape(s.URL+r.URL.Path) + "&" + strings.Join(pairs, "%26")))
	seconds, _ := strconv.ParseInt(r.Form.Get("oauth_timestamp"), 10, 64)
	nonce := r.Form.Get("oauth_nonce")
	fresh := nonce != "" && !s.nonces[nonce] && time.Since(time.Unix(seconds, 0)).Abs() < 15*time.Minute
	s.nonces[nonce] = true
	return fresh && r.Form.Get("oauth_consumer_key") == ConsumerKey && r.Form.Get("oauth_signature_method") == "HMAC-SHA256" &&
		r.Form.Get("oauth_signature") == base64.StdEncoding.EncodeToString(mac.Sum(nil))
}

// list matches the search anywhere in an id, a number or a contact.
func (s *WooCommerce) list(w http.ResponseWriter, r *http.Request) {
	found := slices.DeleteFunc(slices.Clone(s.orders), func(o WooOrder) bool {
		text := o.Email + " " + o.Phone
		if !s.SearchMissesNumbers {
			text += " " + o.Number + " " + strconv.Itoa(o.ID)
		}
		return o.Status == "trash" || !strings.Contains(text, r.FormValue("search"))
	})
	page, _ := strconv.Atoi(cmp.Or(r.FormValue("page"), "1"))
	size, _ := strconv.Atoi(cmp.Or(r.FormValue("per_page"), "10"))
	if page < 1 || size < 1 || size > 100 {
		refuse(w, http.StatusBadRequest, "rest_invalid_param")
		return
	}
	w.Header().Set("X-WP-Total", strconv.Itoa(len(found)))
	w.Header().Set("X-WP-TotalPages", strconv.Itoa((len(found)+size-1)/size))
	answer(w, http.StatusOK, each(found[min((page-1)*size, len(found)):min(page*size, len(found))], WooOrder.render))
}

func (s *WooCommerce) get(w http.ResponseWriter, r *http.Request) {
	id, err := strconv.Atoi(r.PathValue("id"))
	switch i := slices.IndexFunc(s.orders, func(o WooOrder) bool { return o.ID == id }); {
	case err != nil:
		refuse(w, http.StatusNotFound, "rest_no_route")
	case i < 0:
		refuse(w, http.StatusNotFound, "woocommerce_rest_shop_order_invalid_id")
	default:
		answer(w, http.StatusOK, s.orders[i].render())
	}
}

func (o WooOrder) render() object {
	return object{
		"id": o.ID, "number": o.Number, "status": cmp.Or(o.Status, "processing"), "customer_id": o.CustomerID,
		"currency": "INR", "total": cmp.Or(o.Total, "0.00"),
		"billing": object{"email": orNull(o.Email), "phone": o.Phone}, "shipping": object{"phone": nil},
		"line_items": each(o.Items, lineItem),
		"refunds":    each(o.Refunds, func(amount string) object { return object{"reason": "", "total": "-" + amount} }),
		"meta_data":  each(slices.Sorted(maps.Keys(o.Meta)), func(key string) object { return object{"key": key, "value": o.Meta[key]} }),
	}
}
