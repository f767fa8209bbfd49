package api_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sahayak/internal/app/apptest"
	"sahayak/internal/cli"
	"sahayak/internal/conversation"
	"sahayak/internal/customer"
	"sahayak/internal/ident"
	"sahayak/internal/pipeline"
	"sahayak/internal/privacy"
	"sahayak/internal/run"
)

func TestErasureLeavesNoRowOfOneCustomerAndEveryRowOfAnother(t *testing.T) {
	s := openDoors(t)
	s.plant(bela)
	before := dump(t, s.Server)
	s.plant(asha)
	planted := dump(t, s.Server)

	all := privacy.Counts{Contacts: 5, Orders: 1, Conversations: 5, Messages: 9, Plans: 2, Tickets: 2, OpenTickets: 2, Calls: 6, PendingCalls: 2}
	for _, spelling := range []string{`{"phone":"09876543210"}`, `{"phone":"+91-98765-43210"}`, `{"email":" ASHA@Example.com"}`} {
		want(t, spelling, findCustomer(s.admin, spelling).Counts, all)
	}
	want(t, "by id, which only one agent knows", findCustomer(s.admin, `{"id":"cust-asha"}`).Counts.Conversations, 4)

	export := s.admin.Do(post, "/api/customers/export", `{"phone":"9876543210"}`).OK().Body
	wantIn(t, export, asha.ID, asha.Phone, asha.order, "Ashamark rating", "Ashamark note", "Ashamark reply", "Ashamark Lane", "Ashamark signed in",
		"Ashamark vouched", "Ashamark test", "Ashamark approved", "420 points", "Ashamark held, write to asha@", "Ashamark over MCP",
		"issue_refund", "call_denied", "handoff.replied", `"signature"`)
	wantNotIn(t, "the export", export, bela.mark, bela.ID, bela.Email, "88765 43210", "8876543210", bela.order)

	erasure := eraseCustomer(s.admin, `{"phone":"9876543210"}`)
	want(t, "erased", erasure.Erased, all)
	want(t, "erased again", eraseCustomer(s.admin, `{"phone":"9876543210"}`).Erased, privacy.Counts{})

	after := dump(t, s.Server)
	for table := range after {
		switch {
		case strings.HasPrefix(table, "river_"), slices.Contains([]string{"receipts", "audit_entries", "tallies", "fresh_tallies", "counters", "quota_counters", "sqlite_sequence"}, table):
		case table == "webhook_deliveries": // which change as they are sent
			want(t, table, len(after[table]), len(before[table]))
		default:
			if diff := cmp.Diff(before[table], after[table]); diff != "" {
				t.Errorf("%s is not as it was before Asha came:\n%s", table, diff)
			}
		}
	}
	traces := []string{asha.mark, asha.ID, asha.Phone, string(s.Store.ContactRef(asha.Contact))}
	for _, trace := range traces {
		want(t, trace+" was stored", planted.holding(trace) != nil, true)
	}
	for _, trace := range append(traces, asha.Email, "9876543210") {
		want(t, "tables with "+trace, strings.Join(after.holding(trace), " "), "")
	}
	want(t, "tables with the order's number", strings.Join(after.holding(asha.order), " "), "audit_entries")
	if want(t, "scrubbed", erasure.Scrubbed, s.Config.Database == ""); erasure.Scrubbed {
		wantNotIn(t, "the files", databaseBytes(t, s.Server), traces...)
	}
	wantReceiptsIntact(t, s.admin)
	wantIn(t, s.admin.Do(get, "/api/audit", nil).Body, "Exported a customer", "Erased a customer (orders: 1, conversations: 5")
}

func wantReceiptsIntact(t *testing.T, admin apptest.Client) {
	t.Helper()
	chain, file := admin.Do(get, "/api/receipts/export", nil).OK().Body, filepath.Join(t.TempDir(), "receipts.jsonl")
	want(t, "error", os.WriteFile(file, []byte(chain), 0o600), nil)
	key := apptest.Decode[struct{ PublicKey string }](admin.Do(get, "/api/receipts/key", nil)).PublicKey
	var output bytes.Buffer
	cli.Run(t.Context(), []string{"receipts", "verify", file, "--public-key", key}, &output, &output)
	wantIn(t, output.String(), "receipts are intact")
	lines := strings.Split(strings.TrimSpace(chain), "\n")
	wantIn(t, admin.Do(post, "/api/gate/verify", `{"receipt":`+lines[len(lines)-2]+`}`).Body, `"valid":true`)
}

