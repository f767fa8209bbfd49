package store

import (
	"context"
	"database/sql"
	"sync/atomic"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"gorm.io/gorm"

	"sahayak/internal/webhook"
)

// outbox queues webhook deliveries inside other transactions.
type outbox struct {
	driver riverdriver.Driver[*sql.Tx]
	// jobs only inserts; webhook.Service works them.
	jobs *river.Client[*sql.Tx]
	// subscribed is false while there is known to be no endpoint. It changes only
	// inside write transactions, which take turns.
	subscribed atomic.Bool
	// shared means that another server may have added an endpoint.
	shared bool
}

func (o *outbox) open(ctx context.Context, writer *gorm.DB, d *dialect) error {
	pool, err := writer.DB()
	if err != nil {
		return err
	}
	o.driver, o.shared = d.jobs(pool), d.shared
	if o.jobs, err = river.NewClient(o.driver, &river.Config{}); err != nil {
		return err
	}
	endpoints, err := findEndpoints(writer.WithContext(ctx))
	o.subscribed.Store(len(endpoints) > 0)
	return err
}

// JobDriver implements webhook.Store.
func (s *Store) JobDriver() riverdriver.Driver[*sql.Tx] { return s.outbox.driver }

// emit queues events for the endpoints that want them, so that they commit with
// tx or not at all. Knowing of no endpoint, it makes no query and does not call describe.
func (o *outbox) emit(tx *gorm.DB, describe func() ([]webhook.Event, error)) error {
	if !o.shared && !o.subscribed.Load() {
		return nil
	}
	events, err := describe()
	if err != nil || len(events) == 0 {
		return err
	}
	endpoints, err := findEndpoints(tx)
	if err != nil {
		return err
	}
	o.subscribed.Store(len(endpoints) > 0)
	var rows []deliveryRow
	for _, event := range events {
		for _, endpoint := range endpoints {
			if !endpoint.Wants(event) {
				continue
			}
			row, err := newDeliveryRow(endpoint.ID, event)
			if err != nil {
				return err
			}
			rows = append(rows, row)
		}
	}
	return o.add(tx, rows...)
}

func (o *outbox) add(tx *gorm.DB, rows ...deliveryRow) error {
	if len(rows) == 0 {
		return nil
	}
	if err := tx.Create(rows).Error; err != nil {
		return err
	}
	return o.enqueue(tx, rows...)
}

func (o *outbox) enqueue(tx *gorm.DB, rows ...deliveryRow) error {
	jobs := convert(rows, func(r deliveryRow) river.InsertManyParams {
		return river.InsertManyParams{Args: webhook.Job{Delivery: r.ID, Replays: r.Replays}}
	})
	_, err := o.jobs.InsertManyTx(tx.Statement.Context, sqlTx(tx), jobs)
	return err
}
