package store

import (
	"context"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"sahayak/internal/conversation"
	"sahayak/internal/fault"
	"sahayak/internal/ident"
	"sahayak/internal/live"
	"sahayak/internal/run"
)

// searchWindow is how many runs one page of a search reads, so that a page takes
// the same time however long the log is.
const searchWindow = 10_000

type runRow struct {
	ID                      ident.ID `gorm:"primaryKey;autoIncrement:false"`
	Kind                    run.Kind
	Principal               string
	AgentID, ConversationID string
	Turn                    int
	SessionLabel            string
	Test                    bool
	Intent                  string
	Action                  string
	Safety, Gap             string
	Message                 string
	State, Outcome          string
}

func (runRow) TableName() string { return "runs" }

type ratingRow struct {
	RunID   ident.ID `gorm:"primaryKey;autoIncrement:false"`
	Helpful bool
	Comment string
}

func (ratingRow) TableName() string { return "ratings" }

func newRunRow(r *run.Run, state *conversation.State) (runRow, error) {
	outcome, err := encodeOutcome(r)
	if err != nil {
		return runRow{}, err
	}
	encodedState, err := encodeState(r, state)
	return runRow{
		ID: r.ID, AgentID: r.AgentID, ConversationID: r.ConversationID, Turn: r.Turn, SessionLabel: r.SessionLabel, Test: r.Test,
		Intent: r.Classification.Intent, Action: string(r.Action), Safety: string(r.Safety.Status), Gap: string(r.Gap),
		Kind: run.Chat, Principal: r.Principal, Message: r.Message, State: encodedState, Outcome: outcome,
	}, err
}

// Run returns one run.
func (s *Store) Run(ctx context.Context, id ident.ID) (run.Run, error) {
	runs, err := s.findRuns(ctx, s.read(ctx).Where("id = ?", id))
	if err == nil && len(runs) == 0 {
		err = fault.NotFound("run", id.String())
	}
	if err != nil {
		return run.Run{}, err
	}
	return runs[0], nil
}

// Runs returns a page of runs, newest first, and the Before of the next page, or
// 0 after the last. If the filter is Brief a page may be short, or empty, and
// still have a next.
func (s *Store) Runs(ctx context.Context, filter run.Filter) (runs []run.Run, next ident.ID, err error) {
	if err := s.turns.flush(); err != nil {
		return nil, 0, err
	}
	indexed, others := s.runConditions(filter)
	if !filter.Brief || len(others) == 0 {
		return s.pageOfRuns(ctx, filter, 0)
	}
	// Most filters fill their page at once, and the edge of a small window is soon found.
	for _, window := range []int{min(8*filter.Limit, searchWindow), searchWindow} {
		var edge ident.ID
		if err := s.selectRuns(ctx, filter, indexed...).Select("id").Offset(window - 1).Limit(1).Scan(&edge).Error; err != nil {
			return nil, 0, err
		}
		if runs, next, err = s.pageOfRuns(ctx, filter, edge); err != nil || next == 0 || len(runs) == filter.Limit {
			break
		}
	}
	return runs, next, err
}

// pageOfRuns reads no further back than edge, unless that is 0.
func (s *Store) pageOfRuns(ctx context.Context, filter run.Filter, edge ident.ID) (runs []run.Run, next ident.ID, err error) {
	// Given two lower bounds on the id, SQLite would scan down to the first.
	next, filter.From = edge, max(filter.From, edge)
	if runs, err = s.findRuns(ctx, s.filterRuns(ctx, filter).Limit(filter.Limit+1)); len(runs) > filter.Limit {
		runs, next = runs[:filter.Limit], runs[filter.Limit-1].ID
	}
	return runs, next, err
}

// findRuns runs a query on runs once the queued ones are stored, and adds their ratings.
func (s *Store) findRuns(ctx context.Context, query *gorm.DB) ([]run.Run, error) {
	if err := s.turns.flush(); err != nil {
		return nil, err
	}
	var rows []runRow
	if err := query.Omit("state").Find(&rows).Error; err != nil {
		return nil, err
	}
	var ratings []ratingRow
	if err := s.read(ctx).Where("run_id IN ?", convert(rows, func(r runRow) ident.ID { return r.ID })).Find(&ratings).Error; err != nil {
		return nil, err
	}
	rated := map[ident.ID]*run.Rating{}
	for _, r := range ratings {
		rated[r.RunID] = &run.Rating{Helpful: r.Helpful, Comment: r.Comment}
	}
	runs := make([]run.Run, len(rows))
	for i, r := range rows {
		runs[i] = run.Run{
			ID: r.ID, CreatedAt: r.ID.Time(), AgentID: r.AgentID, ConversationID: r.ConversationID, Turn: r.Turn,
			Kind: r.Kind, Principal: r.Principal, SessionLabel: r.SessionLabel, Test: r.Test, Message: r.Message, Rating: rated[r.ID],
		}
		if r.Kind != run.Chat {
			runs[i].Detail = []byte(r.Outcome)
		} else if err := decodeOutcome([]byte(r.Outcome), &runs[i]); err != nil {
			return nil, err
		}
	}
	return runs, nil
}

// Rate stores a rating, in place of any earlier one.
func (s *Store) Rate(ctx context.Context, id ident.ID, rating run.Rating) error {
	defer s.notices.Publish(live.Runs)
	return s.write(ctx, func(tx *gorm.DB) error {
		if err := tallyRating(tx, id, rating.Helpful); err != nil {
			return err
		}
		return tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(&ratingRow{id, rating.Helpful, rating.Comment}).Error
	})
}
