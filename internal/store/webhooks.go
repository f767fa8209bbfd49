package store

import (
	"context"
	"time"

	"gorm.io/gorm"

	"sahayak/internal/fault"
	"sahayak/internal/webhook"
)

type endpointRow struct {
	ID        string
	Settings  webhook.Settings `gorm:"serializer:json"`
	Secrets   []byte
	CreatedAt time.Time
}

func (endpointRow) TableName() string { return "webhooks" }

// endpoint leaves the secrets sealed.
func (r endpointRow) endpoint() webhook.Endpoint {
	return webhook.Endpoint{ID: r.ID, Settings: r.Settings, CreatedAt: r.CreatedAt}
}

func (s *Store) endpointRow(e webhook.Endpoint) (*endpointRow, error) {
	sealed, err := s.seal(e.Secrets)
	return &endpointRow{e.ID, e.Settings, sealed, e.CreatedAt}, err
}

// Endpoints returns every endpoint in order of id, without its secrets.
func (s *Store) Endpoints(ctx context.Context) ([]webhook.Endpoint, error) {
	return findEndpoints(s.read(ctx))
}

func findEndpoints(db *gorm.DB) ([]webhook.Endpoint, error) {
	var rows []endpointRow
	err := db.Order("id").Find(&rows).Error
	return convert(rows, endpointRow.endpoint), err
}

// Endpoint implements webhook.Store.
func (s *Store) Endpoint(ctx context.Context, id string) (webhook.Endpoint, error) {
	return s.takeEndpoint(s.read(ctx), id)
}

func (s *Store) takeEndpoint(db *gorm.DB, id string) (webhook.Endpoint, error) {
	var row endpointRow
	if err := db.Where("id = ?", id).Take(&row).Error; err != nil {
		return webhook.Endpoint{}, orNotFound(err, "webhook", id)
	}
	e := row.endpoint()
	err := s.unseal(row.Secrets, &e.Secrets)
	return e, err
}

// AddEndpoint implements webhook.Store.
func (s *Store) AddEndpoint(ctx context.Context, e webhook.Endpoint) error {
	row, err := s.endpointRow(e)
	if err != nil {
		return err
	}
	return s.write(ctx, func(tx *gorm.DB) error {
		s.outbox.subscribed.Store(true)
		return tx.Create(row).Error
	})
}

// UpdateEndpoint implements webhook.Store.
func (s *Store) UpdateEndpoint(ctx context.Context, id string, change func(*webhook.Endpoint) error) (e webhook.Endpoint, err error) {
	err = s.write(ctx, func(tx *gorm.DB) error {
		if e, err = s.takeEndpoint(tx, id); err != nil {
			return err
		}
		if err := change(&e); err != nil {
			return err
		}
		row, err := s.endpointRow(e)
		if err != nil {
			return err
		}
		return tx.Model(row).Select("settings", "secrets").Updates(row).Error
	})
	return e, err
}

// DeleteEndpoint removes an endpoint with its deliveries.
func (s *Store) DeleteEndpoint(ctx context.Context, id string) error {
	if err := s.deleteInPieces(ctx, "webhook_deliveries", "endpoint_id = ?", id); err != nil {
		return err
	}
	return s.write(ctx, func(tx *gorm.DB) error {
		return touched(tx.Where("id = ?", id).Delete(&endpointRow{}), fault.NotFound("webhook", id))
	})
}
