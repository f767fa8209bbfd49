package webhook

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"time"

	"sahayak/internal/ident"
	"sahayak/internal/outbound"
)

// Status is how far a Delivery has got.
type Status string

// A Failed delivery is not tried again unless it is replayed.
const (
	Pending   Status = "pending"
	Delivered Status = "delivered"
	Failed    Status = "failed"
)

// Delivery is one event on its way to one endpoint.
type Delivery struct {
	ID            ident.ID        `json:"id" doc:"Sent as webhook-id, the same on every attempt and replay."`
	EndpointID    string          `json:"webhookId"`
	Type          Type            `json:"type"`
	Status        Status          `json:"status" enum:"pending,delivered,failed"`
	Attempts      int             `json:"attempts" doc:"Since the last replay."`
	Replays       int             `json:"replays"`
	LastStatus    int             `json:"lastStatus,omitempty" doc:"The HTTP status of the last attempt, if it got one."`
	LastError     string          `json:"lastError,omitempty"`
	NextAttemptAt *time.Time      `json:"nextAttemptAt,omitempty" doc:"Set after a failed attempt that is not the last."`
	CreatedAt     time.Time       `json:"createdAt"`
	Body          json.RawMessage `json:"body"`
}

// Retention is how long a delivery can be listed and replayed.
const Retention = 30 * 24 * time.Hour

// Filter selects an endpoint's deliveries, newest first. Status and Before may be zero.
type Filter struct {
	EndpointID string
	Status     Status
	Before     ident.ID
	Limit      int
}

// retryWaits is the specification's schedule.
var retryWaits = [...]time.Duration{
	5 * time.Second, 5 * time.Minute, 30 * time.Minute,
	2 * time.Hour, 5 * time.Hour, 10 * time.Hour, 14 * time.Hour, 20 * time.Hour, longestWait,
}

const longestWait = 24 * time.Hour

// record notes the outcome of an attempt, and when to make the next, if ever.
func (d *Delivery) record(response outbound.Response, err error, now time.Time) {
	d.Attempts++
	d.LastStatus, d.NextAttemptAt = response.Status, nil
	switch {
	case err != nil:
		d.LastError = err.Error()
	case response.Status/100 == 2:
		d.Status, d.LastError = Delivered, ""
		return
	default:
		d.LastError = fmt.Sprintf("the endpoint answered with status %d", response.Status)
	}
	if response.Status == http.StatusGone || d.Attempts > len(retryWaits) {
		d.Status = Failed
		return
	}
	// Jitter keeps the deliveries that failed together from returning together.
	wait := retryWaits[d.Attempts-1]
	wait -= rand.N(wait / 10)
	d.NextAttemptAt = new(now.Add(max(wait, outbound.RetryAfter(response.Header, now, longestWait))).UTC())
}
