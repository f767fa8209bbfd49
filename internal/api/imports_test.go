package api_test

import (
	"fmt"
	"strings"
	"testing"

	"sahayak/internal/agent"
	"sahayak/internal/app/apptest"
	"sahayak/internal/table"
)

func upload(admin apptest.Client, what, agentID, contentType, file string) apptest.Response {
	return admin.With("Content-Type", contentType).Do(post, "/api/"+what+"/import?agentId="+agentID, file)
}

func findOrder(admin apptest.Client, agentID, number string) string {
	return admin.Do(post, "/api/orders/test?agentId="+agentID, `{"orderId":"`+number+`"}`).OK().Body
}

func TestImportsAreAllOrNothing(t *testing.T) {
	_, admin := start(t)
	id := admin.NewAgent(`{"name":"Blank","template":"blank"}`)
	for what, c := range map[string]struct{ header, good, bad, column string }{
		"knowledge": {"question,answer\n", "Is COD available?,Yes.\n", "Why?,\n", "answer"},
		"intents":   {"text,intent\n", "hello there,greet\n", "goodbye,\n", "intent"},
		"orders":    {"orderId,status\n", "5001,Packed\n", "5002,\n", "status"},
	} {
		t.Run(what, func(t *testing.T) {
			wantProblem(t, upload(admin, what, id, "text/csv", c.header+c.good+c.bad), 400, "row 3, column "+c.column)
			wantProblem(t, upload(admin, what, id, "text/csv", ""), 400, "empty")
			wantProblem(t, upload(admin, what, id, "application/x-ndjson", "\n"), 400, "empty")
			wantProblem(t, upload(admin, what, id, "text/csv", c.header), 400, "no rows")
			wantProblem(t, upload(admin, what, id, "text/csv", "x,y\n1,2\n"), 400, "is missing")
			wantProblem(t, upload(admin, what, id, "application/pdf", c.header+c.good), 400, "Content-Type")
			wantProblem(t, upload(admin, what, id, table.XLSX.ContentType(), c.header+c.good), 400, "xlsx")
		})
	}
	want(t, "version", version(admin, id), 1)
	wantIn(t, findOrder(admin, id, "5001"), "not_found")
}

func TestFAQsSurviveExcelAndEveryExport(t *testing.T) {
	_, admin := start(t)
	id := admin.NewAgent(`{"name":"Blank","template":"blank"}`)
	file := "\ufeffQuestion,Answer\r\nLong?," + strings.Repeat("word ", 1100) + "end\r\nवापसी?,\"₹499, \"\"flat\"\"\r\nSecond line\"\r\nSum?,=1+1\r\n"
	want(t, "first import", apptest.Decode[agent.Imported](upload(admin, "knowledge", id, "text/csv", file)), agent.Imported{Created: 3})
	want(t, "second import", apptest.Decode[agent.Imported](upload(admin, "knowledge", id, "text/csv", file)), agent.Imported{Unchanged: 3})
	want(t, "answer", walk[agent.FAQ](admin, "/api/knowledge?agentId="+id)[1].Answer, "₹499, \"flat\"\nSecond line")
	admin.Do(post, "/api/knowledge?agentId="+id, `{"question":" Typed? ","answer":"One\r\nTwo\n","phrasings":["a\nb"]}`).OK()
	admin.Do(post, "/api/knowledge?agentId="+id, `{"question":"Bare?","answer":"-5","phrasings":[]}`).OK()

	for _, format := range []string{"csv", "tsv", "xlsx", "jsonl"} {
		for _, c := range []struct{ from, to, agent string }{{"knowledge", "knowledge", id}, {"knowledge", "knowledge", "demo"}, {"examples", "intents", "demo"}} {
			before := version(admin, c.agent)
			exported := admin.Do(get, "/api/"+c.from+"/export?agentId="+c.agent+"&format="+format, nil).OK()
			count := apptest.Decode[agent.Imported](upload(admin, c.to, c.agent, exported.Header.Get("Content-Type"), exported.Body))
			if count.Unchanged == 0 || count.Created+count.Updated > 0 || version(admin, c.agent) != before {
				t.Errorf("%s as %s: %+v", c, format, count)
			}
		}
	}
}

func TestExamplesComeInEveryFormat(t *testing.T) {
	_, admin := start(t)
	id := admin.NewAgent(`{"name":"Blank","template":"blank"}`)
	for _, c := range [][3]string{
		{"text/csv", "text,intent\nbook a table for two,book\n", "book a table for two"},
		{"application/x-ndjson", `{"text":"show me the menu","intent":"menu"}`, "show me the menu"},
		{"application/yaml", "nlu:\n- intent: park\n  examples: |\n    - where can I park my [car](vehicle)\n", "where can I park my car"},
	} {
		want(t, c[0], apptest.Decode[agent.Imported](upload(admin, "intents", id, c[0], c[1])), agent.Imported{Created: 1})
		want(t, c[0]+" again", apptest.Decode[agent.Imported](upload(admin, "intents", id, c[0], c[1])), agent.Imported{Unchanged: 1})
		wantIn(t, c[1], admin.Chat(id).Say(c[2]).Classification.Intent)
	}
	swapped := []byte("intent,text\n")
	for i := range agent.MaxIntents * 20 {
		swapped = fmt.Appendf(swapped, "message %d,greet\n", i)
	}
	wantProblem(t, upload(admin, "intents", id, "text/csv", string(swapped)), 413, "500 intents")
	wantProblem(t, upload(admin, "intents", id, "application/yaml", strings.Repeat("# comment\n", 500_000)), 413, "body")
}

func TestOrdersAreUpserted(t *testing.T) {
	_, admin := start(t)
	for _, status := range []string{"Packed", "Shipped"} {
		upload(admin, "orders", "demo", "text/csv", fmt.Sprintf("orderId,status,phone\n#5001,%s,9876543210\n", status)).OK()
		found := findOrder(admin, "demo", "5001")
		wantIn(t, found, status)
		want(t, "orders", strings.Count(found, "orderId"), 1)
	}
	admin.Do(put, "/api/orders/%235001", `{"status":"Delivered"}`).OK()
	wantIn(t, findOrder(admin, "demo", "5001"), "Delivered")
	admin.Do(remove, "/api/orders/5001", nil).OK()
	wantIn(t, findOrder(admin, "demo", "5001"), "not_found")
}
