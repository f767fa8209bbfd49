package sparse_test

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"sahayak/internal/nlu/sparse"
)

var keys = rapid.Uint64Range(0, 300)

func TestMapAgreesWithGos(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var m sparse.Map[int]
		want := map[uint64]int{}
		for i, key := range rapid.SliceOfN(keys, 0, 200).Draw(t, "keys") {
			m.Set(key, i)
			want[key] = i
		}
		for key := range uint64(301) {
			wanted, present := want[key]
			if got, found := m.Get(key); got != wanted || found != present {
				t.Fatalf("Get(%d) = %d, %t, want %d, %t", key, got, found, wanted, present)
			}
		}
	})
}

func TestAStoredMatrixAddsEachRow(t *testing.T) {
	// Small whole numbers add up alike in any order.
	number := rapid.Map(rapid.IntRange(-4, 4), func(n int) float32 { return float32(n) })
	cell := rapid.Custom(func(t *rapid.T) sparse.Cell {
		return sparse.Cell{Class: rapid.Uint16Max(4).Draw(t, "class"), Weight: number.Draw(t, "weight")}
	})
	row := rapid.Custom(func(t *rapid.T) sparse.Row {
		return sparse.Row{Value: number.Draw(t, "value"), Cells: rapid.SliceOfN(cell, 0, 4).Draw(t, "cells")}
	})
	rapid.Check(t, func(t *rapid.T) {
		model := rapid.MapOfN(keys, row, 0, 200).Draw(t, "model")
		known := slices.Sorted(maps.Keys(model))
		var rows []sparse.Row
		for _, f := range known {
			rows = append(rows, model[f])
		}
		var matrix sparse.Matrix[uint64]
		encoded, _ := sparse.NewMatrix(known, rows).MarshalBinary()
		if err := matrix.UnmarshalBinary(encoded); err != nil {
			t.Fatal(err)
		}

		const unseenEnergy = 7
		features := rapid.SliceOfN(keys, 0, 100).Draw(t, "features")
		var want, got [5]float32
		var wantEnergy float32
		for _, f := range features {
			r, seen := model[f]
			if stored, found := matrix.Row(f); found != seen || !slices.Equal(stored.Cells, r.Cells) {
				t.Fatalf("Row(%d) = %v, %t, want %v, %t", f, stored, found, r, seen)
			}
			if wantEnergy += r.AddTo(want[:]); !seen {
				wantEnergy += unseenEnergy
			}
		}
		if energy := matrix.Accumulate(got[:], features, func(uint64) float32 { return unseenEnergy }); got != want || energy != wantEnergy {
			t.Fatalf("got %v with energy %v, want %v with %v", got, energy, want, wantEnergy)
		}
	})
}

func FuzzUnmarshalBinary(f *testing.F) {
	encoded, _ := sparse.NewMatrix([]uint64{7, 9}, []sparse.Row{{Value: 1, Cells: []sparse.Cell{{Class: 2, Weight: 3}}}, {Value: 4}}).MarshalBinary()
	for size := range len(encoded) + 1 {
		f.Add(encoded[:size])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var m sparse.Matrix[uint64]
		if m.UnmarshalBinary(data) != nil {
			return
		}
		for key := range uint64(20) {
			m.Row(key)
		}
		if again, _ := m.MarshalBinary(); !slices.Equal(again, data) {
			t.Errorf("%x is stored again as %x", data, again)
		}
	})
}
