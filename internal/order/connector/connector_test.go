package connector_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"sahayak/internal/customer"
	"sahayak/internal/fault"
	"sahayak/internal/httpcall"
	"sahayak/internal/order"
	"sahayak/internal/order/connector"
	"sahayak/internal/order/connector/standin"
	"sahayak/internal/outbound"
)

const (
	asha  = "asha@example.com"
	ravi  = "ravi@example.com"
	phone = "+919876543210"
)

var (
	fixedToken = httpcall.Credentials{connector.AccessToken: standin.AccessToken}
	appClient  = httpcall.Credentials{connector.ClientID: standin.ClientID, connector.ClientSecret: standin.ClientSecret}
	wooKey     = httpcall.Credentials{connector.ConsumerKey: standin.ConsumerKey, connector.ConsumerSecret: standin.ConsumerSecret}
	apiKey     = httpcall.Credentials{"key": "stand-in-api-key"}
)

// connect returns an uncached Source that retries twice.
func connect(t *testing.T, server *httptest.Server, config connector.Config, credentials httpcall.Credentials) order.Source {
	t.Helper()
	if err := config.Validate("source", credentials); err != nil {
		t.Fatal(err)
	}
	return connector.Uncached(connector.New(config, credentials, connector.Policy{Retries: 2}, standin.Client(t, server)))
}

