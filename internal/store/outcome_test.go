package store

import (
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sahayak/internal/gate"
	"sahayak/internal/run"
)

func TestAnOutcomeIsStoredWhole(t *testing.T) {
	var want, got run.Run
	want.Outcome = run.Outcome{AgentVersion: 3, Response: "कल <b>", Tool: &gate.Invocation{ToolID: "order_lookup"}, Suggestions: []run.Suggestion{{Text: "a"}}}
	latencies := reflect.ValueOf(&want.Latency).Elem()
	for i := range latencies.NumField() {
		latencies.Field(i).SetFloat(float64(1001*i+7) / 1e6)
	}
	encoded, err := encodeOutcome(&want)
	if err != nil {
		t.Fatalf("encoded as %s: %v", encoded, err)
	}
	if err := decodeOutcome([]byte(encoded), &got); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
