package evaluation_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sahayak/internal/evaluation"
	"sahayak/internal/guard/pii"
	"sahayak/internal/run"
)

func saveAndRead(t *testing.T, runs ...run.Run) (evaluation.Saved, evaluation.Case) {
	t.Helper()
	saved, err := evaluation.Save(runs)
	if err != nil {
		t.Fatal(err)
	}
	suite, err := read("a.yaml", saved.Suite)
	if err != nil {
		t.Fatalf("%v in %q", err, saved.Suite)
	}
	return saved, suite.Cases[0]
}

func TestASavedMessageIsReadBackAsItWas(t *testing.T) {
	piece := rapid.OneOf(rapid.String(), rapid.SampledFrom(strings.Split("a|no| |\n|\t|: |:|#|-|---|...|'|\"|\\|[|}|,|&a|*a|!|?|<<|%|>|1042|नमस्ते|😀", "|")))
	rapid.Check(t, func(r *rapid.T) {
		message := strings.Join(rapid.SliceOfN(piece, 1, 6).Draw(r, "pieces"), "")
		if message == "" {
			return
		}
		if _, c := saveAndRead(t, run.Run{Message: message}); c.Messages[0].Say != message {
			r.Fatalf("%q became %q", message, c.Messages[0].Say)
		}
	})
}

func TestASavedCaseLeavesOutWhatCannotRepeat(t *testing.T) {
	saved, c := saveAndRead(t,
		run.Run{Message: "call [PHONE]", Outcome: run.Outcome{Source: run.FromTemplate, Response: "Your ticket is TKT-12. We will call [PHONE]."}},
		run.Run{Message: "returns?", Outcome: run.Outcome{Source: run.FromModel, Response: "Within a month!"}},
		run.Run{Message: "hello?", Outcome: run.Outcome{Source: run.FromNobody}},
	)
	if len(c.Messages) != 2 || len(saved.Notes) != 2 || c.StandIns["PHONE"] == "" ||
		strings.Join(c.Messages[0].Has, "|") != "Your ticket is|. We will call" || c.Messages[1].Has != nil {
		t.Error(saved.Suite)
	}
}

func TestAStandInIsTakenForWhatItReplaces(t *testing.T) {
	for _, message := range []string{"call [PHONE]", "write to [EMAIL]", "card [CARD]", "my SSN is [SSN]", "aadhaar [AADHAAR]", "PAN [PAN]",
		"pay to [UPI]", "account number [BANK_ACCOUNT]", "the OTP is [OTP]", "cvv [CVV]", "my password is [PASSWORD]"} {
		_, c := saveAndRead(t, run.Run{Message: message})
		cue, kind, _ := strings.Cut(strings.TrimSuffix(message, "]"), "[")
		if got := pii.MaskText(cue + c.StandIns[kind]); got != message {
			t.Errorf("%s is logged as %q", message, got)
		}
	}
}
