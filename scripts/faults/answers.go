package main

import (
	"bytes"
	"slices"
	"sync"
	"time"

	"sahayak/internal/ident"
	"sahayak/scripts/internal/load"
	"sahayak/scripts/internal/product"
)

const question = "What is your return policy?"

var plainRequest = load.Post("/api/run", []byte(message("demo", "", question)), product.Authorization)

// answers is the ledger of plain answers, whose runs are logged after the reply has left.
type answers struct {
	mu      sync.Mutex
	byOwner map[*product.Process]*answered
}

// answered is what one process acknowledged, and how long it was asked.
type answered struct {
	runs    []ident.ID
	elapsed time.Duration
}

// ask asks as fast as the server answers, for a while or until it fails.
func (a *answers) ask(server *product.Process) {
	var (
		mu      sync.Mutex
		runs    []ident.ID
		started = time.Now()
		last    time.Time
	)
	_, err := load.Run(server.Address, 32, time.Second, func(c *load.Conn, _ int) error {
		body, err := c.Send(plainRequest)
		if err != nil {
			return err
		}
		_, rest, _ := bytes.Cut(body, []byte(`"runId":"`))
		text, _, _ := bytes.Cut(rest, []byte(`"`))
		id, _ := ident.Parse(string(text)) // one that is no id counts as lost
		mu.Lock()
		defer mu.Unlock()
		runs, last = append(runs, id), time.Now()
		return nil
	})
	if len(runs) > 0 {
		a.record(server, runs, last.Sub(started))
	}
	if err != nil {
		time.Sleep(10 * time.Millisecond)
	}
}

func (a *answers) record(server *product.Process, runs []ident.ID, elapsed time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.byOwner == nil {
		a.byOwner = map[*product.Process]*answered{}
	}
	if a.byOwner[server] == nil {
		a.byOwner[server] = &answered{}
	}
	own := a.byOwner[server]
	own.runs, own.elapsed = append(own.runs, runs...), own.elapsed+elapsed
}

// loss is how much of one process's log is missing.
type loss struct {
	rows int
	// traffic is how long the process took to answer that many, at its mean rate.
	// span is the time from the first of them to the last.
	traffic, span time.Duration
}

// losses is how many of the acknowledged answers are not in the log.
type losses struct {
	acknowledged, rows int
	byOwner            map[*product.Process]loss
}

// compare takes the ids of the stored runs, in order.
func (a *answers) compare(stored []ident.ID) losses {
	all := losses{byOwner: map[*product.Process]loss{}}
	for server, own := range a.byOwner {
		missing := slices.DeleteFunc(slices.Clone(own.runs), func(id ident.ID) bool {
			_, found := slices.BinarySearch(stored, id)
			return found
		})
		all.acknowledged, all.rows = all.acknowledged+len(own.runs), all.rows+len(missing)
		if len(missing) > 0 {
			traffic := own.elapsed * time.Duration(len(missing)) / time.Duration(len(own.runs))
			all.byOwner[server] = loss{len(missing), traffic, slices.Max(missing).Time().Sub(slices.Min(missing).Time())}
		}
	}
	return all
}
