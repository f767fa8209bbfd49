package store

import (
	"errors"
	"testing"
	"time"

	"gorm.io/gorm"

	"sahayak/internal/ticket"
	"sahayak/internal/webhook"
)

func TestEventsShareTheirTransactionAndAreFreeWithoutEndpoints(t *testing.T) {
	onBothDatabases(t, testEvents)
}

func testEvents(t *testing.T, config Config) {
	ctx, now := t.Context(), time.Now()
	config.Now = func() time.Time { return now }
	s := opened(t, config)
	emit := func(outcome error) error {
		return s.write(ctx, func(tx *gorm.DB) error {
			return errors.Join(s.emitStaffWork(tx, ticket.Ticket{}, ticket.Event{}), outcome)
		})
	}
	check := func(step string, err error, deliveries, jobs int64) {
		t.Helper()
		var gotDeliveries, gotJobs int64
		err = errors.Join(err, s.reader.Model(&deliveryRow{}).Count(&gotDeliveries).Error, s.reader.Table("river_job").Count(&gotJobs).Error)
		if err != nil || gotDeliveries != deliveries || gotJobs != jobs {
			t.Fatalf("%s: %d deliveries, %d jobs, %v", step, gotDeliveries, gotJobs, err)
		}
	}

	if !s.Shared() { // any query would panic on the nil transaction
		check("no endpoint", s.emitEffects(nil, &effects{changed: []ticket.Ticket{{}}}), 0, 0)
	}
	check("an endpoint", s.AddEndpoint(ctx, webhook.Endpoint{ID: "hook", Settings: webhook.DefaultSettings()}), 0, 0)
	if emit(errors.New("the change failed")) == nil {
		t.Fatal("the transaction was committed")
	}
	check("rolled back", nil, 0, 0)
	check("committed", errors.Join(emit(nil), s.Sweep(ctx)), 1, 1)
	now = now.Add(webhook.Retention + time.Hour)
	check("expired", s.Sweep(ctx), 0, 1)
	check("the endpoint deleted", errors.Join(s.DeleteEndpoint(ctx, "hook"), emit(nil)), 0, 1)
	if !s.Shared() {
		check("no endpoint again", s.emitStaffWork(nil, ticket.Ticket{}, ticket.Event{}), 0, 1)
	}
}
