package script_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"sahayak/eval/conversations"
	"sahayak/eval/script"
	"sahayak/internal/app/apptest"
)

func load(source string) ([]script.Conversation, error) {
	return script.Load(fstest.MapFS{"a.yaml": {Data: []byte(source)}})
}

func TestLoadNamesFileAndLine(t *testing.T) {
	const head = "- name: a\n  language: hindi\n  steps:\n    - {say: hi}\n"
	for source, want := range map[string]string{
		head + "    - {say: hi, intnet: greeting}\n":                `a.yaml:5: unknown field "intnet"`,
		head + "    - {say: hi, resolve: true}\n":                   "a.yaml:5: a step needs exactly one of",
		head + "    - {intent: greeting}\n":                         "a.yaml:5: a step needs exactly one of",
		head + "    - {say: hi, tickets: many}\n":                   "a.yaml:5: ",
		head + "- {name: b, language: tamil, steps: [{say: hi}]}\n": "a.yaml:5: language must be",
		head + "- {name: b, language: hindi}\n":                     "a.yaml:5: a conversation needs a name and steps",
		head + "- {language: hindi, steps: [{say: hello}]}\n":       "a.yaml:5: a conversation needs a name",
	} {
		if _, err := load(source); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", source[len(head):], err, want)
		}
	}
}

func TestPlay(t *testing.T) {
	server := apptest.Start(t)
	play := func(t *testing.T, all []script.Conversation, err error) []script.Result {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		results, err := script.Play(t.Context(), server.URL, apptest.AdminKey, all)
		if err != nil || len(results) == 0 || len(results) != len(all) {
			t.Fatalf("%d results for %d conversations: %v", len(results), len(all), err)
		}
		return results
	}

	t.Run("the shipped conversations pass", func(t *testing.T) {
		all, err := script.Load(conversations.Scripts)
		for _, result := range play(t, all, err) {
			if len(result.Failures) > 0 {
				t.Errorf("%s:\n%s", result.Name, strings.Join(result.Failures, "\n"))
			}
		}
	})

	t.Run("each unmet expectation is reported", func(t *testing.T) {
		all, err := load(`[{name: wrong, language: hindi, steps: [{say: hello there, intent: thanks, action: block,
			awaiting: orderId, source: faq, has: [goodbye], lacks: [HELP], tickets: 1, ticket: {kind: handoff}}]}]`)
		failures := play(t, all, err)[0].Failures
		for _, want := range []string{"intent is", "language is", "action is", "awaiting is", "source is", "goodbye", "HELP", "number of tickets", "no ticket"} {
			if !slices.ContainsFunc(failures, func(failure string) bool { return strings.Contains(failure, want) }) {
				t.Errorf("no failure says %q in %q", want, failures)
			}
		}
	})

	t.Run("a wrong key is an error", func(t *testing.T) {
		if _, err := script.Play(t.Context(), server.URL, "wrong", []script.Conversation{{}}); err == nil {
			t.Error("got no error")
		}
	})
}
