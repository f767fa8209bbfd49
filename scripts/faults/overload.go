package main

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"sahayak/internal/app"
	"sahayak/scripts/internal/load"
	"sahayak/scripts/internal/product"
)

// maxMemory is the most that a server may have resident, in MB.
const maxMemory = 200

// surge is more of one request than a server can take.
type surge struct {
	name    string
	clients int
	request []byte
}

func surges() []surge {
	post := func(path, body string) []byte { return load.Post(path, []byte(body), product.Authorization) }
	sheet := func(path, header, row string, rows int) []byte {
		file := []byte(header)
		for n := range rows {
			file = fmt.Appendf(file, row, n)
		}
		return bytes.Replace(post(path, string(file)), []byte("application/json"), []byte("text/csv"), 1)
	}
	words := func(bytes int) string { return strings.Repeat("word ", bytes/5) }
	const crowd = 4 * app.DefaultMaxConnections
	return []surge{
		{"plain questions", crowd, plainRequest},
		{"requests for a ticket", crowd, say(workshop, reportFault+" JOB-abc")},
		{"messages of 60 KB", crowd / 2, post("/api/run", message("demo", "", words(3900))+strings.Repeat(" ", 56_000))},
		{"edits of 7 MB", 64, post("/api/intents?agentId=demo", fmt.Sprintf(`{"name": "large", "examples": [%q]}`, words(7<<20)))},
		{"model calls of 15 MB", 64, post("/v1/chat/completions", fmt.Sprintf(`{"model": "none", "messages": [{"role": "user", "content": %q}]}`, words(15<<20)))},
		{"imports of 20,000 orders", 64, sheet("/api/orders/import?agentId=demo", "orderId,status,phone\n", "%d,Shipped,9876543210\n", 20_000)},
		{"trial imports of 10,000 FAQs", 64, sheet("/api/knowledge/import?agentId=demo&dryRun=true", "question,answer\n", "Is model %d in stock?,"+words(300)+"\n", 10_000)},
	}
}

// overload sends each surge to a new process, twice as long as other measurements
// last, and compares the peak of memory halfway with that at the end.
func overload(ctx context.Context, l *lab, r *report) error {
	if err := l.start(ctx); err != nil {
		return err
	}
	for _, s := range surges() {
		if err := l.renew(); err != nil {
			return err
		}
		outcomes, peaks, err := l.endure(ctx, s)
		if err == nil {
			err = until(ctx, "an answer after the surge", func() bool {
				return l.send(ctx, request{pattern: "POST /api/run", body: message("demo", "", question)}, nil) == nil
			})
		}
		if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		// The edit and the model call are read whole, and only then found to be wrong.
		clean := outcomes.count(refused) > 0 && outcomes.only(served, refused, "with status 400", "with status 404")
		r.check(fmt.Sprintf("%d clients with %s are served or refused, in under 200 MB", s.clients, s.name), clean && peaks[1] < maxMemory,
			"%v; %.0f MB halfway, %.0f MB at the end", outcomes, peaks[0], peaks[1])
	}
	return nil
}

func (l *lab) endure(ctx context.Context, s surge) (outcomes *tally, peaks [2]float64, err error) {
	c := l.newCrowd(ctx)
	defer c.disperse()
	c.flood(s.clients, s.request)
	for i := range peaks {
		if err := pause(ctx, *duration); err != nil {
			return nil, peaks, err
		}
		if peaks[i], err = l.first().PeakMemory(); err != nil {
			return nil, peaks, err
		}
	}
	return &c.outcomes, peaks, nil
}
