package conversations_test

import (
	"strings"
	"testing"

	"sahayak/eval/conversations"
	"sahayak/internal/app"
	"sahayak/internal/evaluation/play"
)

func TestEveryConversationPasses(t *testing.T) { playAll(t, "") }

func TestStrictModeChangesNoConversation(t *testing.T) { playAll(t, "strict") }

func playAll(t *testing.T, safetyMode string) {
	played := 0
	err := play.Install(t.Context(), app.Config{}, func(in *play.Installation) error {
		reports, err := conversations.Play(t.Context(), in, safetyMode)
		for _, report := range reports {
			for _, result := range report.Cases {
				if played++; result.Failures() != nil {
					t.Errorf("%s:\n%s", result.ID, strings.Join(result.Failures(), "\n"))
				}
			}
			if !report.Passed {
				t.Errorf("%s misses a threshold", report.Name)
			}
		}
		return err
	})
	if err != nil || played < 140 {
		t.Errorf("%d conversations: %v", played, err)
	}
}
