package privacy

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"
)

const (
	maxDays      = 36500
	enforceEvery = 10 * time.Minute
)

// Retention is how many days each kind of record is kept. Zero is for ever.
type Retention struct {
	RunDays    int `json:"runDays" doc:"Chat turns, staff's replies, and runs of every other kind."`
	TicketDays int `json:"ticketDays" doc:"Tickets, from when they were resolved."`
	CallDays   int `json:"callDays" doc:"The gate's calls and security events."`
	AuditDays  int `json:"auditDays" doc:"The record of changes."`
}

// Archive deletes records from before an instant, a few at a time, and leaves
// those that an open ticket or a waiting call still needs.
type Archive interface {
	ExpireRuns(ctx context.Context, before time.Time) error
	ExpireTickets(ctx context.Context, before time.Time) error
	ExpireCalls(ctx context.Context, before time.Time) error
	ExpireAudit(ctx context.Context, before time.Time) error
}

type period struct {
	flag   string
	days   int
	expire func(Archive, context.Context, time.Time) error
}

// periods has runs before calls, since a plan's calls go only after the plan.
func (r Retention) periods() []period {
	return []period{
		{"--keep-run-days", r.RunDays, Archive.ExpireRuns},
		{"--keep-ticket-days", r.TicketDays, Archive.ExpireTickets},
		{"--keep-call-days", r.CallDays, Archive.ExpireCalls},
		{"--keep-audit-days", r.AuditDays, Archive.ExpireAudit},
	}
}

// Validate checks a configured Retention.
func (r Retention) Validate() error {
	for _, p := range r.periods() {
		if p.days < 0 || p.days > maxDays {
			return fmt.Errorf("%s must be from 1 to %d, or 0 for ever", p.flag, maxDays)
		}
	}
	return nil
}

// Enforce deletes what is too old by now. Several servers may do so at once.
func (r Retention) Enforce(ctx context.Context, archive Archive, now time.Time) (err error) {
	for _, p := range r.periods() {
		if p.days > 0 {
			err = errors.Join(err, p.expire(archive, ctx, now.UTC().AddDate(0, 0, -p.days)))
		}
	}
	return err
}

// KeepUp enforces r until ctx ends. It waits first, which leaves time to stop a
// server that was given the wrong number.
func (r Retention) KeepUp(ctx context.Context, archive Archive, now func() time.Time) {
	for tick := time.Tick(enforceEvery); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
			if err := r.Enforce(ctx, archive, now()); err != nil && ctx.Err() == nil {
				slog.Warn("records past their retention were not deleted", "error", err)
			}
		}
	}
}
