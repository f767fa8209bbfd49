package connector

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"sahayak/internal/httpcall"
	"sahayak/internal/outbound"
	"sahayak/internal/secret"
)

// wooAuth authenticates as WooCommerce demands: with the secret itself over
// HTTPS, and with a one-legged OAuth 1.0a signature over HTTP.
type wooAuth struct {
	key, secret    secret.Text
	signs, inQuery bool
}

func (a wooAuth) request(address string, query url.Values) outbound.Request {
	query = maps.Clone(query)
	header := http.Header{"Accept": {"application/json"}}
	switch {
	case a.signs:
		query.Set("oauth_consumer_key", string(a.key))
		query.Set("oauth_nonce", rand.Text())
		query.Set("oauth_timestamp", strconv.FormatInt(time.Now().Unix(), 10))
		query.Set("oauth_signature_method", "HMAC-SHA256")
		query.Set("oauth_signature", a.signature(address, query))
	case a.inQuery:
		query.Set("consumer_key", string(a.key))
		query.Set("consumer_secret", string(a.secret))
	default:
		header.Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(a.key+":"+a.secret)))
	}
	return outbound.Request{URL: address + "?" + query.Encode(), Header: header}
}

// signature follows RFC 5849, section 3.4, for a GET without a token.
func (a wooAuth) signature(address string, query url.Values) string {
	parameters := strings.ReplaceAll(query.Encode(), "+", "%20")
	mac := hmac.New(sha256.New, []byte(a.secret+"&"))
	mac.Write([]byte("GET&" + httpcall.Escape(address) + "&" + httpcall.Escape(parameters)))
	return base64.StdEncoding.EncodeToString(mac.Sum(nil))
}
