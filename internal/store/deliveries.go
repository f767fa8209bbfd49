package store

import (
	"context"
	"time"

	"gorm.io/gorm"

	"sahayak/internal/ident"
	"sahayak/internal/webhook"
)

type deliveryRow struct {
	ID                            ident.ID `gorm:"primaryKey;autoIncrement:false"`
	EndpointID                    string
	Type                          webhook.Type
	Status                        webhook.Status
	Attempts, Replays, LastStatus int
	LastError, Subject            string
	NextAttemptAt                 *time.Time
	Body                          string
}

func (deliveryRow) TableName() string { return "webhook_deliveries" }

func newDeliveryRow(endpointID string, event webhook.Event) (deliveryRow, error) {
	body, err := event.Body()
	return deliveryRow{ID: ident.New(), EndpointID: endpointID, Type: event.Type, Subject: event.Subject(), Status: webhook.Pending, Body: string(body)}, err
}

func (r deliveryRow) delivery() webhook.Delivery {
	return webhook.Delivery{
		ID: r.ID, EndpointID: r.EndpointID, Type: r.Type, Status: r.Status, Attempts: r.Attempts, Replays: r.Replays,
		LastStatus: r.LastStatus, LastError: r.LastError, NextAttemptAt: r.NextAttemptAt, CreatedAt: r.ID.Time(), Body: []byte(r.Body),
	}
}

// Delivery implements webhook.Store.
func (s *Store) Delivery(ctx context.Context, id ident.ID) (webhook.Delivery, error) {
	var row deliveryRow
	err := s.read(ctx).Where("id = ?", id).Take(&row).Error
	return row.delivery(), orNotFound(err, "delivery", id.String())
}

// Deliveries returns a page of deliveries.
func (s *Store) Deliveries(ctx context.Context, f webhook.Filter) ([]webhook.Delivery, error) {
	query := s.read(ctx).Where("endpoint_id = ?", f.EndpointID).Order("id DESC").Limit(f.Limit)
	if f.Status != "" {
		query = query.Where("status = ?", f.Status)
	}
	if f.Before != 0 {
		query = query.Where("id < ?", f.Before)
	}
	var rows []deliveryRow
	err := query.Find(&rows).Error
	return convert(rows, deliveryRow.delivery), err
}

// QueueDelivery implements webhook.Store.
func (s *Store) QueueDelivery(ctx context.Context, endpointID string, event webhook.Event) (webhook.Delivery, error) {
	row, err := newDeliveryRow(endpointID, event)
	if err == nil {
		err = s.write(ctx, func(tx *gorm.DB) error { return s.outbox.add(tx, row) })
	}
	return row.delivery(), err
}

// ReplayDelivery implements webhook.Store.
func (s *Store) ReplayDelivery(ctx context.Context, endpointID string, id ident.ID) (webhook.Delivery, error) {
	var row deliveryRow
	err := s.write(ctx, func(tx *gorm.DB) error {
		if err := tx.Where("id = ? AND endpoint_id = ?", id, endpointID).Take(&row).Error; err != nil {
			return orNotFound(err, "delivery", id.String())
		}
		row.Status, row.Attempts, row.Replays, row.NextAttemptAt = webhook.Pending, 0, row.Replays+1, nil
		if err := tx.Model(&row).Select("status", "attempts", "replays", "next_attempt_at").Updates(row).Error; err != nil {
			return err
		}
		return s.outbox.enqueue(tx, row)
	})
	return row.delivery(), err
}

// SaveAttempt implements webhook.Store.
func (s *Store) SaveAttempt(ctx context.Context, d webhook.Delivery) error {
	row := deliveryRow{Status: d.Status, Attempts: d.Attempts, LastStatus: d.LastStatus, LastError: d.LastError, NextAttemptAt: d.NextAttemptAt}
	return s.write(ctx, func(tx *gorm.DB) error {
		return tx.Model(&deliveryRow{}).Where("id = ? AND replays = ?", d.ID, d.Replays).
			Select("status", "attempts", "last_status", "last_error", "next_attempt_at").Updates(row).Error
	})
}
