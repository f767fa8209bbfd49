package api_test

import (
	"cmp"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sahayak/internal/app/apptest"
	"sahayak/internal/auth"
)

// whoMayCall lists every operation under the callers that it admits.
var whoMayCall = map[string]string{
	"nobody viewer support editor admin": `getSession signIn setUp`,
	// The dashboard's viewer cannot run messages, but anyone may talk to a public agent.
	"nobody support editor admin": `run getHistory followChat rateReply`,
	"viewer support editor admin": `signOut changePassword
		listAgents getAgent getAgentConfig listVersions compareVersions getReplies
		listFAQs getFAQ exportFAQs listIntents getIntent exportExamples listTools getTool
		exportAgent tailRuns
		listUpstreams getUpstream
		listRuns getRun exportRuns followRuns getConversation
		listTraces getTrace
		listRubrics getCase
		listCalls getCall getApproval getPlan getSamples getPolicy listPolicies followGate
		listGateRuns getGateRun listSecurityEvents listQuarantines verifyReceipt getReceiptKey getReceiptHead
		listTickets getTicket countTickets followTickets getOverview listFailures
		listProviders getProvider listProviderPresets getUsage listPrompts getPrompt listPromptVersions`,
	"support admin":        `listApprovals approveCall rejectCall`,
	"support editor admin": `claimTicket releaseTicket replyTicket noteTicket resolveTicket checkGrounding scoreSuite`,
	"editor admin": `createAgent updateAgent patchAgent deleteAgent putAgentConfig restoreVersion
		createFAQ updateFAQ patchFAQ deleteFAQ importFAQs
		createIntent updateIntent patchIntent deleteIntent importExamples
		applyAgent exportOrders
		listUpstreamTools categorizeUpstreamTools
		createTool updateTool patchTool deleteTool importOrders putOrder deleteOrder testOrder
		getContext listContextSources putContextSource deleteContextSource reportEvents
		judgeRun
		plan runPlan savePolicy tryPolicy clearQuarantine
		authorize reportResult inspectResult judgeSampling openGateRun takeStep killGateRun
		previewLesson teachLesson dismissMessages publishPrompt renderPrompt deletePrompt`,
	"admin": `listUsers createUser getUser updateUser patchUser deleteUser listChanges
		eraseCall quarantine exportReceipts
		findCustomer exportCustomer eraseCustomer getRetention
		listKeys createKey revokeKey rotateIdentitySecret
		createUpstream updateUpstream deleteUpstream authorizeUpstream
		listWebhooks createWebhook getWebhook updateWebhook patchWebhook deleteWebhook
		rotateWebhookSecret testWebhook listDeliveries replayDelivery
		createProvider updateProvider patchProvider deleteProvider testProvider limitKey purgeKeyCache`,
}

func TestEveryRouteAgainstEveryRole(t *testing.T) {
	server, admin := start(t)
	admitted := map[string][]string{}
	for callers, operations := range whoMayCall {
		for id := range strings.FieldsSeq(operations) {
			admitted[id] = strings.Fields(callers)
		}
	}
	callers := map[string]apptest.Client{"nobody": server.Public(t)}
	for _, role := range []auth.Role{auth.RoleViewer, auth.RoleSupport, auth.RoleEditor, auth.RoleAdmin} {
		callers[string(role)] = newUser(t, server, role).Client
	}
	spec := apptest.Decode[struct {
		Paths map[string]map[string]struct{ OperationID string }
	}](admin.Do(get, "/api/openapi.json", nil))

	parameter := regexp.MustCompile(`\{\w+\}`)
	try := func(method, path, id string) {
		allowed, listed := admitted[id]
		if !listed {
			t.Errorf("%s %s (%s) is not in whoMayCall", method, path, id)
		}
		delete(admitted, id)
		// No request names anything that exists but the demo, and each body is
		// only good enough to reach the check, so nothing is changed.
		body := cmp.Or(map[string]string{"run": `{"message":"Hello"}`, "rateReply": `{"runId":"1","helpful":true}`}[id], "{}")
		for name, client := range callers {
			response := client.With("X-Session-ID", "none").Open(method, parameter.ReplaceAllString(path, "1"), body)
			refusal := http.StatusForbidden
			if name == "nobody" {
				refusal = http.StatusUnauthorized
			}
			status, may := response.StatusCode, slices.Contains(allowed, name)
			if may && (status == 401 || status == 403 || status >= 500) || !may && status != refusal {
				t.Errorf("%s by %s: status %d; admitted are %v", id, name, status, allowed)
			}
			response.Body.Close()
		}
	}
	for path, operations := range spec.Paths {
		for method, op := range operations {
			if op.OperationID != "signOut" {
				try(strings.ToUpper(method), path, op.OperationID)
			}
		}
	}
	try(remove, "/api/session", "signOut")
	if len(admitted) > 0 {
		t.Errorf("whoMayCall lists operations that do not exist: %v", slices.Sorted(maps.Keys(admitted)))
	}
}
