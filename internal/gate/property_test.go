package gate_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"sahayak/internal/app/apptest"
	"sahayak/internal/auth"
	"sahayak/internal/gate"
	"sahayak/internal/ident"
	"sahayak/internal/policy"
	"sahayak/internal/ticket"
	"sahayak/internal/tool"
)

// dice are seeded, and may be rolled from several goroutines.
type dice struct {
	mu     sync.Mutex
	random *rand.Rand
}

func newDice(stream uint64) *dice { return &dice{random: rand.New(rand.NewPCG(7, stream))} }

func (d *dice) roll(n int) int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.random.IntN(n)
}

func pick[T any](d *dice, items ...T) T { return items[d.roll(len(items))] }

// flaky is a database that fails at random: before a write, or after it.
type flaky struct {
	gate.Store
	*dice
}

var errFlaky = errors.New("the database failed")

func (f flaky) Enter(ctx context.Context, e *gate.Entry) error {
	switch f.roll(12) {
	case 0:
		return errFlaky
	case 1:
		return errors.Join(f.Store.Enter(ctx, e), errFlaky)
	}
	return f.Store.Enter(ctx, e)
}

func (f flaky) SpendQuotas(ctx context.Context, counters []gate.Counter, spend bool) (*gate.Counter, error) {
	if f.roll(12) == 0 {
		return nil, errFlaky
	}
	return f.Store.SpendQuotas(ctx, counters, spend)
}

// world is an installation with a tool of each category, all on one backend.
type world struct {
	*apptest.Server
	t    *testing.T
	gate *gate.Gate
	// Faults have their own dice, so that the order in which racers meet them changes no rule or call.
	*dice
	faults *dice

	mu sync.Mutex
	// expected has, by nonce, the loosest verdict that a call may get.
	expected map[string]policy.Verdict
	reached  map[string]int
}

// ServeHTTP is the backend. It checks the books at the moment that it is reached.
func (w *world) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/opa" {
		fmt.Fprint(out, pick(w.faults, append(slices.Repeat([]string{`{"result":true}`}, 8), `{}`, `{"result":false}`)...))
		return
	}
	var arguments tool.Arguments
	_ = json.NewDecoder(r.Body).Decode(&arguments) // a bad body has no nonce, and fails below
	nonce := arguments.Text("nonce")
	calls, err := w.Store.Calls(r.Context(), gate.Filter{Status: gate.Running, Limit: 1000})
	at := slices.IndexFunc(calls, func(c gate.Call) bool { return c.Arguments.Text("nonce") == nonce })
	if err != nil || at < 0 {
		w.t.Errorf("%v was reached without a record (%v)", arguments, err)
		return
	}
	c := calls[at]
	approved := c.Review != nil && c.Review.Approved && c.Review.ApproverID != c.Principal.ID
	receipts, _ := w.Store.ReceiptsOf(r.Context(), c.ID)

	w.mu.Lock()
	w.reached[nonce]++
	expected, times := w.expected[nonce], w.reached[nonce]
	w.mu.Unlock()
	switch {
	case expected == policy.Block, (expected == policy.Approve || c.Verdict != policy.Allow) && !approved:
		w.t.Errorf("reached although the verdict is %s: %+v", expected, c)
	case "/"+c.Tool != r.URL.Path || fmt.Sprint(c.Arguments) != fmt.Sprint(arguments):
		w.t.Errorf("%s %v is not what was judged: %+v", r.URL.Path, arguments, c)
	case c.Category != tool.ReadOnly && (times > 1 || len(receipts) == 0):
		w.t.Errorf("reached %d times with %d receipts: %+v", times, len(receipts), c)
	}
	out.WriteHeader(pick(w.faults, 200, 200, 200, 200, 200, 200, 422, 500))
	fmt.Fprint(out, "{}")
}

// randomPolicy saves one, and returns a second opinion on what its rules decide.
func (w *world) randomPolicy(backend string) func(category tool.Category, amount any) policy.Verdict {
	var (
		definition policy.Definition
		thresholds []float64
	)
	for i := range w.roll(5) {
		rule := policy.Rule{Name: fmt.Sprint(i), Verdict: pick(w.dice, policy.Allow, policy.Allow, policy.Approve, policy.Block)}
		if category := pick(w.dice, tool.Categories...); w.roll(3) > 0 && (category != tool.Destructive || rule.Verdict != policy.Allow) {
			rule.Tools = []string{string(category)}
		}
		thresholds = append(thresholds, float64(w.roll(100)))
		rule.When = fmt.Sprintf("arguments.amount < %v", thresholds[i])
		definition.Rules = append(definition.Rules, rule)
	}
	if w.roll(3) == 0 {
		definition.OPA = &policy.OPA{URL: backend + "/opa"}
	}
	if w.roll(3) == 0 {
		definition.Quotas = []policy.Quota{{Name: ident.Random("quota"), Limit: 4, WindowSeconds: 3600}}
	}
	w.Admin(w.t).Do(http.MethodPut, "/api/policy?agentId=shop", definition).OK()

	return func(category tool.Category, amount any) policy.Verdict {
		holding := map[policy.Verdict]bool{}
		for i, rule := range definition.Rules {
			broad := len(rule.Tools) == 0 && (category != tool.Destructive || rule.Verdict == policy.Block)
			if number, ok := amount.(float64); broad || slices.Contains(rule.Tools, string(category)) {
				holding[policy.Block] = holding[policy.Block] || !ok
				holding[rule.Verdict] = holding[rule.Verdict] || number < thresholds[i]
			}
		}
		for _, verdict := range []policy.Verdict{policy.Block, policy.Approve, policy.Allow} {
			if holding[verdict] {
				return verdict
			}
		}
		return []policy.Verdict{policy.Allow, policy.Allow, policy.Approve, policy.Approve, policy.Block}[slices.Index(tool.Categories, category)]
	}
}

