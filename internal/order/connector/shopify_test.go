package connector_test

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"sahayak/internal/customer"
	"sahayak/internal/httpcall"
	"sahayak/internal/order"
	"sahayak/internal/order/connector"
	"sahayak/internal/order/connector/standin"
)

func openShopify(t *testing.T, credentials httpcall.Credentials, orders ...standin.ShopifyOrder) (*standin.Shopify, order.Source) {
	shop := standin.NewShopify(t, orders...)
	return shop, connect(t, shop.Server.Server, shopifyAt(shop.URL+"/"), credentials)
}

func TestShopifyFindsNumbersAsCustomersWriteThem(t *testing.T) {
	var orders []standin.ShopifyOrder
	for _, name := range []string{"#10420", "#1042", "#1042-A", "EN2001", "#AA3001", "403-1234567"} {
		orders = append(orders, standin.ShopifyOrder{Name: name})
	}
	shop, source := openShopify(t, fixedToken, orders...)
	for written, want := range map[order.Number]string{
		"1042": "#1042", "#1042": "#1042", "ord 1042": "#1042", "ORD-1042": "#1042", `# 1042"\*`: "#1042",
		"1042-a": "#1042-A", "en 2001": "EN2001", "aa3001": "#AA3001", "403 1234567": "403-1234567",
	} {
		wantIDs(t, source, written, want)
	}
	for _, written := range []order.Number{"104", "#", "", `1" OR name:"1042`, order.Number(strings.Repeat("1", 999))} {
		wantIDs(t, source, written)
	}
	config := shopifyAt(shop.URL)
	config.NumberPrefix = "EN"
	wantIDs(t, connect(t, shop.Server.Server, config, fixedToken), "2001", "EN2001")
}

func TestShopifyOrder(t *testing.T) {
	_, source := openShopify(t, fixedToken, standin.ShopifyOrder{
		Name: "#1042", Email: asha, Phone: phone, ShippingPhone: "098765 43210", Total: "1499.0", Items: []string{"Kurta", "Dupatta"},
		Fulfillment: "FULFILLED", Financial: "PARTIALLY_REFUNDED", Refunds: []string{"100.1", "0.2"},
		Parcels: []standin.Parcel{
			{Status: "CANCELED", Number: "void"},
			{Status: "DELIVERED", Number: "first"},
			{Status: "IN_TRANSIT", ETA: "2027-01-04T20:00:00Z", Carrier: "Delhivery", Number: "D1", URL: "https://track.example/D1"},
		},
	})
	wantOrder(t, source, order.Order{
		ID: "#1042", Status: "In Transit", ETA: "2027-01-05", Carrier: "Delhivery", TrackingNumber: "D1", TrackingURL: "https://track.example/D1",
		Items: "Kurta, Dupatta", Total: "1499.00", Currency: "INR", RefundStatus: "Partially Refunded", RefundAmount: "100.30",
		Owners: []customer.Contact{{Phone: phone, Email: asha}},
	})
}

func TestShopifyStatuses(t *testing.T) {
	parcel := func(status string) []standin.Parcel { return []standin.Parcel{{Status: status}} }
	for want, o := range map[string]standin.ShopifyOrder{
		"Unfulfilled":         {Parcels: parcel("LABEL_VOIDED")},
		"On Hold":             {Fulfillment: "ON_HOLD"},
		"Fulfilled":           {Fulfillment: "FULFILLED", Parcels: parcel("")},
		"Out for Delivery":    {Fulfillment: "FULFILLED", Parcels: parcel("OUT_FOR_DELIVERY")},
		"Delivered":           {Fulfillment: "FULFILLED", Parcels: parcel("DELIVERED")},
		"Partially Fulfilled": {Fulfillment: "PARTIALLY_FULFILLED", Parcels: parcel("DELIVERED")},
		"Cancelled":           {Cancelled: true, Parcels: parcel("IN_TRANSIT")},
		"Refunded":            {Financial: "REFUNDED"},
	} {
		o.Name, o.Email = "#1", asha
		_, source := openShopify(t, fixedToken, o)
		if got, err := lookUp(t, source, "1", customer.Contact{Email: asha}); got.Status != want {
			t.Errorf("got %q, %v; want %q", got.Status, err, want)
		}
	}
}

func TestShopifyTellsTwoOrdersWithOneNameApart(t *testing.T) {
	orders := []standin.ShopifyOrder{{Name: "#1042", Email: ravi, Total: "1.0"}}
	for i := range 8 {
		orders = append(orders, standin.ShopifyOrder{Name: fmt.Sprint("#1042", i), Email: asha})
	}
	_, source := openShopify(t, fixedToken, append(orders, standin.ShopifyOrder{Name: "#1042", Email: asha, Total: "2.0"})...)
	for email, want := range map[string]string{ravi: "1.00", asha: "2.00"} {
		if got, err := lookUp(t, source, "#1042", customer.Contact{Email: email}); got.Total != want {
			t.Errorf("%s got %+v, %v", email, got, err)
		}
	}
	if _, err := lookUp(t, source, "#1042", customer.Contact{Phone: phone}); !errors.Is(err, order.ErrNoMatch) {
		t.Errorf("a stranger got %v", err)
	}
}

// An error for an unseen order would tell it apart from someone else's.
func TestShopifyHidesOldOrders(t *testing.T) {
	shop, source := openShopify(t, fixedToken, standin.ShopifyOrder{Name: "#1042", AgeInDays: 61})
	wantIDs(t, source, "1042")
	if hint := shopifyAt(shop.URL).NotFoundHint(); !strings.Contains(hint, "read_all_orders") {
		t.Errorf("the hint is %q", hint)
	}
	shop.ReadAllOrders = true
	wantIDs(t, source, "1042", "#1042")
}

func TestShopifyRenewsTokens(t *testing.T) {
	shop, source := openShopify(t, appClient, standin.ShopifyOrder{Name: "#1042"})
	burst := func(wantGrants int) {
		t.Helper()
		var lookups sync.WaitGroup
		for range 8 {
			lookups.Go(func() { wantIDs(t, source, "1042", "#1042") })
		}
		lookups.Wait()
		if got := shop.Grants(); got != wantGrants {
			t.Errorf("%d tokens were granted, want %d", got, wantGrants)
		}
	}
	burst(1)
	shop.RevokeTokens()
	burst(2)
	shop.RevokeTokens()
	shop.TokenSeconds = 1
	wantIDs(t, source, "1042", "#1042")
	shop.TokenSeconds = 3600
	burst(4)
}

func TestShopifyThrottling(t *testing.T) {
	shop, source := openShopify(t, fixedToken, standin.ShopifyOrder{Name: "#1042"})
	shop.Throttle = 1
	if attempts := wantIDs(t, source, "1042", "#1042"); attempts != 2 {
		t.Errorf("it took %d attempts, want 2", attempts)
	}
	shop.Throttle = 3
	wantFailure(t, source, connector.ErrUnavailable, "limiting")
}

func TestShopifyRefusals(t *testing.T) {
	_, source := openShopify(t, httpcall.Credentials{connector.AccessToken: "wrong"})
	wantFailure(t, source, connector.ErrCredentials, "401")
	_, source = openShopify(t, httpcall.Credentials{connector.ClientID: standin.ClientID, connector.ClientSecret: "wrong"})
	wantFailure(t, source, connector.ErrCredentials, "clientSecret")
	shop, source := openShopify(t, fixedToken, standin.ShopifyOrder{Name: "#1042"})
	shop.DenyContacts = true
	wantFailure(t, source, connector.ErrCredentials, "read_orders")
}
