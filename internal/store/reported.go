package store

import (
	"context"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"sahayak/internal/fault"
	"sahayak/internal/ident"
	"sahayak/internal/live"
	"sahayak/internal/reported"
	"sahayak/internal/run"
)

type reportedRunRow struct {
	Digest []byte
	RunID  ident.ID
}

func (reportedRunRow) TableName() string { return "reported_runs" }

type reportedEventRow struct {
	ID     ident.ID `gorm:"primaryKey;autoIncrement:false"`
	RunID  ident.ID
	Digest []byte
	Body   run.Event `gorm:"serializer:json"`
}

func (reportedEventRow) TableName() string { return "reported_events" }

// AddReported stores all of a batch or none of it.
func (s *Store) AddReported(ctx context.Context, agentID, principalID string, entries []reported.Entry) (out reported.Outcome, err error) {
	defer s.notices.Publish(live.Runs)
	err = s.write(ctx, func(tx *gorm.DB) error {
		runs := map[string]ident.ID{}
		rows := make([]reportedEventRow, len(entries))
		for i, e := range entries {
			if runs[string(e.RunKey)] == 0 {
				id, err := reportedRun(tx, agentID, principalID, e)
				if err != nil {
					return err
				}
				runs[string(e.RunKey)], out.Runs = id, append(out.Runs, id)
			}
			e.RunID = runs[string(e.RunKey)]
			rows[i] = reportedEventRow{ident.New(), e.RunID, e.EventKey, e.Event}
		}
		added := tx.Clauses(clause.OnConflict{DoNothing: true}).Create(rows)
		if added.Error != nil {
			return added.Error
		}
		out.Accepted, out.Repeated = int(added.RowsAffected), len(rows)-int(added.RowsAffected)
		var sizes []int
		err := tx.Raw("SELECT COUNT(*) FROM reported_events WHERE run_id IN ? GROUP BY run_id", out.Runs).Scan(&sizes).Error
		if err != nil || slices.Max(sizes) <= reported.MaxPerRun {
			return err
		}
		return fault.New(fault.CodeTooLarge, "a run holds at most %d events", reported.MaxPerRun)
	})
	return out, err
}

// reportedRun finds an entry's run, or starts it.
func reportedRun(tx *gorm.DB, agentID, principalID string, e reported.Entry) (ident.ID, error) {
	var known reportedRunRow
	if err := tx.Where("digest = ?", e.RunKey).Limit(1).Find(&known).Error; err != nil || known.RunID != 0 {
		return known.RunID, err
	}
	r := run.Begin(run.Reported, principalID)
	r.AgentID, r.Message, r.Detail = agentID, e.RunName, []byte("{}")
	if err := tx.Create(new(detailedRow(&r))).Error; err != nil {
		return 0, err
	}
	return r.ID, tx.Create(&reportedRunRow{e.RunKey, r.ID}).Error
}

// ReportedEvents returns a run's events, in the order in which they came.
func (s *Store) ReportedEvents(ctx context.Context, runID ident.ID) ([]run.Event, error) {
	return decodeColumn[run.Event](s.read(ctx).Model(&reportedEventRow{}).Where("run_id = ?", runID).Order("id"), "body")
}
