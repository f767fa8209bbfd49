package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"log"
	"net/http"
	"strconv"
	"time"

	"sahayak/internal/nlu/corpus"
	"sahayak/scripts/internal/product"
)

func orderNumber(n int) string { return strconv.Itoa(1_000_000 + n) }
func orderPhone(n int) string  { return strconv.Itoa(9_000_000_000 + n) }

// fillStore imports made-up orders and FAQs into the demo agent.
func fillStore(sahayak *product.Sahayak) error {
	err := importRows(sahayak, "orders", *orders, []string{"orderId", "status", "phone", "carrier"}, func(n int) []string {
		return []string{"#" + orderNumber(n), "In Transit", "+91" + orderPhone(n), "Demo Express"}
	})
	if err != nil || *faqs == 0 {
		return err
	}
	topics := corpus.Topics()
	return importRows(sahayak, "knowledge", *faqs, []string{"question", "answer"}, func(n int) []string {
		phrases := topics[n%len(topics)].Phrases
		return []string{
			fmt.Sprintf("%s (model M%d)", phrases[n/len(topics)%len(phrases)], n),
			fmt.Sprintf("For model M%d: %s", n, phrases[len(phrases)-1]),
		}
	})
}

func importRows(sahayak *product.Sahayak, collection string, count int, header []string, row func(n int) []string) error {
	var file bytes.Buffer
	sheet := csv.NewWriter(&file)
	_ = sheet.Write(header) // a buffer does not fail
	for n := range count {
		_ = sheet.Write(row(n))
	}
	sheet.Flush()
	started := time.Now()
	err := sahayak.Call(http.MethodPost, "/api/"+collection+"/import?agentId=demo", "text/csv", &file, nil)
	log.Printf("imported %d rows of %s in %v", count, collection, time.Since(started).Round(time.Millisecond))
	return err
}
