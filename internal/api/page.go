package api

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"sahayak/internal/fault"
	"sahayak/internal/ident"
)

// Paging is how every list is asked for.
type Paging struct {
	Limit  int    `query:"limit" default:"100" minimum:"1" maximum:"1000"`
	Cursor string `query:"cursor" doc:"The nextCursor of the page before."`
}

// page is how every list is answered.
type page[T any] struct {
	Items      []T     `json:"items"`
	NextCursor *string `json:"nextCursor" doc:"Null on the last page."`
}

// pageOf cuts items, of which one more than the limit was fetched, into a page.
func pageOf[T any](items []T, limit int, cursor func(T) string) page[T] {
	if len(items) <= limit {
		return page[T]{Items: append([]T{}, items...)}
	}
	return page[T]{Items: items[:limit], NextCursor: new(cursor(items[limit-1]))}
}

// pageThrough pages through a whole list that is sorted by key.
func pageThrough[T any](items []T, paging Paging, key func(T) string) page[T] {
	at, found := slices.BinarySearchFunc(items, paging.Cursor, func(item T, cursor string) int { return strings.Compare(key(item), cursor) })
	if found {
		at++
	}
	return pageOf(items[at:], paging.Limit, key)
}

// idCursor reads a cursor that is an ident.ID. It returns 0 for none.
func idCursor(field, cursor string) (ident.ID, error) {
	if cursor == "" {
		return 0, nil
	}
	id, err := ident.Parse(cursor)
	if err != nil {
		return 0, fault.Invalid(field, "is not one that this list gave out")
	}
	return id, nil
}

// pageByPosition pages through a ranking, whose items have no lasting key.
func pageByPosition[T any](items []T, paging Paging) (page[T], error) {
	at, err := strconv.Atoi(cmp.Or(paging.Cursor, "0"))
	if err != nil || at < 0 {
		return page[T]{}, fault.Invalid("cursor", "is not one that this list gave out")
	}
	return pageOf(items[min(at, len(items)):], paging.Limit, func(T) string { return strconv.Itoa(at + paging.Limit) }), nil
}