func TestTypingAContactMakesNoConversationTheCustomers(t *testing.T) {
	server, admin := start(t)
	public := server.Public(t)
	asha.buy(admin)
	bela.buy(admin)
	leave := func(contact, remark string) pipeline.Response {
		chat := public.Chat("demo")
		chat.Say(askForPerson)
		left := chat.Say(contact)
		chat.Say(remark)
		return left
	}
	stranger, own := leave("9876543210", "Strangermark"), leave(asha.Email, "Ashamark")
	// Bela proves her own order, with Asha's address beside her phone.
	bela.prove(t, public, bela.Phone+" "+asha.Email)
	// Any contact opens a sample order, which proves nothing.
	public.Chat("demo").Say("Where is my order ORD-12345? My phone is 9876543210")
	both := asha.prove(t, public, asha.Phone)
	shared := both.Say("Where is my order " + bela.order + "? The phone is " + bela.Phone)
	wantIn(t, shared.Response, bela.mark)
	bulk := authorize(admin, `"send_notice","arguments":{"message":"To asha@example.com and bela@example.com"}`).CallID

	request := privacy.Request{Contact: customer.Contact{Email: asha.Email}}
	found := findCustomer(admin, request)
	want(t, "conversations and calls", found.Counts.Conversations+found.Counts.Calls, 0)
	doubts := map[string]privacy.Doubt{}
	for _, record := range found.Unconfirmed {
		doubts[record.ID] = record.Doubt
	}
	want(t, "unconfirmed", len(doubts), 5)
	want(t, "the stranger's", doubts[stranger.ConversationID], privacy.OnlyTyped)
	want(t, "with both orders", doubts[shared.ConversationID], privacy.Shared)
	want(t, "to both", doubts[bulk.String()], privacy.Shared)

	request.Include = []string{own.ConversationID}
	export := admin.Do(post, "/api/customers/export", request).OK().Body
	wantIn(t, export, own.TicketID)
	wantNotIn(t, "the export", export, "Strangermark", bela.mark, "88765", bela.Email)

	want(t, "erased", eraseCustomer(admin, request).Erased.Conversations, 1)
	wantProblem(t, admin.Do(get, "/api/tickets/"+own.TicketID, nil), 404, "ticket")
	wantNotIn(t, "the stranger's ticket", admin.Do(get, "/api/tickets/"+stranger.TicketID, nil).OK().Body, "9876543210")
	wantIn(t, admin.Do(get, "/api/conversations/"+stranger.ConversationID, nil).Body, "Strangermark")
	want(t, "pending", len(pending(admin)), 1)
	want(t, "Bela's conversations", findCustomer(admin, bela.Contact).Counts.Conversations, 2)
	want(t, "contacts left: Bela's, and her phone as typed", len(dump(t, server)["customers"]), 2)
	both.Say(askForPolicy)
}

func TestSharedIdentifiersReachOnlyTheCustomerWhoIsMeant(t *testing.T) {
	server, admin := start(t)
	husband := shopper{customer.Contact{ID: "cust-dev", Phone: asha.Phone, Email: "dev@example.com"}, "ORD-70003", "Devmark"}
	guest := shopper{customer.Contact{Phone: "7000000001", Email: asha.Email}, "ORD-70004", "Guestmark"}
	for _, s := range []shopper{asha, husband, guest} {
		s.buy(admin)
		s.prove(t, server.Public(t), s.Phone)
	}
	admin.With("Content-Type", "text/csv").Do(post, "/api/orders/import?agentId=demo",
		"Order ID,Status,Phone,Mobile,Email\nORD-70005,Shipped,7000000002,7000000001,giver@example.com\n").OK()
	admin.NewAgent(`{"id":"other","name":"Other","template":"blank"}`)
	admin.Do(put, "/api/orders/1?agentId=other", `{"status":"Paid","customerId":"cust-asha"}`).OK()

	for body, cause := range map[string]string{`{}`: "phone", `{"phone":"12"}`: "digits", `{"email":"asha"}`: "@"} {
		wantProblem(t, admin.Do(post, "/api/customers/erase", body), 400, cause)
	}
	wantProblem(t, admin.Do(post, "/api/customers/erase", `{"phone":"9876543210"}`), 409, "several")
	wantProblem(t, admin.Do(post, "/api/customers/erase", `{"id":"cust-asha"}`), 409, "agentId")

	const request = `{"phone":"9876543210","email":"asha@example.com"}`
	want(t, "left alone", findCustomer(admin, request).Others, 2)
	erased := eraseCustomer(admin, request).Erased
	want(t, "her orders, as a member and as a guest", erased.Orders, 2)
	want(t, "her conversations", erased.Conversations, 2)
	want(t, "his, by the phone that is now his alone", findCustomer(admin, `{"phone":"9876543210"}`).Counts,
		privacy.Counts{Contacts: 2, Orders: 1, Conversations: 1, Messages: 2})
	gifts, err := server.Store.OrdersByCore(t.Context(), "demo", "70005")
	want(t, "error", err, nil)
	want(t, "the gift's contacts", cmp.Diff(gifts[0].Owners, []customer.Contact{{Phone: "7000000002", Email: "giver@example.com"}}), "")
	want(t, "the other store's customer", findCustomer(admin, `{"id":"cust-asha"}`).Counts.Orders, 1)
}

