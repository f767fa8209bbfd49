package store

import (
	"context"
	"math"
	"strings"

	"github.com/goccy/go-json"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/fault"
	"sahayak/internal/guard/safety"
	"sahayak/internal/ident"
	"sahayak/internal/live"
	"sahayak/internal/run"
)

// searchWindow is how many runs one page of a text search reads, so that a page
// takes the same time however long the log is.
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
	encodedState, err := json.Marshal(state)
	return runRow{
		ID: r.ID, AgentID: r.AgentID, ConversationID: r.ConversationID, Turn: r.Turn, SessionLabel: r.SessionLabel, Test: r.Test,
		Intent: r.Classification.Intent, Action: string(r.Action), Safety: string(r.Safety.Status), Gap: string(r.Gap),
		Kind: run.Chat, Principal: r.Principal, Message: r.Message, State: string(encodedState), Outcome: outcome,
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
// 0 after the last. A page of a text search may be short, or empty, and still
// have a next.
func (s *Store) Runs(ctx context.Context, filter run.Filter) (runs []run.Run, next ident.ID, err error) {
	if err := s.turns.flush(); err != nil {
		return nil, 0, err
	}
	query := s.filterRuns(ctx, filter)
	if filter.Text != "" {
		var edge []ident.ID
		if err := s.filterRuns(ctx, filter).Offset(searchWindow-1).Limit(1).Pluck("id", &edge).Error; err != nil {
			return nil, 0, err
		}
		if len(edge) > 0 {
			// Given two lower bounds on the id, SQLite would scan down to the first.
			next, filter.From = edge[0], edge[0]
		}
		pattern := "%" + strings.NewReplacer(`\`, `\\`, "%", `\%`, "_", `\_`).Replace(filter.Text) + "%"
		query = s.filterRuns(ctx, filter).Where("message "+s.dialect.like+` ? ESCAPE '\'`, pattern)
	}
	if runs, err = s.findRuns(ctx, query.Limit(filter.Limit+1)); len(runs) > filter.Limit {
		runs, next = runs[:filter.Limit], runs[filter.Limit-1].ID
	}
	return runs, next, err
}

func (s *Store) filterRuns(ctx context.Context, f run.Filter) *gorm.DB {
	if f.Before == 0 {
		f.Before = math.MaxInt64
	}
	query := s.read(ctx).Model(&runRow{}).Where("id >= ? AND id < ?", f.From, f.Before).Order("id DESC")
	// SQLite has no statistics to choose an index by, so the conditions come most
	// selective first, and a unary plus keeps all but the first off their indexes.
	// A partial index also needs its own condition spelt out.
	plus := ""
	where := func(applies bool, condition string, values ...any) {
		if applies {
			query, plus = query.Where(plus+condition, values...), s.dialect.unindexed
		}
	}
	where(f.Conversations != nil && f.SessionLabel != "",
		"(conversation_id IN ? OR session_label = ? AND session_label <> '')", f.Conversations, f.SessionLabel)
	where(f.Conversations != nil && f.SessionLabel == "", "conversation_id IN ?", f.Conversations)
	where(f.Status != "" && f.Status != safety.Passed, "safety = ? AND safety <> 'passed'", f.Status)
	where(f.Test != nil && *f.Test, "test = TRUE AND test")
	where(f.Gap != "", "gap = ? AND gap <> ''", f.Gap)
	where(f.Intent != "", "intent = ?", f.Intent)
	where(f.Action != "" && f.Action != agent.Answer, "action = ? AND action <> 'answer'", f.Action)
	where(f.Kind != "" && f.Kind != run.Chat, "kind = ? AND kind <> 'chat'", f.Kind)
	where(f.Kinds != nil, "kind IN ? AND kind <> 'chat'", f.Kinds)
	where(f.Agents != nil, "agent_id IN ?", f.Agents)
	where(f.Action == agent.Answer, "action = 'answer'")
	where(f.Status == safety.Passed, "safety = 'passed'")
	where(f.Kind == run.Chat, "kind = 'chat'")
	where(f.Test != nil && !*f.Test, "NOT test")
	return query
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
