package connector

import (
	"regexp"
	"strings"
	"sync"

	"sahayak/internal/fault"
	"sahayak/internal/httpcall"
)

// Kind names a sort of store.
type Kind string

// The stores that can be connected.
const (
	Shopify     Kind = "shopify"
	WooCommerce Kind = "woocommerce"
	HTTP        Kind = "http"
)

// The names of the credentials that Shopify and WooCommerce take.
const (
	AccessToken    = "accessToken"
	ClientID       = "clientId"
	ClientSecret   = "clientSecret"
	ConsumerKey    = "consumerKey"
	ConsumerSecret = "consumerSecret"
)

// Config says where a store's orders are. It holds no secret.
type Config struct {
	Kind         Kind   `json:"kind" enum:"shopify,woocommerce,http"`
	NumberPrefix string `json:"numberPrefix,omitempty" doc:"What the store puts before the digits, such as EN or ORD-, so that customers may leave it out."`

	BaseURL    string `json:"baseUrl,omitempty" doc:"shopify: https://NAME.myshopify.com. woocommerce: the site's address."`
	APIVersion string `json:"apiVersion,omitempty" doc:"shopify: the Admin API's version. The default is 2026-10."`

	TrackingMetaKey    string `json:"trackingMetaKey,omitempty" doc:"woocommerce: the meta_data key that holds the tracking number."`
	CredentialsInQuery bool   `json:"credentialsInQuery,omitempty" doc:"woocommerce: send the key in the query, for an HTTPS host that strips the Authorization header."`

	Request *httpcall.Template `json:"request,omitempty" doc:"http: the request, with {orderId} in its URL."`
	Mapping *Mapping           `json:"mapping,omitempty" doc:"http: where the reply has each field."`
}

// Host returns the host and port to which the credentials are sent.
func (c Config) Host() string {
	if c.Kind == HTTP && c.Request != nil {
		return c.Request.Host()
	}
	return httpcall.Template{URL: c.BaseURL}.Host()
}

// NotFoundHint tells an operator why this kind of store may not return an order
// that exists.
func (c Config) NotFoundHint() string {
	switch c.Kind {
	case Shopify:
		return "Shopify shows only the last 60 days of orders, unless the app has the read_all_orders scope."
	case WooCommerce:
		return "If a plugin changes the order numbers, it must also make them searchable."
	}
	return "If the store's numbers have a prefix, set numberPrefix."
}

var (
	apiVersion = regexp.MustCompile(`^20\d\d-(01|04|07|10)$`)
	// Twenty letters of any script are slow to compile, and every command would wait for it.
	numberPrefix = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^#?\p{L}{0,20}[-_/.]?$`) })
)

// Validate checks the Config, which stands in the named field of a request, and
// that the credentials it needs are there.
func (c Config) Validate(field string, credentials httpcall.Credentials) error {
	validate, known := map[Kind]func(string, httpcall.Credentials) error{
		Shopify: c.validateShopify, WooCommerce: c.validateWooCommerce, HTTP: c.validateHTTP,
	}[c.Kind]
	if !known {
		return fault.Invalid(field+".kind", "must be %s, %s or %s", Shopify, WooCommerce, HTTP)
	}
	for _, setting := range []struct {
		name          string
		given, wanted bool
	}{
		{"baseUrl", c.BaseURL != "", c.Kind != HTTP},
		{"apiVersion", c.APIVersion != "", c.Kind == Shopify},
		{"trackingMetaKey", c.TrackingMetaKey != "", c.Kind == WooCommerce},
		{"credentialsInQuery", c.CredentialsInQuery, c.Kind == WooCommerce},
		{"request", c.Request != nil, c.Kind == HTTP},
		{"mapping", c.Mapping != nil, c.Kind == HTTP},
	} {
		if setting.given && !setting.wanted {
			return fault.Invalid(field+"."+setting.name, "does not apply to the kind %s", c.Kind)
		}
	}
	if !numberPrefix().MatchString(c.NumberPrefix) {
		return fault.Invalid(field+".numberPrefix", "must be up to 20 letters, such as EN, #EN or ORD-")
	}
	return validate(field, credentials)
}

func (c Config) validateShopify(field string, credentials httpcall.Credentials) error {
	base, err := httpcall.ParseURL(field+".baseUrl", c.BaseURL)
	hasClient := credentials[ClientID] != "" || credentials[ClientSecret] != ""
	switch {
	case err != nil:
		return err
	case strings.Trim(base.Path, "/") != "" || strings.Contains(c.BaseURL, "?") ||
		base.Scheme != "https" && strings.HasSuffix(c.Host(), ".myshopify.com"):
		return fault.Invalid(field+".baseUrl", "must be like https://NAME.myshopify.com, with nothing after it")
	case c.APIVersion != "" && !apiVersion.MatchString(c.APIVersion):
		return fault.Invalid(field+".apiVersion", "must be a quarterly version such as %s", defaultAPIVersion)
	case hasClient == (credentials[AccessToken] != ""):
		return fault.Invalid("credentials", "must hold either %s and %s, or %s", ClientID, ClientSecret, AccessToken)
	case hasClient:
		return credentials.Require(ClientID, ClientSecret)
	}
	return credentials.Require(AccessToken)
}

func (c Config) validateWooCommerce(field string, credentials httpcall.Credentials) error {
	base, err := httpcall.ParseURL(field+".baseUrl", c.BaseURL)
	switch {
	case err != nil:
		return err
	case strings.Contains(base.Path, "/wp-json") || strings.Contains(base.Path, "/wp-admin") || strings.Contains(c.BaseURL, "?"):
		return fault.Invalid(field+".baseUrl", "must be the site's own address, without /wp-json, /wp-admin or a query")
	case c.CredentialsInQuery && base.Scheme != "https":
		return fault.Invalid(field+".credentialsInQuery", "needs an https:// address; over http:// requests are signed instead")
	case len(c.TrackingMetaKey) > maxPathBytes:
		return fault.Invalid(field+".trackingMetaKey", "must have at most %d characters", maxPathBytes)
	}
	return credentials.Require(ConsumerKey, ConsumerSecret)
}

func (c Config) validateHTTP(field string, credentials httpcall.Credentials) error {
	switch {
	case c.Request == nil:
		return fault.Invalid(field+".request", "is required")
	case c.Mapping == nil:
		return fault.Invalid(field+".mapping", "is required")
	}
	if err := c.Request.Validate(field+".request", []string{orderIDArgument}, credentials); err != nil {
		return err
	}
	switch method := strings.ToUpper(c.Request.Method); {
	case method != "" && method != "GET" && method != "POST":
		return fault.Invalid(field+".request.method", "must be GET or POST, since a lookup only reads")
	case !strings.Contains(c.Request.URL, "{"+orderIDArgument+"}"):
		return fault.Invalid(field+".request.url", "must hold {%s}", orderIDArgument)
	}
	return c.Mapping.validate(field + ".mapping")
}
