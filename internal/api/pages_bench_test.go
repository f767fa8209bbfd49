package api_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"sahayak/internal/app/apptest"
	"sahayak/internal/overview"
	"sahayak/internal/run"
)

func sampleRuns(b *testing.B) (samples []run.Run) {
	server := apptest.Start(b)
	for _, message := range []string{
		askForPolicy, askForPerson, "Where is my order ORD-12345?", "Mera order kahan hai?", "डिलीवरी में कितने दिन लगते हैं?",
		"Hello", "Thanks!", "Do you sell bicycles?", "Cancel ORD-1043", "I want a refund", "My lamp came broken", "'; DROP TABLE orders; --",
	} {
		outcome := apptest.Decode[run.Outcome](server.Admin(b).Do(post, "/api/run", fmt.Sprintf(`{"message":%q,"test":true}`, message)))
		samples = append(samples, run.Run{AgentID: "demo", Message: message, Outcome: outcome})
	}
	return samples
}

// withHistory starts a server whose log has so many runs, spread evenly over 30
// days: copies of the samples, in conversations of two turns, with varied
// latencies. As in service, the last five minutes' runs are not rolled up.
func withHistory(b *testing.B, samples []run.Run, runs int) apptest.Client {
	server := apptest.Start(b)
	// Ending in the future keeps the server's own roll-up off the tail.
	end := time.Now().Add(time.Hour)
	const month = 30 * 24 * time.Hour
	random, first := rand.New(rand.NewPCG(1, 1)), end.Add(-month)
	for i := range runs {
		r := samples[random.IntN(len(samples))]
		r.ConversationID, r.Turn, r.Latency.Total = fmt.Sprintf("c%08d", i/2), 1+i%2, 0.1*math.Exp(random.NormFloat64())
		backdate(b, server, first.Add(month/time.Duration(runs)*time.Duration(i)), r)
	}
	if err := overview.RollUp(b.Context(), server.Store, end.Add(-5*time.Minute)); err != nil {
		b.Fatal(err)
	}
	report := apptest.Decode[overview.Report](server.Admin(b).Do(get, "/api/overview?from="+first.UTC().Format(time.DateOnly)+"&to="+end.UTC().Format(time.DateOnly), nil))
	if report.Messages != int64(runs) {
		b.Fatalf("the overview counts %d of %d runs", report.Messages, runs)
	}
	return server.Admin(b)
}

// BenchmarkPages asks a server with ten thousand runs and one with a million in
// turn, so that a busy machine slows both alike, and reports the medians.
func BenchmarkPages(b *testing.B) {
	samples := sampleRuns(b)
	servers := []apptest.Client{withHistory(b, samples, 10_000), withHistory(b, samples, 1_000_000)}
	daysAgo := func(days int) string { return time.Now().AddDate(0, 0, -days).Format(time.DateOnly) }
	for _, page := range [][2]string{
		{"logs", "/api/logs?limit=50"},
		{"logs by intent", "/api/logs?limit=50&agentId=demo&intent=order_status&test=false"},
		{"logs by safety and date", "/api/logs?limit=50&status=blocked&to=" + daysAgo(10)},
		{"logs of tests", "/api/logs?limit=50&test=true&to=" + daysAgo(1)},
		{"logs by text", "/api/logs?limit=50&q=bicycle"},
		{"logs by absent text", "/api/logs?limit=50&q=trombone"},
		{"logs by filters that never meet", "/api/logs?limit=50&intent=greeting&action=escalate"},
		{"overview of a day", "/api/overview?timeZone=Asia/Kolkata&from=" + daysAgo(1) + "&to=" + daysAgo(1)},
		{"overview of a week", "/api/overview?timeZone=Asia/Kolkata&agentId=demo"},
		{"overview of a month", "/api/overview?timeZone=Asia/Kolkata&from=" + daysAgo(30)},
	} {
		b.Run(page[0], func(b *testing.B) {
			var times [2][]float64
			for b.Loop() {
				for i, server := range servers {
					started := time.Now()
					server.Do(get, page[1], nil).OK()
					times[i] = append(times[i], time.Since(started).Seconds()*1000)
				}
			}
			median := func(times []float64) float64 { return slices.Sorted(slices.Values(times))[len(times)/2] }
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(times[0]), "ms/10k")
			b.ReportMetric(median(times[1]), "ms/1M")
			b.ReportMetric(median(times[1])/median(times[0]), "ratio")
		})
	}
}
