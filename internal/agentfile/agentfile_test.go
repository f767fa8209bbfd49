package agentfile_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"sahayak/internal/agent"
	"sahayak/internal/agentfile"
	"sahayak/internal/app/apptest"
	"sahayak/internal/policy"
	"sahayak/internal/reply"
	"sahayak/internal/tool"
)

const shop = `format: 1
id: shop
settings:
  name: Shop
faqs:
  - question: Do you ship abroad?
    answer: Only within India.
tools:
  - name: stock
    category: read_only
    parameters: {type: object, properties: {sku: {type: string}}}
    request:
      url: https://stock.example.com/{sku}
      headers: {Authorization: "Bearer {credentials.apiToken}"}
    credentials: {apiToken: $SAHAYAK_SECRET_STOCK}
`

type failer interface{ Fatalf(string, ...any) }

type installation struct {
	*apptest.Server
	t *testing.T
}

func (in installation) try(text string, options agentfile.Options) (agentfile.Result, error) {
	file, err := agentfile.Decode([]byte(text))
	if err != nil {
		return agentfile.Result{}, err
	}
	return file.Apply(in.t.Context(), in.Agents, options)
}

func (in installation) apply(t failer, text string, options agentfile.Options) agentfile.Result {
	result, err := in.try(text, options)
	if err != nil {
		t.Fatalf("%v in\n%.2000s", err, text)
	}
	return result
}

func (in installation) agent(id string) *agent.Snapshot {
	a, err := in.Agents.Get(id)
	if err != nil {
		in.t.Fatal(err)
	}
	return a
}

func (in installation) export(id string) string {
	text, err := agentfile.Encode(&in.agent(id).Definition)
	if err != nil {
		in.t.Fatal(err)
	}
	return string(text)
}

func secretIs(value string) agentfile.Options {
	return agentfile.Options{Secret: func(string) string { return value }}
}

func named(id, text string) string { return strings.Replace(text, "id: shop", "id: "+id, 1) }

