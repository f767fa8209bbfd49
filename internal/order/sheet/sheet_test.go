package sheet_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sahayak/internal/customer"
	"sahayak/internal/fault"
	"sahayak/internal/order"
	"sahayak/internal/order/sheet"
	"sahayak/internal/table"
)

type owners = []customer.Contact

func read(file string, f table.Format) (orders []order.Order, err error) {
	for o, err := range sheet.Read(strings.NewReader(file), f) {
		if err != nil {
			return orders, err
		}
		orders = append(orders, o)
	}
	return orders, nil
}

func wantOrders(t *testing.T, file string, f table.Format, want ...order.Order) {
	t.Helper()
	got, err := read(file, f)
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%.40q: %v\n%s", file, err, diff)
	}
}

func TestReadsExports(t *testing.T) {
	for name, want := range map[string][]order.Order{
		"own": {
			{
				ID: "#1042", Status: "In Transit", ETA: "2027-01-25", Carrier: "Delhivery", TrackingNumber: "001234567890",
				TrackingURL: "https://track.example/1", Items: "कुर्ता, Mug", Total: "1499.50", Currency: "INR",
				Owners: owners{{ID: "c7", Phone: "+919876543210", Email: "asha@example.com"}},
			},
			{ID: "403-1234567", Status: "Returned", ETA: "2-3 days", Total: "250.00", Currency: "INR", RefundStatus: "Processing", RefundAmount: "250.00"},
		},
		"shopify": {
			{
				ID: "#1001", Status: "Fulfilled", Items: "2 × Kurta, Mug", Total: "1499.00", Currency: "INR",
				RefundStatus: "Partially Refunded", RefundAmount: "200.00",
				Owners: owners{{Phone: "+919876543210", Email: "asha@example.com"}, {Phone: "9123456780"}},
			},
			{
				ID: "#1002", Status: "Cancelled", Items: "Mug", Total: "300.00", Currency: "INR",
				RefundStatus: "Refunded", RefundAmount: "300.00", Owners: owners{{Email: "ravi@example.com"}},
			},
			{ID: "#1003", Status: "Partially Fulfilled", Items: "Mug", Total: "300.00", Currency: "INR"},
		},
		"woocommerce": {
			{ID: "1042", Status: "On Hold", Items: "Kurta, 3 × Mug", Total: "900.00", Owners: owners{{Phone: "9876543210", Email: "asha@example.com"}}},
			{
				ID: "77", Status: "Completed", Items: "Mug, Tray", Total: "300.00",
				RefundStatus: "Partially Refunded", RefundAmount: "100.00", Owners: owners{{ID: "12", Email: "ravi@example.com"}},
			},
		},
	} {
		file, err := os.ReadFile("testdata/" + name + ".csv")
		if err != nil {
			t.Fatal(err)
		}
		wantOrders(t, string(file), table.CSV, want...)
	}
}

func TestReadsLooseSpellings(t *testing.T) {
	want := order.Order{ID: "1042", Status: "Processing", ETA: "2027-01-25", Owners: owners{{Phone: "9876543210"}}}
	wantOrders(t, "order_id,order_number,status,billing_phone,eta\n9,1042.0,processing,9876543210.0,25/01/2027", table.CSV, want)
	wantOrders(t, `{"orderId":1042,"status":"PROCESSING","phone":9876543210,"eta":"25 Jan 2027"}`, table.JSONLines, want)
}

