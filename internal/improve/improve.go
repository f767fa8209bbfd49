// Package improve finds what an agent keeps failing at, and teaches it.
package improve

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"sahayak/internal/agent"
	"sahayak/internal/gate"
	"sahayak/internal/guard/safety"
	"sahayak/internal/ident"
	"sahayak/internal/pipeline"
	"sahayak/internal/run"
	"sahayak/internal/secret"
)

const (
	// lookBack and maxPerReason bound what counts as recent.
	lookBack     = 30 * 24 * time.Hour
	maxPerReason = 1000
	// forever reviews a message's future runs too.
	forever ident.ID = math.MaxInt64
)

// Store is what a Coach needs from the database.
type Store interface {
	pipeline.Store
	Runs(ctx context.Context, filter run.Filter) ([]run.Run, ident.ID, error)
	// UnhelpfulRuns returns an agent's latest badly rated runs, without tests.
	UnhelpfulRuns(ctx context.Context, agentID string, from ident.ID, limit int) ([]run.Run, error)
	// Review marks the runs of some messages, up to an id, as dealt with.
	Review(ctx context.Context, agentID string, digests [][]byte, through ident.ID) error
	// Reviews returns that id for each of the digests that has one.
	Reviews(ctx context.Context, agentID string, digests [][]byte) (map[string]ident.ID, error)
}

// Coach reviews an agent's failures and teaches it.
type Coach struct {
	Agents *agent.Registry
	Gate   *gate.Gate
	Store  Store
	Now    func() time.Time
}

// Groups returns the recent messages that an agent failed at, grouped by
// likeness, the largest group first.
func (c Coach) Groups(ctx context.Context, agentID string) ([]Group, error) {
	runs, err := c.failures(ctx, agentID)
	if err != nil {
		return nil, err
	}
	digests := make([][]byte, len(runs))
	for i := range runs {
		digests[i] = digest(runs[i].Message)
	}
	reviewed, err := c.Store.Reviews(ctx, agentID, digests)
	runs = slices.DeleteFunc(runs, func(r run.Run) bool {
		return r.Safety.Status == safety.Blocked || r.ID <= reviewed[string(digest(r.Message))]
	})
	return group(runs), err
}

// failures returns each failed run once, newest first.
func (c Coach) failures(ctx context.Context, agentID string) ([]run.Run, error) {
	from := ident.At(c.Now().Add(-lookBack))
	runs, err := c.Store.UnhelpfulRuns(ctx, agentID, from, maxPerReason)
	if err != nil {
		return nil, err
	}
	for _, gap := range []run.Gap{run.Unanswered, run.Unsure} {
		found, _, err := c.Store.Runs(ctx, run.Filter{Agents: []string{agentID}, Gap: gap, Test: new(false), From: from, Limit: maxPerReason})
		if err != nil {
			return nil, err
		}
		runs = append(runs, found...)
	}
	slices.SortFunc(runs, func(a, b run.Run) int { return cmp.Compare(b.ID, a.ID) })
	return slices.CompactFunc(runs, func(a, b run.Run) bool { return a.ID == b.ID }), nil
}

// Teach makes a lesson part of an agent. The lesson's messages leave the groups,
// and come back only if the agent fails at them again.
func (c Coach) Teach(ctx context.Context, agentID string, lesson Lesson, by agent.Revision) (*agent.Snapshot, error) {
	taught, err := c.Agents.Edit(ctx, agentID, by, lesson.applyTo)
	if err != nil {
		return nil, err
	}
	return taught, c.review(ctx, agentID, lesson.Messages, ident.New())
}

// Dismiss keeps messages out of the groups for good.
func (c Coach) Dismiss(ctx context.Context, agentID string, messages []string) error {
	return c.review(ctx, agentID, messages, forever)
}

func (c Coach) review(ctx context.Context, agentID string, messages []string, through ident.ID) error {
	digests := make([][]byte, len(messages))
	for i, message := range messages {
		digests[i] = digest(message)
	}
	return c.Store.Review(ctx, agentID, digests, through)
}

func digest(message string) []byte { return secret.Digest(agent.Sameness(message)) }
