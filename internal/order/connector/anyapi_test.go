package connector_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"sahayak/internal/customer"
	"sahayak/internal/order"
	"sahayak/internal/order/connector"
)

func openAPI(t *testing.T, mapping connector.Mapping, handler http.HandlerFunc) order.Source {
	server := serve(t, handler)
	config := apiAt(server.URL)
	config.Mapping = &mapping
	return connect(t, server, config, apiKey)
}

func TestAnyAPIIsAskedForEachSpelling(t *testing.T) {
	source := openAPI(t, connector.Mapping{Status: "status", Email: "email"}, func(w http.ResponseWriter, r *http.Request) {
		switch id := strings.TrimPrefix(r.URL.Path, "/orders/"); id {
		case "#1042", "ORD-7", "ord_x9", "403-1234567":
			fmt.Fprint(w, `{"status":"packed"}`)
		case "ORD-1042", "#5":
			w.WriteHeader(http.StatusBadRequest)
		default:
			http.NotFound(w, r)
		}
	})
	for written, want := range map[order.Number]string{
		"1042": "#1042", "#1042": "#1042", "ord 1042": "#1042", "ord 7": "ORD-7", "ord_x9": "ord_x9", "#403-1234567": "403-1234567",
	} {
		wantIDs(t, source, written, want)
	}
	wantIDs(t, source, "5")
	wantIDs(t, source, "1/../1042")
}

func TestMapping(t *testing.T) {
	source := openAPI(t, connector.Mapping{
		Root: "data.order", OrderID: "no", Status: "state", Phone: "bill.tel, ship.tel", Email: "bill.mail", ETA: "parcels.0.eta",
		Carrier: "note", TrackingNumber: "parcels.0.awb", TrackingURL: "link", Items: "lines.*.name", Total: "total",
	}, always(http.StatusOK, `{"data":{"order":{"no":1042,"state":"OUT_FOR_DELIVERY","total":1499.50,
		"bill":{"tel":9876543210,"mail":null},"ship":{"tel":"9123456780"},"lines":[{"name":"Kurta"},{"name":"Mug"}],
		"note":"for \u0073tand-in-api-key","link":"https://track.example/?key=stand-in-api-key",
		"parcels":[{"eta":"2027-01-05T18:00:00+05:30","awb":12345678901234567890}]}}}`))
	wantOrder(t, source, order.Order{
		ID: "1042", Status: "Out for Delivery", ETA: "2027-01-05", Carrier: "for (hidden)", TrackingNumber: "12345678901234567890",
		Items: "Kurta, Mug", Total: "1499.50", Owners: []customer.Contact{{Phone: "9876543210"}, {Phone: "9123456780"}},
	})
	wantIDs(t, source, "1043")
}

func TestMappingOfAList(t *testing.T) {
	mapping := connector.Mapping{Root: "data.orders", OrderID: "no", Status: "state", Email: "mail"}
	const two = `{"data":{"orders":[{"no":"10420","state":"new"},{"no":"#1042","state":"new"}]}}`
	for body, want := range map[string][]string{
		two: {"#1042"}, `{"data":{"orders":[]}}`: nil, `{"data":{"orders": null}}`: nil, `{"data":null}`: nil,
	} {
		wantIDs(t, openAPI(t, mapping, always(http.StatusOK, body)), "1042", want...)
	}
	for body, text := range map[string]string{
		`{"orders":[]}`: "mapping.root", `{"data":{"orders":[{"no":1}]}}`: "mapping.status", `{"data":{"orders":[{"state":"new"}]}}`: "mapping.orderId",
	} {
		wantFailure(t, openAPI(t, mapping, always(http.StatusOK, body)), connector.ErrAddress, text)
	}
	wantFailure(t, openAPI(t, mapping, always(http.StatusBadRequest, "{}")), connector.ErrAddress, "400")
	mapping.OrderID = ""
	wantFailure(t, openAPI(t, mapping, always(http.StatusOK, two)), connector.ErrAddress, "is a list")
}
