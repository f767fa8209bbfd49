package product

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"net/http"
	"strconv"

	"sahayak/internal/nlu/corpus"
)

// OrderNumber returns the number of the nth made-up order.
func OrderNumber(n int) string { return strconv.Itoa(1_000_000 + n) }

// OrderPhone returns the phone of the nth order's owner.
func OrderPhone(n int) string { return strconv.Itoa(9_000_000_000 + n) }

// Orders returns a CSV file of made-up orders.
func Orders(first, count int) io.Reader {
	return sheet(count, []string{"orderId", "status", "phone", "carrier"}, func(n int) []string {
		return []string{"#" + OrderNumber(first+n), "In Transit", "+91" + OrderPhone(first+n), "Demo Express"}
	})
}

// FAQs returns a CSV file of made-up FAQs.
func FAQs(count int) io.Reader {
	topics := corpus.Topics()
	return sheet(count, []string{"question", "answer"}, func(n int) []string {
		phrases := topics[n%len(topics)].Phrases
		return []string{
			fmt.Sprintf("%s (model M%d)", phrases[n/len(topics)%len(phrases)], n),
			fmt.Sprintf("For model M%d: %s", n, phrases[len(phrases)-1]),
		}
	})
}

func sheet(count int, header []string, row func(n int) []string) io.Reader {
	var file bytes.Buffer
	rows := csv.NewWriter(&file)
	_ = rows.Write(header) // a buffer does not fail
	for n := range count {
		_ = rows.Write(row(n))
	}
	rows.Flush()
	return &file
}

// Import gives the demo agent a CSV file of "orders" or "knowledge".
func (s *Sahayak) Import(collection string, file io.Reader) error {
	return s.Call(http.MethodPost, "/api/"+collection+"/import?agentId=demo", "text/csv", file, nil)
}
