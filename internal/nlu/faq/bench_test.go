package faq

import (
	"fmt"
	"runtime"
	"testing"

	"sahayak/internal/nlu/text"
)

func BenchmarkMatch(b *testing.B) {
	var messages []text.Message
	for _, message := range []string{
		"agar saman pasand nahi aaya to kitne din me wapas kar sakte hai",
		"how long is the warranty on the nova 103 that i got last week",
		"क्या डिलीवरी के समय नकद पैसे दे सकते हैं या पहले देना होगा",
		"my parcel arived with the box crushed, what should i do now",
	} {
		messages = append(messages, text.Analyze(message))
	}
	store := readSheet(b, "pets").entries
	for _, size := range []int{40, 500, 5000} {
		x := Build(shipped(), append(catalogue(size-len(store)), store...), Options{})
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				x.Match(messages[i%len(messages)])
			}
		})
	}
}

func BenchmarkBuild5000(b *testing.B) {
	topics, entries := shipped(), catalogue(5000)
	for b.Loop() {
		Build(topics, entries, Options{})
	}
	reportSize(b, func() any { return Build(topics, entries, Options{}) })
}

func BenchmarkTrainTopics(b *testing.B) {
	for b.Loop() {
		if _, err := TrainTopics(b.Context(), Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkLoadTopics(b *testing.B) {
	stored, _ := shipped().MarshalBinary()
	load := func() any {
		topics, err := LoadTopics(stored)
		if err != nil {
			b.Fatal(err)
		}
		return topics
	}
	for b.Loop() {
		load()
	}
	reportSize(b, load)
}

// reportSize reports the memory that the result of build keeps alive.
func reportSize(b *testing.B, build func() any) {
	live := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / 1e6
	}
	before, built := live(), build()
	b.ReportMetric(live()-before, "MB")
	runtime.KeepAlive(built)
	runtime.KeepAlive(build)
}
