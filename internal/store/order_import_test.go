package store

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"sahayak/internal/customer"
	"sahayak/internal/live"
	"sahayak/internal/order"
)

func TestTheLastRowOfANumberWinsHoweverAnImportIsSorted(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, config Config) {
		s := opened(t, config)
		must(t, s.writer.Create(&agentRow{ID: "shop"}).Error)
		const numbers = 20
		phone := func(round, n int) string { return strconv.Itoa(9_000_000_000 + 100*round + n) }
		// Two rounds give owners and two keep them. In the fourth, a long row fills the gathering.
		rows := func(yield func(order.Order, error) bool) {
			for round := range 4 {
				for n := range numbers {
					o := order.Order{ID: strconv.Itoa(1000 + n), Status: strconv.Itoa(round), KeepsOwners: round >= 2}
					if !o.KeepsOwners {
						o.Owners = []customer.Contact{{Phone: phone(round, n)}}
					}
					if round == 3 && n == numbers/2 {
						o.Items = strings.Repeat("x", importGathering)
					}
					if !yield(o, nil) {
						return
					}
				}
			}
		}
		_, err := s.ImportOrders(t.Context(), "shop", rows)
		must(t, err)
		for n := range numbers {
			found, err := s.OrdersByCore(t.Context(), "shop", order.Number(strconv.Itoa(1000+n)).Core())
			must(t, err)
			if len(found) != 1 || found[0].Status != "3" || !slices.Equal(found[0].Owners, []customer.Contact{{Phone: phone(1, n)}}) {
				t.Errorf("order %d: %.200v", n, found)
			}
		}
	})
}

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
