package store

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"gorm.io/gorm"

	"sahayak/internal/conversation"
	"sahayak/internal/live"
	"sahayak/internal/llm"
	"sahayak/internal/overview"
	"sahayak/internal/ticket"
)

// encodedTurn is a turn as rows. Callers encode their own, which leaves the one
// writer nothing to do but write.
type encodedTurn struct {
	run                      runRow
	customers                []customerRow
	links                    []linkRow
	opened, changed, revised []ticket.Ticket
	entries                  []encodedEntry
	replay                   *replayRow
	usage                    *llm.UsageRow
	counted                  *overview.Turn
	change                   func(tx *gorm.DB) error

	latest   conversation.Latest
	durable  bool
	queuedAt time.Time
	settled  bool
}

type replayRow struct {
	Digest         []byte
	CreatedAt      time.Time
	Sealed         []byte
	ConversationID string
}

func (replayRow) TableName() string { return "replays" }

// Append implements pipeline.Store.
func (s *Store) Append(_ context.Context, turn *conversation.Turn) (err error) {
	encoded := &encodedTurn{
		opened:  turn.Opened,
		changed: turn.Changed,
		revised: turn.Revised,
		durable: turn.Durable,
		latest:  conversation.Latest{Turn: turn.Run.Turn, State: turn.State, Standing: turn.Standing()},
		counted: overview.TurnOf(turn),
	}
	if encoded.run, err = newRunRow(&turn.Run, &turn.State); err != nil {
		return err
	}
	if encoded.entries, err = s.encodeEntries(turn.Entries); err != nil {
		return err
	}
	if err := s.linkContacts(encoded, turn.Contacts...); err != nil {
		return err
	}
	if turn.Replay != nil {
		// The reply holds the session id, and the request's hash could be searched
		// for a phone number.
		sealed, err := s.seal(turn.Replay)
		if err != nil {
			return err
		}
		encoded.replay = &replayRow{turn.Replay.Key, turn.Run.CreatedAt, sealed, turn.Run.ConversationID}
	}
	return s.turns.append(encoded, turn.Durable)
}

// stepAside gives a plain answer, already sent, the place after the turn that
// another server stored in its stead.
func (t *encodedTurn) stepAside() { t.run.Turn++ }

func (s *Store) commitTurns(turns []*encodedTurn) error {
	if len(turns) == 0 {
		return nil
	}
	runs, effects := make([]runRow, 0, len(turns)), effectsOf(turns)
	for _, turn := range turns {
		if turn.run.ID != 0 { // an entry of the gate's may come without a run
			runs = append(runs, turn.run)
		}
	}
	if s.dialect.shared {
		// Two batches that want the same turns must claim them in one order, or deadlock.
		slices.SortStableFunc(runs, func(a, b runRow) int { return strings.Compare(a.ConversationID, b.ConversationID) })
	}
	err := s.inserts.transact(s, func(tx *gorm.DB) error {
		// The unique index arbitrates runs, so servers add theirs side by side.
		if err := insert(tx, runs); err != nil {
			return err
		}
		if err := noteLateRuns(tx, runs); err != nil {
			return err
		}
		if err := insertFreshTallies(tx, turns); err != nil {
			return err
		}
		if effects.none() {
			return dropErasedTurns(tx, turns)
		}
		return firstError(
			func() error { return s.dialect.takeTurn(tx) },
			func() error { return dropErasedTurns(tx, turns) },
			func() error { return s.writeEffects(tx, effects) },
		)
	})
	if errors.Is(err, gorm.ErrDuplicatedKey) {
		return conversation.ErrOvertaken
	}
	if errors.Is(err, errUnfit) {
		return changeError{errUnfit}
	}
	if err != nil {
		return err
	}
	s.notices.Publish(live.Runs)
	s.announceEntries(effects.entries)
	// Staff also want to see what a customer adds to a ticket.
	for _, turn := range turns {
		if turn.latest.State.Ticketed && !turn.run.Test {
			s.notices.Publish(live.Tickets)
			break
		}
	}
	return nil
}

func firstError(steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) insertReplays(tx *gorm.DB, replays []*replayRow) error {
	if len(replays) == 0 {
		return nil
	}
	// A key may be used again once it has expired, swept or not.
	digests := convert(replays, func(r *replayRow) []byte { return r.Digest })
	err := tx.Where("digest IN ? AND created_at < ?", digests, s.replayHorizon()).Delete(&replayRow{}).Error
	if err != nil {
		return err
	}
	return insert(tx, replays)
}

func (s *Store) replayHorizon() time.Time { return s.now().UTC().Add(-conversation.ReplayWindow) }

// Replay implements pipeline.Store.
func (s *Store) Replay(_ context.Context, key []byte) (replay *conversation.Replay, err error) {
	var sealed []byte
	if found, err := s.lookup("SELECT sealed FROM replays WHERE digest = ? AND created_at >= ?", []any{key, s.replayHorizon()}, &sealed); !found {
		return nil, err
	}
	err = s.unseal(sealed, &replay)
	return replay, err
}

// Latest implements pipeline.Store.
func (s *Store) Latest(_ context.Context, conversationID string) (latest conversation.Latest, err error) {
	if latest, queued := s.turns.latest(conversationID); queued {
		return latest, nil
	}
	var state []byte
	const query = "SELECT id, turn, state FROM runs WHERE conversation_id = ? ORDER BY turn DESC LIMIT 1"
	if found, err := s.lookup(query, []any{conversationID}, &latest.Standing.RunID, &latest.Turn, &state); !found {
		return latest, err
	}
	err = decodeState(state, &latest)
	return latest, err
}
