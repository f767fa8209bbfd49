package store

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"sahayak/internal/customer"
	"sahayak/internal/live"
	"sahayak/internal/order"
)

// BenchmarkImportOrders stores 100,000 orders, each of a new customer.
func BenchmarkImportOrders(b *testing.B) {
	s, err := Open(b.Context(), Config{Path: filepath.Join(b.TempDir(), "test.db"), MasterKey: strings.Repeat("k", 32), Notices: &live.Local{}, Now: time.Now})
	if err != nil {
		b.Fatal(err)
	}
	defer s.Close()
	if err := s.writer.Create(&agentRow{ID: "shop"}).Error; err != nil {
		b.Fatal(err)
	}
	next := 9_000_000_000
	orders := func(yield func(order.Order, error) bool) {
		for range 100_000 {
			next++
			n := strconv.Itoa(next)
			if !yield(order.Order{ID: n, Status: "Shipped", Owners: []customer.Contact{{Phone: n, Email: n + "@example.com"}}}, nil) {
				return
			}
		}
	}
	for b.Loop() {
		if _, err := s.ImportOrders(b.Context(), "shop", orders); err != nil {
			b.Fatal(err)
		}
	}
}
