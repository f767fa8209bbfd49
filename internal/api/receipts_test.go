package api_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sahayak/internal/app/apptest"
	"sahayak/internal/cli"
	"sahayak/internal/receipt"
)

func TestReceiptsBindACallAndVerifyOffline(t *testing.T) {
	server, admin := start(t)
	bot, _ := keyWith(admin, `"gate"`)
	call := "/api/gate/calls/" + authorize(bot, sampleLookup).CallID.String()
	wantProblem(t, admin.Do(post, call+"/result", `{}`), 404, "call")
	reported := bot.Do(post, call+"/result", `{"result":{"to":"asha@example.com","n":1.0}}`)
	wantProblem(t, bot.Do(post, call+"/result", `{"success":false}`), 409, "once")
	signed := apptest.Decode[struct{ Receipt receipt.Receipt }](reported).Receipt
	salt := apptest.Decode[struct{ Salt string }](bot.Do(get, call, nil)).Salt
	want(t, "arguments", signed.ArgumentsHash, receipt.Commit(salt, []byte(`{"orderId":"ORD-123"}`)))
	want(t, "result", signed.ResultHash, receipt.Commit(salt, []byte(`{"n":1,"to":"asha@example.com"}`)))
	wantIn(t, bot.Do(post, "/api/gate/verify", reported.Body).Body, `"valid":true`)
	wantIn(t, bot.Do(post, "/api/gate/verify", strings.Replace(reported.Body, "succeeded", "failed", 1)).Body, `"valid":false`)
	wantProblem(t, bot.Do(post, "/api/gate/verify", `{}`), 400, "receipt")

	held := authorize(bot, `"send_notice","arguments":{"message":"Call 9876543210"}`).ApprovalID
	erase := "/api/gate/calls/" + held.String() + "/arguments"
	wantProblem(t, admin.Do(remove, erase, nil), 409, "waiting")
	wantIn(t, admin.Do(post, approval(held)+"/reject", nil).Body, "9876543210")
	admin.Do(remove, erase, nil).OK()
	wantIn(t, admin.Do(get, "/api/gate/approvals", nil).Body, "Call [PHONE]")

	key := apptest.Decode[struct{ PublicKey string }](bot.Do(get, "/api/receipts/key", nil)).PublicKey
	save := func(content string) string {
		file := filepath.Join(t.TempDir(), "file")
		if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		return file
	}
	head := save(admin.Do(get, "/api/receipts/head", nil).Body)
	server.Restart()
	atOnce(20, func(int) any { return authorize(admin, deletion) })
	export := admin.Do(get, "/api/receipts/export", nil).OK().Body
	wantNotIn(t, "the export", export, "asha", "9876543210", "ORD-123")

	verify := func(export string, exit int, says string) {
		t.Helper()
		var output bytes.Buffer
		want(t, says, cli.Run(t.Context(), []string{"receipts", "verify", save(export), "--public-key", key, "--head", head}, &output, &output), exit)
		wantIn(t, output.String(), says)
	}
	verify(export, 0, "All 23 receipts are intact")
	verify(strings.Replace(export, `"rejected"`, `"approved"`, 1), 1, "line 3: the signature")
}
