package api_test

import (
	"cmp"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"sahayak/internal/gate"
)

// startOPA serves testdata/gate.rego from a real OPA, on loopback.
func startOPA(t *testing.T) (url string) {
	program, err := exec.LookPath(cmp.Or(os.Getenv("SAHAYAK_TEST_OPA"), "opa"))
	if err != nil {
		const missing = "OPA is not installed: put opa on PATH, or set SAHAYAK_TEST_OPA to it"
		if os.Getenv("CI") == "true" {
			t.Fatal(missing)
		}
		t.Skip(missing)
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := free.Addr().String()
	free.Close()
	cmd := exec.CommandContext(t.Context(), program, "run", "--server", "--addr", address, "--skip-version-check", "testdata/gate.rego")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // killed when the test ends
	eventually(t, "OPA starts", func() bool {
		response, err := http.Get("http://" + address + "/health")
		return err == nil && response.Body.Close() == nil
	})
	return "http://" + address
}

func TestARealOPAMustSayAllow(t *testing.T) {
	_, admin := start(t)
	opa := startOPA(t)
	bot, _ := keyWith(admin, `"gate"`)
	use := func(path string) { setPolicy(admin, `{"opa":{"url":"`+opa+path+`","timeoutMs":10000}}`) }
	use("/v1/data/sahayak/decision")
	wantOutcome(t, authorize(bot, sampleLookup), gate.Go, "read-only")
	wantOutcome(t, authorize(bot, smallRefund), gate.Wait, "financial")
	wantOutcome(t, authorize(bot, deletion), gate.Deny, "destructive")
	wantOutcome(t, authorize(admin, sampleLookup), gate.Deny, "only billing")
	large := authorize(bot, strings.Replace(smallRefund, "300", "9000", 1))
	want(t, "policy", large.Policy, "opa:billing")

	for path, reason := range map[string]string{
		"/v1/data/sahayak/no":          "did not allow",
		"/v1/data/sahayak/text":        "did not allow",
		"/v1/data/sahayak":             "status 500",
		"/v1/data/sahayak/misspelt":    "nothing is defined",
		"/v1/data/sahayak/conflict":    "status 500",
		"/v1/data/sahayak/failingTest": "status 500",
		"/v0/data/sahayak/yes":         "nothing is defined",
	} {
		use(path)
		wantOutcome(t, authorize(bot, sampleLookup), gate.Deny, reason)
		use("/v1/data/sahayak/yes")
		wantOutcome(t, authorize(bot, sampleLookup), gate.Go, "")
	}
}

func TestAnOPAThatFailsBlocks(t *testing.T) {
	_, admin := start(t)
	opa := newBackend(t, 200, `{"result":true}`)
	bot, _ := keyWith(admin, `"gate"`)
	setPolicy(admin, `{"opa":{"url":"`+opa.URL+`"}}`)
	held := authorize(bot, smallRefund)
	for _, answer := range []string{`{}`, `{"result":{}}`, `{"result":{"allow":1}}`, `{"result":true`, `true`, ``} {
		opa.answerWith(200, answer)
		wantOutcome(t, authorize(bot, sampleLookup), gate.Deny, "policy server")
	}
	setPolicy(admin, `{"opa":{"url":"`+opa.URL+`","timeoutMs":20}}`)
	opa.handleWith(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	wantOutcome(t, authorize(bot, sampleLookup), gate.Deny, "no decision")
	wantProblem(t, admin.Do(post, approval(held.ApprovalID)+"/approve", nil), 503, "stays pending")
}
