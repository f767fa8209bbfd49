package main

import (
	"log"
	"time"

	"sahayak/scripts/internal/product"
)

// fillStore imports made-up orders and FAQs into the demo agent.
func fillStore(sahayak *product.Sahayak) error {
	started := time.Now()
	err := sahayak.Import("orders", product.Orders(0, *orders))
	if err == nil && *faqs > 0 {
		err = sahayak.Import("knowledge", product.FAQs(*faqs))
	}
	log.Printf("imported %d orders and %d FAQs in %v", *orders, *faqs, time.Since(started).Round(time.Millisecond))
	return err
}