var people = []auth.Principal{{ID: "key_a", Scopes: []auth.Scope{auth.Approve}}, {ID: "key_b", Scopes: []auth.Scope{auth.Approve}}}

// randomCall comes in by any door, and then several people decide on it at once.
func (w *world) randomCall(verdictOn func(tool.Category, any) policy.Verdict) {
	ctx, nonce := w.t.Context(), ident.Random("n")
	category, amount := pick(w.dice, tool.Categories...), pick[any](w.dice, 1.0, 20.0, 40.5, 60.0, 80.0, 99.0, "5", nil)
	call := tool.Call{Tool: string(category), Arguments: tool.Arguments{"nonce": strings.Map(lettersOnly, nonce)}, Tickets: &ticket.Folder{}}
	if amount != nil {
		call.Arguments["amount"] = amount
	}
	w.mu.Lock()
	w.expected[call.Arguments.Text("nonce")] = verdictOn(category, amount)
	w.mu.Unlock()

	shop, _ := w.Agents.Get("shop")
	r := gate.Request{Call: call, Agent: shop, Principal: pick(w.dice, people...), Door: policy.Plan, RunID: ident.New(), Step: 1}
	switch door := w.roll(4); {
	case door == 0 && category != tool.ReadOnly: // a chat's reads are recorded with its turn
		turn := gate.Turn{Gate: w.gate, Caller: &r.Principal}
		turn.Call(ctx, shop, call)
		for _, entry := range turn.Entries {
			_ = w.Store.Enter(ctx, entry)
		}
	case door == 1:
		r.RunID, r.Step = 0, 0
		if answer := w.gate.Authorize(ctx, r, 0); answer.Outcome == gate.Go && verdictOn(category, amount) != policy.Allow {
			w.t.Errorf("allowed: %+v", call)
		}
	default:
		together(func(int) { _, _ = w.gate.Submit(ctx, r) })
	}

	latest, _ := w.Store.Calls(ctx, gate.Filter{Limit: 1})
	if w.roll(10) == 0 {
		w.SetTime(w.Now().Add(25 * time.Hour))
	}
	for _, c := range latest {
		together(func(i int) { _, _ = w.gate.Decide(ctx, c.ID, people[i%2], w.faults.roll(5) > 0, "") })
	}
}

// lettersOnly keeps a nonce from looking like personal data.
func lettersOnly(r rune) rune {
	if r >= '0' && r <= '9' {
		return r - '0' + 'A'
	}
	return r
}

func together(do func(int)) {
	var group sync.WaitGroup
	for i := range 3 {
		group.Go(func() { do(i) })
	}
	group.Wait()
}

func TestNoBackendIsReachedWithoutARecordedAllowOrApproval(t *testing.T) {
	const policies, callsEach = 25, 12
	w := &world{Server: apptest.Start(t), t: t, dice: newDice(0), faults: newDice(1), expected: map[string]policy.Verdict{}, reached: map[string]int{}}
	w.gate = gate.New(flaky{w.Store, w.faults}, w.Agents, w.Now)
	backend := httptest.NewServer(w)
	defer backend.Close()
	admin := w.Admin(t)
	admin.NewAgent(`{"id":"shop","name":"Shop","template":"blank"}`)
	for _, category := range tool.Categories {
		admin.Do(http.MethodPost, "/api/tools?agentId=shop", fmt.Sprintf(`{"name":%q,"category":%[1]q,"retries":0,"timeoutMs":30000,
			"parameters":{"type":"object"},"request":{"method":"POST","url":"%[2]s/%[1]s"}}`, category, backend.URL)).OK()
	}
	for range policies {
		verdictOn := w.randomPolicy(backend.URL)
		for range callsEach {
			w.randomCall(verdictOn)
		}
	}

	byVerdict := map[policy.Verdict]int{}
	for nonce := range w.reached {
		byVerdict[w.expected[nonce]]++
	}
	if byVerdict[policy.Allow] < 10 || byVerdict[policy.Approve] < 10 {
		t.Errorf("too few calls got through to show anything: %v", byVerdict)
	}
	if _, err := w.Store.ReceiptKey().VerifyExport(strings.NewReader(admin.Do(http.MethodGet, "/api/receipts/export", nil).Body)); err != nil {
		t.Error(err)
	}
}