func TestApply(t *testing.T) {
	in := installation{apptest.Start(t), t}
	var plainly agentfile.Options

	t.Run("the demo's own file changes nothing, and makes its equal", func(t *testing.T) {
		file := in.export("demo")
		if result := in.apply(t, file, plainly); len(result.Changes) > 0 || result.Version != in.agent("demo").Version {
			t.Errorf("%+v", result)
		}
		twin := strings.Replace(file, "id: demo", "id: twin", 1)
		in.apply(t, twin, plainly)
		if diff := cmp.Diff(twin, in.export("twin")); diff != "" {
			t.Error(diff)
		}
	})

	t.Run("a credential is never written, and is kept for its own host only", func(t *testing.T) {
		token := func() string { return string(in.agent("shop").Toolset["stock"].Credentials["apiToken"]) }
		if _, err := in.try(shop, plainly); err == nil || !strings.Contains(err.Error(), "set SAHAYAK_SECRET_STOCK") {
			t.Fatal(err)
		}
		in.apply(t, shop, secretIs("first-secret"))
		file := in.export("shop")
		if strings.Contains(file, "first-secret") || !strings.Contains(file, "apiToken: $SAHAYAK_SECRET_STOCK_API_TOKEN\n") {
			t.Error(file)
		}
		if in.apply(t, strings.Replace(file, "/{sku}", "/v2/{sku}", 1), plainly); token() != "first-secret" {
			t.Error("another path lost the credential")
		}
		for _, elsewhere := range []string{"https://other.example.com", "http://stock.example.com", "https://stock.example.com:8443"} {
			if _, err := in.try(strings.Replace(file, "https://stock.example.com", elsewhere, 1), plainly); err == nil {
				t.Errorf("the credential went to %s", elsewhere)
			}
		}
		in.apply(t, file, plainly)
		if result := in.apply(t, file, secretIs("second-secret")); len(result.Changes) != 1 || token() != "second-secret" {
			t.Errorf("a new value gave %+v", result)
		}
	})

	t.Run("it is one version, which keeps FAQs' ids and the kill switch", func(t *testing.T) {
		file := named("kept", shop)
		in.apply(t, file, secretIs("a-secret"))
		in.Admin(t).Do(http.MethodPut, "/api/policy?agentId=kept", `{"halted":true}`).OK()
		before := in.agent("kept")
		withoutTools, _, _ := strings.Cut(file, "tools:")
		changed := strings.NewReplacer("abroad?", "ABROAD", "name: Shop", "name: Other").Replace(withoutTools)
		tried := in.apply(t, changed, agentfile.Options{DryRun: true})
		if _, err := in.try(changed, agentfile.Options{IfVersion: 1}); err == nil || in.agent("kept") != before {
			t.Fatal("a dry run or a stale version changed the agent")
		}
		result, after := in.apply(t, changed, agentfile.Options{IfVersion: before.Version}), in.agent("kept")
		if len(result.Changes) != 3 || len(tried.Changes) != 3 || after.Version != before.Version+1 ||
			after.FAQs[0].ID != before.FAQs[0].ID || !after.Policy.Halted || after.Toolset["stock"] != nil {
			t.Errorf("%+v gave %+v", result, after.Definition)
		}
	})

	t.Run("a built-in tool needs only what differs", func(t *testing.T) {
		in.apply(t, "{format: 1, id: terse, settings: {name: T}, tools: [{name: order_lookup, retries: 0}]}", plainly)
		want := tool.BuiltIn()
		want[1].Retries = 0
		if diff := cmp.Diff(want, in.agent("terse").Tools); diff != "" {
			t.Error(diff)
		}
	})

	t.Run("a mistake is refused, in a dry run too", func(t *testing.T) {
		for _, c := range []struct{ old, replacement, cause string }{
			{"format: 1", "format: 2", "reads format 1"},
			{"  name: Shop", "", "settings.name: is required"},
			{"id: wrong", "id: a/b", "id: must be"},
			{"  name: Shop", "  nme: Shop", `line 4: settings: unknown key "nme"`},
			{"$SAHAYAK_SECRET_STOCK", "real-token", "a file holds no secrets"},
			{"$SAHAYAK_SECRET_STOCK", "$SAHAYAK_MASTER_KEY", "must name a variable"},
			{"faqs:", "faqs:\n  - {question: do you ship abroad, answer: No.}", "is there twice"},
			{"faqs:", "policy: {halted: true}\nfaqs:", "kill switch"},
			{"faqs:", "policy: {rules: [{name: r, verdict: block, when: 'nonsense('}]}\nfaqs:", "when"},
			{"faqs:", "intents: [{name: i, action: tool_call, tool: none}]\nfaqs:", `no tool "none"`},
		} {
			for _, dryRun := range []bool{true, false} {
				options := secretIs("a-secret")
				options.DryRun = dryRun
				_, err := in.try(strings.Replace(named("wrong", shop), c.old, c.replacement, 1), options)
				if err == nil || !strings.Contains(err.Error(), c.cause) || strings.Contains(err.Error(), "real-token") {
					t.Errorf("%s: got %v, want %s", c.replacement, err, c.cause)
				}
			}
		}
		if _, err := in.Agents.Get("wrong"); err == nil {
			t.Error("the agent was created")
		}
	})

	t.Run("export, apply and export is the identity", func(t *testing.T) {
		text := rapid.Map(rapid.StringOfN(rapid.RuneFrom([]rune("abक🙏 \n\t:#-'\"")), 0, 12, -1), func(s string) string { return "x" + s })
		// Each case is applied over the one before.
		rapid.Check(t, func(t *rapid.T) {
			d, _ := agent.New("drawn", agent.BlankTemplate, agent.DefaultSettings())
			d.Settings.Name, d.Settings.SystemPrompt = text.Draw(t, "name"), rapid.String().Draw(t, "prompt")
			d.Settings.ConfidenceThreshold = rapid.Float64Range(0, 1).Draw(t, "threshold")
			d.Tools[0].Description, d.Tools[0].Enabled = rapid.String().Draw(t, "description"), rapid.Bool().Draw(t, "enabled")
			for _, question := range rapid.SliceOfNDistinct(text, 0, 4, agent.Sameness).Draw(t, "questions") {
				d.FAQs = append(d.FAQs, agent.FAQ{Question: question, Answer: text.Draw(t, "answer"), Phrasings: rapid.SliceOfN(text, 0, 2).Draw(t, "phrasings")})
			}
			for i := range rapid.IntRange(0, 2).Draw(t, "intents") {
				name := fmt.Sprint("i", i)
				agent.Intents.Put(d, agent.Intent{Name: name, Action: agent.Answer, FAQ: agent.FAQNever, Reply: reply.Text{Hindi: text.Draw(t, "reply")}})
				d.Policy.Rules = append(d.Policy.Rules, policy.Rule{Name: name, Verdict: policy.Block, Reason: text.Draw(t, "reason")})
				d.Policy.Grants = append(d.Policy.Grants, policy.Grant{Principal: name})
			}
			first, _ := agentfile.Encode(d)
			in.apply(t, string(first), plainly)
			if diff := cmp.Diff(string(first), in.export("drawn")); diff != "" {
				t.Fatal(diff)
			}
			if again := in.apply(t, string(first), plainly); len(again.Changes) > 0 {
				t.Fatalf("a second apply changed %+v", again.Changes)
			}
		})
	})
}

func FuzzDecode(f *testing.F) {
	f.Add(shop)
	f.Add("format: 1\nid: a\nintents: [{name: a, inputs: [{name: n, kind: order}]}]\npolicy: {quotas: [{name: q, limit: 1, windowSeconds: 1}]}")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := agentfile.Decode([]byte(text))
		if err != nil {
			return
		}
		for _, variable := range file.Variables() {
			if !strings.HasPrefix(variable, "SAHAYAK_SECRET_") {
				t.Fatalf("the file can read %q", variable)
			}
		}
	})
}

func BenchmarkFile(b *testing.B) {
	for _, count := range []int{5_000, 50_000} {
		d, _ := agent.New("large", agent.BlankTemplate, agent.DefaultSettings())
		for i := range count {
			d.FAQs = append(d.FAQs, agent.FAQ{Question: fmt.Sprintf("Is product %d in stock?", i), Answer: "हाँ।\nIt ships in two days."})
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				text, _ := agentfile.Encode(d)
				if _, err := agentfile.Decode(text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