func TestRefusesWhatItWouldMisread(t *testing.T) {
	const header = "orderId,status,phone,eta\n"
	for file, want := range map[string]string{
		"Id,status\n1,new":                                   "row 1, column orderId: is missing",
		"orderId,phone\n1,9876543210":                        "row 1, column status: is missing",
		"Name,status\nAsha,new":                              "row 2, column orderId: is required",
		"Order ID,Order Number,status\n5,,new":               "row 2, column orderId: is required",
		header + "1,new,9.19877E+11,":                        "row 2, column phone: was rounded by a spreadsheet",
		header + "1,new,9.2E+11,":                            "format the column as Text",
		header + `"4,03123E+11",new,,`:                       "row 2, column orderId: was rounded",
		header + "1,new,,01/02/2027":                         `row 2, column eta: "01/02/2027" could be 2027-02-01 or 2027-01-02; write it as YYYY-MM-DD`,
		header + "1,new,,\n1,new,,01/02/2027":                "column eta",
		header + "1,new,,\n2,new,,\n1,,,":                    "row 4, column status: is required; if the order has several rows",
		header + "1,new,,\n#1,sent,,":                        `row 3, column status: row 2 has order "1" with another status`,
		header + "1,new,9876543210,\n1,new,9123456780,":      "another contact",
		header + "1," + strings.Repeat("x", 201) + ",,":      "at most 200 characters",
		"orderId,status,trackingUrl\n1,new,javascript:run()": "column trackingUrl: must be a link",
	} {
		if _, err := read(file, table.CSV); !fault.Is(err, fault.CodeInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", file, err, want)
		}
	}
}

func TestReportsEveryBadRowAtTheEnd(t *testing.T) {
	orders, err := read("orderId,status\n1,\n2,new\n,new\n3,new", table.CSV)
	problem, _ := errors.AsType[*fault.Error](err)
	if len(orders) != 2 || problem == nil || len(problem.Details) != 2 || problem.Details[1].Row != 4 {
		t.Errorf("got %v, %+v", orders, problem)
	}
}

func TestTheCallerMayStopEarly(t *testing.T) {
	for o, err := range sheet.Read(strings.NewReader("orderId,status\n1,new\n2,\n3,new"), table.CSV) {
		if o.ID != "1" || err != nil {
			t.Errorf("got %v, %v", o, err)
		}
		break
	}
}

func TestCheck(t *testing.T) {
	for field, o := range map[string]order.Order{
		"orderId": {ID: "#", Status: "New"},
		"status":  {ID: "1", Status: " "},
		"eta":     {ID: "1", Status: "New", ETA: "01/02/2027"},
		"phone":   {ID: "1", Status: "New", Owners: owners{{Phone: "none"}}},
		"email":   {ID: "1", Status: "New", Owners: owners{{Email: "asha"}}},
	} {
		if got, _ := errors.AsType[*fault.Error](sheet.Check(o)); got == nil || got.Field != field {
			t.Errorf("%+v: got %v, want a fault in %s", o, got, field)
		}
	}
}

func FuzzReadYieldsOnlySoundOrders(f *testing.F) {
	f.Add("#1,wc-new,9876543210,5 Jan 2027,Mug\n,,,,Tray\n1,,+919876543210,,")
	f.Fuzz(func(t *testing.T, rows string) {
		orders, _ := read("Name,status,phone,eta,Item Name\n"+rows, table.CSV)
		for _, o := range orders {
			if err := sheet.Check(o); err != nil {
				t.Errorf("%+v: %v", o, err)
			}
		}
	})
}

func BenchmarkReadAMillionRows(b *testing.B) {
	var peak uint64
	for b.Loop() {
		r, w := io.Pipe()
		go func() {
			out := bufio.NewWriter(w)
			fmt.Fprintln(out, "orderId,status,phone,email,eta,carrier,trackingNumber,total")
			for i := range 1_000_000 {
				fmt.Fprintf(out, "#%d,In Transit,+9198%08[1]d,c%[1]d@example.com,2027-01-25,Delhivery,D%[1]d,499.00\n", i)
			}
			w.CloseWithError(out.Flush())
		}()
		count := 0
		for _, err := range sheet.Read(r, table.CSV) {
			if err != nil {
				b.Fatal(err)
			}
			if count++; count%50_000 == 0 {
				var memory runtime.MemStats
				runtime.ReadMemStats(&memory)
				peak = max(peak, memory.HeapAlloc)
			}
		}
	}
	b.ReportMetric(float64(peak)/(1<<20), "peak-heap-MB")
}