func serve(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

func always(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Location", "https://www.shop.example"+r.RequestURI)
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

// wantIDs checks what a number finds, and returns the attempts.
func wantIDs(t *testing.T, source order.Source, number order.Number, want ...string) int {
	t.Helper()
	orders, attempts, err := source.Find(t.Context(), number)
	var got []string
	for _, o := range orders {
		got = append(got, o.ID)
	}
	if err != nil || !cmp.Equal(got, want) {
		t.Errorf("Find(%q) = %q, %v; want %q", number, got, err, want)
	}
	return attempts
}

func wantOrder(t *testing.T, source order.Source, want order.Order) {
	t.Helper()
	got, _, err := source.Find(t.Context(), order.Number(want.ID))
	if diff := cmp.Diff([]order.Order{want}, got); err != nil || diff != "" {
		t.Errorf("order %s: %v\n%s", want.ID, err, diff)
	}
}

func wantFailure(t *testing.T, source order.Source, cause error, text string) {
	t.Helper()
	_, _, err := source.Find(t.Context(), "1042")
	if !errors.Is(err, cause) || !strings.Contains(err.Error(), text) {
		t.Fatalf("got %v; want %q with %q", err, cause, text)
	}
	for _, leak := range []string{"stand-in", "stand_in", "?", "oauth_"} {
		if strings.Contains(err.Error(), leak) {
			t.Errorf("the error %q holds %q", err, leak)
		}
	}
}

type unlimitedGuesses struct{ order.Store }

func (unlimitedGuesses) Lock(context.Context, string) (func(), error)            { return func() {}, nil }
func (unlimitedGuesses) Guesses(context.Context, string, time.Time) (int, error) { return 0, nil }
func (unlimitedGuesses) AddGuess(context.Context, string, time.Time) error       { return nil }

func lookUp(t *testing.T, source order.Source, number order.Number, who customer.Contact) (order.Order, error) {
	query := order.Query{Number: number, Claim: order.Claim{Contact: who}}
	found, _, err := order.NewFinder(unlimitedGuesses{}, time.Now).Lookup(t.Context(), source, query)
	return found, err
}

func shopifyAt(base string) connector.Config {
	return connector.Config{Kind: connector.Shopify, BaseURL: base}
}

func wooAt(base string) connector.Config {
	return connector.Config{Kind: connector.WooCommerce, BaseURL: base}
}

func apiAt(base string) connector.Config {
	return connector.Config{
		Kind:    connector.HTTP,
		Request: &httpcall.Template{URL: base + "/orders/{orderId}?key={credentials.key}"},
		Mapping: &connector.Mapping{Status: "status", Email: "email"},
	}
}

func TestNoFailureIsAnEmptyResult(t *testing.T) {
	for kind, store := range map[string]struct {
		at          func(string) connector.Config
		credentials httpcall.Credentials
	}{"token": {shopifyAt, fixedToken}, "client": {shopifyAt, appClient}, "woo": {wooAt, wooKey}, "http": {apiAt, apiKey}} {
		for _, c := range []struct {
			status int
			body   string
			cause  error
			text   string
		}{
			{200, "\n<!doctype html>", connector.ErrAddress, "web page"},
			{200, `{"hello":1}`, connector.ErrAddress, "its reply"},
			{200, "", connector.ErrAddress, "JSON"},
			{301, "", connector.ErrAddress, "redirects to https://www.shop.example;"},
			{401, standin.AccessToken, connector.ErrCredentials, "401"},
			{403, "{}", connector.ErrCredentials, "403"},
			{404, "<html>", connector.ErrAddress, "404"},
			{429, "{}", connector.ErrUnavailable, "429"},
			{503, "<html>", connector.ErrUnavailable, "503"},
		} {
			t.Run(fmt.Sprint(kind, c.status, c.body), func(t *testing.T) {
				server := serve(t, always(c.status, c.body))
				source := connector.New(store.at(server.URL), store.credentials, connector.Policy{}, standin.Client(t, server))
				wantFailure(t, source, c.cause, c.text)
			})
		}
	}
}

func TestAStoreThatIsSlowOrOutOfReach(t *testing.T) {
	server := serve(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	policy := connector.Policy{Timeout: 20 * time.Millisecond}
	wantFailure(t, connector.New(wooAt(server.URL), wooKey, policy, standin.Client(t, server)), connector.ErrUnavailable, "deadline")

	publicOnly, _ := outbound.New(outbound.Config{})
	wantFailure(t, connector.New(wooAt(server.URL), wooKey, connector.Policy{}, publicOnly), connector.ErrAddress, "SAHAYAK_ALLOW_HOSTS")
}

func TestAnswersAreCachedButErrorsAreNot(t *testing.T) {
	shop := standin.NewShopify(t, standin.ShopifyOrder{Name: "#1042"})
	source := connector.New(shopifyAt(shop.URL), fixedToken, connector.Policy{}, standin.Client(t, shop.Server.Server))
	shop.FailNext(1)
	wantFailure(t, source, connector.ErrUnavailable, "502")
	for range 3 {
		wantIDs(t, source, "1042", "#1042")
		wantIDs(t, source, "7")
	}
	wantIDs(t, connector.Uncached(source), "1042", "#1042")
	if got := shop.Requests(); got != 4 {
		t.Errorf("the store had %d requests, want 4", got)
	}
}

func TestValidateNamesTheField(t *testing.T) {
	const base = "https://shop.example"
	with := func(c connector.Config, change func(*connector.Config)) connector.Config {
		change(&c)
		return c
	}
	for _, c := range []struct {
		config      connector.Config
		credentials httpcall.Credentials
		field       string
	}{
		{connector.Config{Kind: "magento"}, nil, "source.kind"},
		{shopifyAt("shop.myshopify.com"), fixedToken, "source.baseUrl"},
		{shopifyAt("http://shop.myshopify.com"), fixedToken, "source.baseUrl"},
		{shopifyAt("https://admin.shopify.com/store/shop"), fixedToken, "source.baseUrl"},
		{shopifyAt(base), nil, "credentials"},
		{shopifyAt(base), httpcall.Credentials{connector.ClientID: "id"}, "credentials.clientSecret"},
		{with(shopifyAt(base), func(c *connector.Config) { c.APIVersion = "../x" }), fixedToken, "source.apiVersion"},
		{with(shopifyAt(base), func(c *connector.Config) { c.NumberPrefix = `"` }), fixedToken, "source.numberPrefix"},
		{with(shopifyAt(base), func(c *connector.Config) { c.TrackingMetaKey = "k" }), fixedToken, "source.trackingMetaKey"},
		{wooAt(base + "/wp-json/wc/v3"), wooKey, "source.baseUrl"},
		{wooAt("https://ck:cs@shop.example"), wooKey, "source.baseUrl"},
		{wooAt(base), fixedToken, "credentials.consumerKey"},
		{with(wooAt("http://shop.example"), func(c *connector.Config) { c.CredentialsInQuery = true }), wooKey, "source.credentialsInQuery"},
		{connector.Config{Kind: connector.HTTP}, nil, "source.request"},
		{apiAt(base), nil, "credentials.key"},
		{with(apiAt(base), func(c *connector.Config) { c.Request.URL = base }), apiKey, "source.request.url"},
		{with(apiAt(base), func(c *connector.Config) { c.Request.Method = "DELETE" }), apiKey, "source.request.method"},
		{with(apiAt(base), func(c *connector.Config) { c.Mapping.Status = "" }), apiKey, "source.mapping.status"},
		{with(apiAt(base), func(c *connector.Config) { c.Mapping.Email = "" }), apiKey, "source.mapping"},
		{with(apiAt(base), func(c *connector.Config) { c.Mapping.ETA = "parcels[0].eta" }), apiKey, "source.mapping"},
	} {
		if got, _ := errors.AsType[*fault.Error](c.config.Validate("source", c.credentials)); got == nil || got.Field != c.field {
			t.Errorf("%+v: got %v, want a fault in %s", c.config, got, c.field)
		}
	}
	for _, config := range []connector.Config{wooAt("https://Shop.example:8443/store/"), apiAt("https://shop.example:8443")} {
		if got := config.Host(); got != "shop.example:8443" {
			t.Errorf("the host of a %s source is %q", config.Kind, got)
		}
	}
}
