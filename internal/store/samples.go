package store

import (
	"cmp"
	"context"
	"encoding/json"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"sahayak/internal/fault"
	"sahayak/internal/ident"
	"sahayak/internal/order"
	"sahayak/internal/tool"
)

type sampleCustomerRow struct {
	AgentID, ID string
	Orders      []string `gorm:"serializer:json"`
}

func (sampleCustomerRow) TableName() string { return "sample_customers" }

type sampleNoticeRow struct {
	ID         ident.ID `gorm:"primaryKey;autoIncrement:false"`
	AgentID    string
	Recipients []string `gorm:"serializer:json"`
	Message    string
}

func (sampleNoticeRow) TableName() string { return "sample_notices" }

// ChangeSampleOrder implements tool.SampleStore.
func (s *Store) ChangeSampleOrder(ctx context.Context, agentID string, number order.Number, change func(*order.Order) error) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		var row orderRow
		err := tx.Where("agent_id = ? AND core = ? AND sample", agentID, number.Core()).Order("id DESC").Take(&row).Error
		if err != nil || !number.Names(order.Number(row.Number)) {
			return orNotFound(cmp.Or(err, gorm.ErrRecordNotFound), "sample order", string(number))
		}
		var o order.Order
		if err := json.Unmarshal([]byte(row.Body), &o); err != nil {
			return err
		}
		if err := change(&o); err != nil {
			return err
		}
		body, err := json.Marshal(o)
		if err != nil {
			return err
		}
		return tx.Model(&orderRow{}).Where("id = ?", row.ID).Update("body", string(body)).Error
	})
}

// AddSampleCustomers adds those that an agent does not have yet.
func (s *Store) AddSampleCustomers(ctx context.Context, agentID string, customers []tool.SampleCustomer) error {
	rows := convert(customers, func(c tool.SampleCustomer) sampleCustomerRow { return sampleCustomerRow{agentID, c.ID, c.Orders} })
	return s.write(ctx, func(tx *gorm.DB) error { return tx.Clauses(clause.OnConflict{DoNothing: true}).Create(rows).Error })
}

// SampleCustomers implements tool.SampleStore.
func (s *Store) SampleCustomers(ctx context.Context, agentID string) ([]tool.SampleCustomer, error) {
	var rows []sampleCustomerRow
	err := s.read(ctx).Where("agent_id = ?", agentID).Order("id").Find(&rows).Error
	return convert(rows, func(r sampleCustomerRow) tool.SampleCustomer { return tool.SampleCustomer{ID: r.ID, Orders: r.Orders} }), err
}

// DeleteSampleCustomer implements tool.SampleStore.
func (s *Store) DeleteSampleCustomer(ctx context.Context, agentID, id string) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		return touched(tx.Where("agent_id = ? AND id = ?", agentID, id).Delete(&sampleCustomerRow{}), fault.NotFound("sample customer", id))
	})
}

// AddSampleNotice implements tool.SampleStore.
func (s *Store) AddSampleNotice(ctx context.Context, agentID string, to []string, message string) error {
	return s.write(ctx, func(tx *gorm.DB) error { return tx.Create(&sampleNoticeRow{ident.New(), agentID, to, message}).Error })
}

// SampleNotices returns the latest hundred notices, newest first.
func (s *Store) SampleNotices(ctx context.Context, agentID string) ([]tool.SampleNotice, error) {
	var rows []sampleNoticeRow
	err := s.read(ctx).Where("agent_id = ?", agentID).Order("id DESC").Limit(100).Find(&rows).Error
	return convert(rows, func(r sampleNoticeRow) tool.SampleNotice {
		return tool.SampleNotice{To: r.Recipients, Message: r.Message, CreatedAt: r.ID.Time()}
	}), err
}
