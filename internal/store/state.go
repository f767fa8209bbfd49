package store

import (
	"cmp"

	"github.com/goccy/go-json"

	"sahayak/internal/conversation"
	"sahayak/internal/run"
)

// storedState is all that a conversation's next turn reads of a run's row.
type storedState struct {
	conversation.State
	// Ending is left out if it is the usual one.
	Ending run.Ending `json:"ending,omitempty"`
}

func encodeState(r *run.Run, state *conversation.State) (string, error) {
	stored := storedState{State: *state}
	if ending := r.Ending(); ending != run.Answered {
		stored.Ending = ending
	}
	encoded, err := json.Marshal(&stored)
	return string(encoded), err
}

func decodeState(encoded []byte, latest *conversation.Latest) error {
	var stored storedState
	err := json.Unmarshal(encoded, &stored)
	latest.State, latest.Standing.Ending = stored.State, cmp.Or(stored.Ending, run.Answered)
	return err
}
