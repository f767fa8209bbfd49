package reported_test

import (
	"encoding/json"
	"testing"
	"time"

	"sahayak/internal/reported"
)

func FuzzWhateverIsAcceptedCanBeStored(f *testing.F) {
	f.Add(`{"runId":"r","type":"run.started","timestamp":"9999-12-31T23:59:59-10:00"}`)
	f.Add(`[{"runId":"r","type":"tool.called","payload":{"a":[1,null]}}]`)
	f.Add(`{"events":[{"runId":"r","type":"run.completed"}]}`)
	f.Fuzz(func(t *testing.T, body string) {
		var batch reported.Batch
		if json.Unmarshal([]byte(body), &batch) != nil {
			return
		}
		entries, _ := batch.Entries("agent", "key", time.Now())
		for _, entry := range entries {
			if _, err := json.Marshal(entry.Event); err != nil || entry.Path == "" || entry.ID == "" {
				t.Errorf("%+v: %v", entry.Event, err)
			}
		}
	})
}
