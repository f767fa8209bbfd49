package ident_test

import (
	"encoding/json"
	"slices"
	"sync"
	"testing"
	"time"

	"sahayak/internal/ident"
)

func TestIDsAreUniqueAndSortByTime(t *testing.T) {
	start := time.Now()
	batches := make([][]ident.ID, 4)
	var makers sync.WaitGroup
	for i := range batches {
		makers.Go(func() {
			for range 1000 {
				batches[i] = append(batches[i], ident.New())
			}
		})
	}
	makers.Wait()
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(batches...))))
	if len(all) != 4000 || !slices.IsSorted(batches[0]) || all[0] < ident.At(start) {
		t.Errorf("got %d distinct ids from %v on", len(all), all[0].Time())
	}
	for i, id := range all[1:] {
		if all[i].String() >= id.String() {
			t.Fatalf("%s does not sort before %s", all[i], id)
		}
	}
}

func TestAt(t *testing.T) {
	instant := time.Date(2027, 1, 2, 3, 4, 5, 6000, time.UTC)
	if got := ident.At(instant).Time(); !got.Equal(instant) {
		t.Errorf("got %v", got)
	}
	if ident.At(time.Time{}) != 0 || ident.At(instant.AddDate(7000, 0, 0)) < ident.At(instant) {
		t.Error("a distant time wraps round")
	}
}

func TestJSON(t *testing.T) {
	var got ident.ID
	want := ident.New()
	text, _ := json.Marshal(want)
	if err := json.Unmarshal(text, &got); err != nil || got != want || text[0] != '"' {
		t.Errorf("%s was read as %v, %v", text, got, err)
	}
}

func FuzzAnIDHasOneSpelling(f *testing.F) {
	for _, seed := range []string{"", "35k2m0a7c9d40", "35k2m0a7c9d41", "35k2m0\na7c9d40"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if id, err := ident.Parse(text); err == nil && id.String() != text {
			t.Errorf("%q was read as %s", text, id)
		}
	})
}