func TestATurnUnderWayDoesNotOutliveAnErasure(t *testing.T) {
	server, admin := start(t)
	asha.buy(admin)
	chat := asha.prove(t, server.Public(t), asha.Phone)
	id := chat.Say(askForPolicy).ConversationID
	latest, err := server.Store.Latest(t.Context(), id)
	want(t, "error", err, nil)
	eraseCustomer(admin, asha.Contact)

	late := func(after int, durable bool) error {
		r := run.Run{ID: ident.New(), AgentID: "demo", ConversationID: id, Turn: latest.Turn + after}
		return server.Store.Append(t.Context(), &conversation.Turn{Run: r, State: latest.State, Durable: durable})
	}
	want(t, "a plain answer", late(1, false), nil)
	want(t, "the one after it", late(2, false), nil)
	want(t, "a turn that waits", late(3, true), conversation.ErrOvertaken)
	want(t, "runs", len(dump(t, server)["runs"]), 0)
	want(t, "the session goes on", chat.Say(askForPolicy).ConversationID == id, false)

	eraseWhileChatting(admin, admin)
	want(t, "runs: only the one of Asha's new conversation", len(dump(t, server)["runs"]), 1)
}

func TestAnErasureOnOneServerReachesChatsOnAnother(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, apptest.OnPostgres(t))
	eraseWhileChatting(server.Admin(t), server.Peer().Admin(t))
	want(t, "runs", len(dump(t, server)["runs"]), 0)
}

// eraseWhileChatting erases Bela again and again while she writes, and once more after.
func eraseWhileChatting(admin, storefront apptest.Client) {
	var chatting sync.WaitGroup
	for _, session := range []string{"a", "b", "c"} {
		chatting.Go(func() {
			for range 20 {
				send(storefront, pipeline.Request{AgentID: "demo", SessionID: session, Message: askForPolicy, Customer: &bela.Contact})
			}
		})
	}
	for range 10 {
		eraseCustomer(admin, bela.Contact)
	}
	chatting.Wait()
	eraseCustomer(admin, bela.Contact)
}

func TestContactsGoWithTheLastRecordThatRefersToThem(t *testing.T) {
	server, admin := start(t)
	contacts := func() int { return len(dump(t, server)["customers"]) }
	order := func(number, email string) {
		admin.Do(put, "/api/orders/"+number+"?agentId=demo", `{"status":"Paid","email":"`+email+`"}`).OK()
	}
	order("1", "a@example.com")
	order("2", "a@example.com")
	order("1", "b@example.com")
	want(t, "with one order left", contacts(), 2)
	order("2", "b@example.com")
	want(t, "once both are replaced", contacts(), 1)
	admin.Do(remove, "/api/orders/1?agentId=demo", nil).OK()
	admin.Do(remove, "/api/orders/2?agentId=demo", nil).OK()
	want(t, "once both are deleted", contacts(), 0)

	bela.buy(admin)
	asha.buy(admin)
	asha.prove(t, server.Public(t), asha.Email)
	admin.Do(remove, "/api/agents/demo", nil).OK()
	want(t, "Asha's two, which a conversation of the deleted agent has", contacts(), 2)
	eraseCustomer(admin, asha.Contact)
	want(t, "once she is erased", contacts(), 0)
}
