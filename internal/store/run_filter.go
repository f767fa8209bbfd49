package store

import (
	"cmp"
	"context"
	"math"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"sahayak/internal/agent"
	"sahayak/internal/guard/safety"
	"sahayak/internal/run"
)

// runConditions returns the one condition of a filter, if any, whose index a search
// should walk, and the others. SQLite has no statistics to choose by, so they are
// listed most selective first. A partial index needs its own condition spelt out.
func (s *Store) runConditions(f run.Filter) (indexed, others []clause.Expr) {
	check := func(applies bool, condition string, values ...any) {
		if applies {
			others = append(others, gorm.Expr(s.dialect.unindexed+condition, values...))
		}
	}
	seek := func(applies bool, condition string, values ...any) {
		if applies && indexed == nil {
			indexed = []clause.Expr{gorm.Expr(condition, values...)}
		} else {
			check(applies, condition, values...)
		}
	}
	seek(f.Conversations != nil && f.SessionLabel != "",
		"(conversation_id IN ? OR session_label = ? AND session_label <> '')", f.Conversations, f.SessionLabel)
	seek(f.Conversations != nil && f.SessionLabel == "", "conversation_id IN ?", f.Conversations)
	seek(f.Status != "" && f.Status != safety.Passed, "safety = ? AND safety <> 'passed'", f.Status)
	seek(f.Test != nil && *f.Test, "test = TRUE AND test")
	seek(f.Gap != "", "gap = ? AND gap <> ''", f.Gap)
	seek(f.Intent != "", "intent = ?", f.Intent)
	seek(f.Action != "" && f.Action != agent.Answer, "action = ? AND action <> 'answer'", f.Action)
	seek(f.Kind != "" && f.Kind != run.Chat, "kind = ? AND kind <> 'chat'", f.Kind)
	seek(f.Kinds != nil, "kind IN ? AND kind <> 'chat'", f.Kinds)
	seek(f.Agents != nil, "agent_id IN ?", f.Agents)
	check(f.Action == agent.Answer, "action = 'answer'")
	check(f.Status == safety.Passed, "safety = 'passed'")
	check(f.Kind == run.Chat, "kind = 'chat'")
	check(f.Test != nil && !*f.Test, "test = FALSE")
	check(f.Text != "", "message "+s.dialect.like+` ? ESCAPE '\'`, "%"+likeEscapes.Replace(f.Text)+"%")
	return indexed, others
}

var likeEscapes = strings.NewReplacer(`\`, `\\`, "%", `\%`, "_", `\_`)

// filterRuns selects the runs that match, newest first.
func (s *Store) filterRuns(ctx context.Context, f run.Filter) *gorm.DB {
	indexed, others := s.runConditions(f)
	return s.selectRuns(ctx, f, append(indexed, others...)...)
}

// selectRuns selects, newest first, the runs in a filter's time that meet the conditions.
func (s *Store) selectRuns(ctx context.Context, f run.Filter, conditions ...clause.Expr) *gorm.DB {
	query := s.read(ctx).Model(&runRow{}).Where("id >= ? AND id < ?", f.From, cmp.Or(f.Before, math.MaxInt64)).Order("id DESC")
	for _, condition := range conditions {
		query = query.Where(condition)
	}
	return query
}
