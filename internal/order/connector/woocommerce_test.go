package connector_test

import (
	"errors"
	"fmt"
	"testing"

	"sahayak/internal/customer"
	"sahayak/internal/httpcall"
	"sahayak/internal/order"
	"sahayak/internal/order/connector"
	"sahayak/internal/order/connector/standin"
)

func openWoo(t *testing.T, orders ...standin.WooOrder) (*standin.WooCommerce, order.Source) {
	site := standin.NewWooCommerce(t, false, orders...)
	config := wooAt(site.URL)
	config.TrackingMetaKey = "tracking"
	return site, connect(t, site.Server.Server, config, wooKey)
}

func TestWooCommerceNeverTakesAnIDForANumber(t *testing.T) {
	site, source := openWoo(t,
		standin.WooOrder{ID: 1042, Number: "77", Email: asha},
		standin.WooOrder{ID: 5001, Number: "1042", Email: asha},
		standin.WooOrder{ID: 6001, Email: asha},
		standin.WooOrder{ID: 6002, Status: "trash"},
		standin.WooOrder{ID: 6003, Number: "INV/27/9"},
	)
	for _, written := range []order.Number{"1042", "#1042", "ord 1042"} {
		if got, err := lookUp(t, source, written, customer.Contact{Email: asha}); got.ID != "1042" {
			t.Errorf("%s found %+v, %v", written, got, err)
		}
	}
	wantIDs(t, source, "inv/27/9", "INV/27/9")
	for _, written := range []order.Number{"5001", "6002", "9999", "12-34", "abc"} {
		wantIDs(t, source, written)
	}
	site.SearchMissesNumbers = true
	wantIDs(t, source, "#6001", "6001")
	wantIDs(t, source, "#1042")
}

func TestWooCommercePagesThroughLookalikes(t *testing.T) {
	behind := func(lookalikes int) order.Source {
		var orders []standin.WooOrder
		for i := range lookalikes {
			orders = append(orders, standin.WooOrder{ID: 9000 + i, Phone: fmt.Sprintf("981042%04d", i)})
		}
		_, source := openWoo(t, append(orders, standin.WooOrder{ID: 1, Number: "1042"})...)
		return source
	}
	wantIDs(t, behind(250), "1042", "1042")
	wantFailure(t, behind(500), connector.ErrUnavailable, "pages")
}

func TestWooCommerceOrders(t *testing.T) {
	shipments := []map[string]string{{"tracking_number": "old"}, {"tracking_provider": "DTDC", "tracking_number": "D2", "custom_tracking_link": "javascript:1"}}
	_, source := openWoo(t,
		standin.WooOrder{
			ID: 1, CustomerID: 7, Status: "completed", Email: asha, Phone: phone, Total: "900.00", Refunds: []string{"100.00"},
			Items: []string{"Salt &amp; Pepper"}, Meta: map[string]any{"tracking": 12345678901234567, "private": "x"},
		},
		standin.WooOrder{ID: 2, Status: "on-hold", Meta: map[string]any{"tracking": shipments}},
		standin.WooOrder{ID: 3, Status: "refunded", Meta: map[string]any{"tracking": "https://track.example/3"}},
		standin.WooOrder{ID: 4, Status: "pending", Meta: map[string]any{"tracking": nil}},
	)
	for _, want := range []order.Order{
		{
			ID: "1", Status: "Completed", TrackingNumber: "12345678901234567", Items: "Salt & Pepper", Total: "900.00",
			RefundStatus: "Partially Refunded", RefundAmount: "100.00", Owners: []customer.Contact{{ID: "7", Phone: phone, Email: asha}},
		},
		{ID: "2", Status: "On Hold", Carrier: "DTDC", TrackingNumber: "D2", Total: "0.00"},
		{ID: "3", Status: "Refunded", RefundStatus: "Refunded", TrackingURL: "https://track.example/3", Total: "0.00"},
		{ID: "4", Status: "Pending Payment", Total: "0.00"},
	} {
		want.Currency = "INR"
		wantOrder(t, source, want)
	}
	if _, err := lookUp(t, source, "2", customer.Contact{ID: "0"}); !errors.Is(err, order.ErrNoMatch) {
		t.Errorf("one guest asking for another's order got %v", err)
	}
}

func TestWooCommerceAuthentication(t *testing.T) {
	wrong := httpcall.Credentials{connector.ConsumerKey: standin.ConsumerKey, connector.ConsumerSecret: "wrong"}
	for _, secure := range []bool{false, true} {
		site := standin.NewWooCommerce(t, secure, standin.WooOrder{ID: 1042})
		server, config := site.Server.Server, wooAt(site.URL)
		site.FailNext(1) // which spends a signature
		wantIDs(t, connect(t, server, config, wooKey), "1042", "1042")
		site.FailNext(1)
		wantFailure(t, connect(t, server, config, wrong), connector.ErrCredentials, "401")
		wantFailure(t, connect(t, server, wooAt(site.URL+"/blog"), wooKey), connector.ErrAddress, "no WooCommerce REST API")
	}
}

func TestWooCommerceBehindAHostThatStripsTheHeader(t *testing.T) {
	site := standin.NewWooCommerce(t, true, standin.WooOrder{ID: 1042})
	site.StripsAuthorization = true
	config := wooAt(site.URL)
	wantFailure(t, connect(t, site.Server.Server, config, wooKey), connector.ErrCredentials, "credentialsInQuery")
	config.CredentialsInQuery = true
	wantIDs(t, connect(t, site.Server.Server, config, wooKey), "1042", "1042")
}
