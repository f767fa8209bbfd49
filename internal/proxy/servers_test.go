package proxy_test

import (
	"net/http"
	"sync"
	"testing"
	"time"

	"sahayak/internal/app/apptest"
	"sahayak/internal/llm/standin"
)

func TestTwoServersShareProvidersBudgetsAndPurges(t *testing.T) {
	t.Parallel()
	s := newScene(t, apptest.Start(t, apptest.OnPostgres(t)))
	servers := []*apptest.Server{s.server, s.server.Peer()}
	eventually := func(what string, holds func() bool) {
		t.Helper()
		for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatal("never happened:", what)
			}
		}
	}
	p, cached := s.provider(standin.Says("ok")), s.key(`{"cacheSeconds":600}`)
	there := cached.At(servers[1])
	eventually("the provider on the other server", func() bool { return s.chat(there).Status == 200 })
	s.chat(there).OK()
	s.want("calls while cached", len(p.Requests()), 1)
	cached.Do("DELETE", "/v1/cache", nil).OK()
	eventually("the purge", func() bool { s.chat(there).OK(); return len(p.Requests()) == 2 })

	var calls sync.WaitGroup
	keyed := s.key(`{}`).With("Idempotency-Key", "once")
	for i := range 6 {
		calls.Go(func() { s.chat(keyed.At(servers[i%2])).OK() })
	}
	calls.Wait()
	s.want("calls after one idempotency key", len(p.Requests()), 3)

	// One call in flight may spend all of this budget, and then does.
	release, budgeted := make(chan struct{}), s.key(`{"monthlyBudget":0.01}`)
	p.Behave(func(w http.ResponseWriter, r standin.Request) {
		<-release
		standin.Says("ok")(w, r)
	})
	calls.Go(func() { s.chat(budgeted.Client).OK() })
	eventually("the call in flight", func() bool { return len(p.Requests()) == 4 })
	s.wantError(s.chat(budgeted.At(servers[1])), 429, "budget_held")
	close(release)
	calls.Wait()
	s.wantError(s.chat(budgeted.At(servers[1])), 429, "insufficient_quota")

	s.admin.Do("DELETE", "/api/providers/"+p.id, nil).OK()
	eventually("the provider's deletion", func() bool { return s.chat(there).Status == 404 })
}
