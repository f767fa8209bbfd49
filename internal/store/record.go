package store

import (
	"gorm.io/gorm"

	"sahayak/internal/run"
)

// detailedRow makes the run a conversation of its own, which is what the queue
// and the unique index know a row by.
func detailedRow(r *run.Run) runRow {
	return runRow{
		ID: r.ID, Kind: r.Kind, Principal: r.Principal, AgentID: r.AgentID, ConversationID: r.ID.String(),
		Test: r.Test, Message: r.Message, Outcome: string(r.Detail),
	}
}

// changeError is the failure of one run's own change, not of its whole batch.
type changeError struct{ error }

// applyChanges runs each run's further change in its transaction. A change may run
// more than once, since a failed batch is split and tried again. If it fails, a
// durable run is not logged and its caller gets the error; the change of a run
// that nobody waits for must not fail of its own accord.
func applyChanges(tx *gorm.DB, changes []func(tx *gorm.DB) error) error {
	for _, change := range changes {
		if err := change(tx); err != nil {
			return changeError{err}
		}
	}
	return nil
}
