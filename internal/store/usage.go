package store

import (
	"context"
	"strings"
	"time"

	"gorm.io/gorm"

	"sahayak/internal/conversation"
	"sahayak/internal/fault"
	"sahayak/internal/llm"
	"sahayak/internal/run"
)

// RecordCall implements llm.Store.
func (s *Store) RecordCall(_ context.Context, r *run.Run, usage llm.UsageRow, replay *conversation.Replay) error {
	encoded := &encodedTurn{run: detailedRow(r), usage: &usage}
	if replay != nil {
		sealed, err := s.seal(replay)
		if err != nil {
			return err
		}
		encoded.replay = &replayRow{replay.Key, s.now().UTC(), sealed, encoded.run.ConversationID}
	}
	return s.turns.append(encoded, replay != nil)
}

// addUsage sums a batch first, so that a busy key costs one statement.
func addUsage(tx *gorm.DB, rows []*llm.UsageRow) error {
	const upsert = `INSERT INTO model_usage AS u VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT (hour, principal, use_case, provider, region, model) DO UPDATE SET
		calls = u.calls + excluded.calls, failures = u.failures + excluded.failures, cache_hits = u.cache_hits + excluded.cache_hits,
		input_tokens = u.input_tokens + excluded.input_tokens, output_tokens = u.output_tokens + excluded.output_tokens,
		cost = u.cost + excluded.cost, latency_ms = u.latency_ms + excluded.latency_ms`
	sums := map[llm.Dimensions]llm.Totals{}
	for _, row := range rows {
		sum := sums[row.Dimensions]
		sum.Add(row.Totals)
		sums[row.Dimensions] = sum
	}
	for d, t := range sums {
		err := tx.Exec(upsert, d.Time.Unix(), d.Principal, d.UseCase, d.Provider, d.Region, d.Model,
			t.Calls, t.Failures, t.CacheHits, t.InputTokens, t.OutputTokens, t.Cost, t.LatencyMS).Error
		if err != nil {
			return err
		}
	}
	return nil
}

var usageGroups = map[string]struct{ expression, column string }{
	"hour": {"hour", "start"}, "day": {"hour - hour % 86400", "start"}, "key": {"principal", "principal"},
	"useCase": {"use_case", "use_case"}, "provider": {"provider", "provider"}, "region": {"region", "region"}, "model": {"model", "model"},
}

// Usage implements llm.Store. The rows come in the order of their groups.
func (s *Store) Usage(ctx context.Context, q llm.UsageQuery) ([]llm.UsageRow, error) {
	if err := s.turns.flush(); err != nil {
		return nil, err
	}
	query := s.read(ctx).Table("model_usage").Where("hour >= ?", q.From.Truncate(time.Hour).Unix()).Limit(q.Limit)
	if !q.Before.IsZero() {
		query = query.Where("hour < ?", q.Before.Unix())
	}
	for column, value := range map[string]string{"principal": q.Principal, "use_case": q.UseCase, "provider": q.Provider, "region": q.Region, "model": q.Model} {
		if value != "" {
			query = query.Where(column+" = ?", value)
		}
	}
	var columns []string
	for _, sum := range []string{"calls", "failures", "cache_hits", "input_tokens", "output_tokens", "cost", "latency_ms"} {
		columns = append(columns, "COALESCE(SUM("+sum+"), 0) AS "+sum)
	}
	for _, name := range q.GroupBy {
		group, known := usageGroups[name]
		if !known {
			return nil, fault.Invalid("groupBy", "%.40q is not one of hour, day, key, useCase, provider, region and model", name)
		}
		columns = append(columns, group.expression+" AS "+group.column)
		query = query.Group(group.column).Order(group.column)
	}
	type usageRow struct {
		Start *int64
		llm.UsageRow
	}
	var rows []usageRow
	err := query.Select(strings.Join(columns, ", ")).Scan(&rows).Error
	return convert(rows, func(row usageRow) llm.UsageRow {
		if row.Start != nil {
			row.Time = time.Unix(*row.Start, 0).UTC()
		}
		return row.UsageRow
	}), err
}
