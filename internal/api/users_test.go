package api_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"sahayak/internal/app/apptest"
	"sahayak/internal/audit"
	"sahayak/internal/auth"
	"sahayak/internal/run"
)

const password = "correct horse battery"

// browser is a signed-in client. cookieOnly leaves out the CSRF header, as the widget does.
type browser struct {
	apptest.Client
	cookieOnly apptest.Client
	cookie     string
	User       auth.User
	CSRFToken  string
}

func signedIn(c apptest.Client, r apptest.Response) browser {
	b := apptest.Decode[browser](r)
	b.cookie, _, _ = strings.Cut(r.Header.Get("Set-Cookie"), ";")
	b.cookieOnly = c.With("Cookie", b.cookie)
	b.Client = b.cookieOnly.With("X-CSRF-Token", b.CSRFToken)
	return b
}

func signIn(c apptest.Client, email, password string) apptest.Response {
	return c.Do(post, "/api/session", fmt.Sprintf(`{"email":%q,"password":%q}`, email, password))
}

// newUser signs in a new user whose address is ROLE@example.com.
func newUser(t *testing.T, server *apptest.Server, role auth.Role) browser {
	email := string(role) + "@example.com"
	server.Admin(t).Do(post, "/api/users", auth.Profile{Name: "The " + string(role), Email: email, Role: role, Password: password}).OK()
	return signedIn(server.Public(t), signIn(server.Public(t), email, password))
}

func TestTheSetupLinkWorksOnce(t *testing.T) {
	server, _ := start(t)
	visitor := server.Public(t)
	newToken := func() string {
		token, err := server.Users.SetupToken(t.Context())
		want(t, "error", err, nil)
		return token
	}
	setUp := func(token, email, password string) apptest.Response {
		return visitor.Do(post, "/api/setup", fmt.Sprintf(`{"token":%q,"name":"Lead","email":%q,"password":%q}`, token, email, password))
	}
	wantIn(t, visitor.Do(get, "/api/session", nil).OK().Body, `"user":null`, `"setupNeeded":true`)
	wantProblem(t, setUp("", "a@example.com", password), 403, "token")

	replaced, expired := newToken(), newToken()
	if !server.Store.Shared() { // there it may be another server's link
		wantProblem(t, setUp(replaced, "a@example.com", password), 403, "token")
	}
	server.SetTime(time.Now().Add(auth.SetupLifetime + time.Minute))
	wantProblem(t, setUp(expired, "a@example.com", password), 403, "token")

	token := newToken()
	wantProblem(t, setUp(token, "a@example.com", "short"), 400, "password")
	wantProblem(t, setUp(token, "Lead <a@example.com>", password), 400, "email")
	var winners []browser
	for _, r := range atOnce(3, func(i int) apptest.Response { return setUp(token, fmt.Sprint(i, "@example.com"), password) }) {
		if r.Status != 403 {
			winners = append(winners, signedIn(visitor, r))
		}
	}
	if len(winners) != 1 {
		t.Fatalf("%d admins were set up", len(winners))
	}
	want(t, "users", len(apptest.Items[auth.User](winners[0].Do(get, "/api/users", nil))), 1)
	want(t, "a later token", newToken(), "")
	wantIn(t, visitor.Do(get, "/api/session", nil).Body, `"setupNeeded":false`)
	_, session, _ := strings.Cut(winners[0].cookie, "=")
	wantNotIn(t, "the database", databaseBytes(t, server), token, session, password, winners[0].CSRFToken)
}

func TestTheCookieNeedsItsTokenAndOurOrigin(t *testing.T) {
	server, admin := start(t)
	user, visitor := newUser(t, server, auth.RoleEditor), server.Public(t)
	const rename = `{"name":"Renamed"}`
	wantIn(t, user.cookieOnly.Do(get, "/api/session", nil).Body, user.CSRFToken, `"role":"editor"`, `"manage"`)
	wantProblem(t, user.cookieOnly.Do(get, "/api/agents", nil), 401, "scope")
	wantProblem(t, user.cookieOnly.Do(put, "/api/agents/demo", rename), 401, "scope")
	wantProblem(t, user.With("X-CSRF-Token", "wrong").Do(put, "/api/agents/demo", rename), 403, "X-CSRF-Token")
	wantProblem(t, user.With("Origin", "https://other.example").Do(put, "/api/agents/demo", rename), 403, "Origin")
	wantProblem(t, user.With("Sec-Fetch-Site", "same-site").Do(put, "/api/agents/demo", rename), 403, "Origin")
	wantProblem(t, signIn(visitor.With("Origin", "https://other.example"), "editor@example.com", password), 403, "Origin")
	user.With("Origin", server.URL).Do(put, "/api/agents/demo", rename).OK()

	plain := signIn(visitor, " Editor@Example.com", password).OK().Header.Get("Set-Cookie")
	wantIn(t, plain, "HttpOnly", "SameSite=Strict")
	wantNotIn(t, "a cookie over HTTP", plain, "Secure")
	wantIn(t, signIn(visitor.With("X-Forwarded-Proto", "https"), "editor@example.com", password).Header.Get("Set-Cookie"), "Secure")

	isTest := func(c apptest.Client) bool {
		return apptest.Decode[run.Run](admin.Do(get, "/api/logs/"+c.Chat("demo").Say(askForPerson).RunID.String(), nil)).Test
	}
	want(t, "the console's run is a test", isTest(user.Client), true)
	want(t, "the widget's run is a test", isTest(user.cookieOnly), false)
	want(t, "tickets", len(tickets(admin, "")), 1)

	user.Do(remove, "/api/session", nil).OK()
	wantProblem(t, user.Do(post, "/api/run", `{"message":"Hello"}`), 401, "sign in")
	again := signedIn(visitor, signIn(user.Client, "editor@example.com", password))
	server.SetTime(time.Now().Add(auth.SessionLifetime + time.Minute))
	wantProblem(t, again.Do(get, "/api/agents", nil), 401, "sign in")
}

func TestChangesToAUserApplyAtOnce(t *testing.T) {
	server, _ := start(t)
	lead, user, visitor := newUser(t, server, auth.RoleAdmin), newUser(t, server, auth.RoleEditor), server.Public(t)
	leadPath, userPath := "/api/users/"+lead.User.ID, "/api/users/"+user.User.ID
	wantProblem(t, lead.Do(put, leadPath, `{"role":"viewer"}`), 409, "only admin")
	wantProblem(t, lead.Do(remove, leadPath, nil), 409, "only admin")
	wantProblem(t, lead.Do(put, userPath, `{"email":"ADMIN@example.com"}`), 409, "email")

	wantIn(t, lead.Do(put, userPath, `{"role":"viewer"}`).OK().Body, "The editor")
	wantProblem(t, user.Do(put, "/api/agents/demo", "{}"), 403, "manage")

	elsewhere := signedIn(visitor, signIn(visitor, user.User.Email, password))
	wantProblem(t, user.Do(put, "/api/session/password", `{"current":"a guess","password":"something longer"}`), 400, "current")
	user.Do(put, "/api/session/password", `{"current":"`+password+`","password":"something longer"}`).OK()
	user.Do(get, "/api/agents", nil).OK()
	wantProblem(t, elsewhere.Do(get, "/api/agents", nil), 401, "sign in")
	wantProblem(t, signIn(visitor, user.User.Email, password), 401, "wrong")

	lead.Do(put, userPath, `{"role":"admin"}`).OK()
	atOnce(2, func(i int) apptest.Response { return server.Admin(t).Do(remove, []string{leadPath, userPath}[i], nil) })
	want(t, "admins left", len(apptest.Items[auth.User](server.Admin(t).Do(get, "/api/users", nil))), 1)
	want(t, "one session works", lead.Do(get, "/api/users", nil).Status+user.Do(get, "/api/users", nil).Status, 200+401)
}

func TestGuessingIsThrottledAlikeForKnownAndUnknownAccounts(t *testing.T) {
	server, _ := start(t)
	visitor, email := server.Public(t), newUser(t, server, auth.RoleViewer).User.Email
	guess := func(times int, email func(int) string) (checked int) {
		for _, r := range atOnce(times, func(i int) apptest.Response { return signIn(visitor, email(i), "a guess") }) {
			if r.Status != 429 {
				wantProblem(t, r, 401, "the e-mail address or the password is wrong")
				checked++
			}
		}
		return checked
	}
	want(t, "guesses at a user", guess(12, func(int) string { return email }), 10)
	want(t, "guesses at nobody", guess(12, func(int) string { return "nobody@example.com" }), 10)
	locked := signIn(visitor, email, password)
	wantProblem(t, locked, 429, "15 min")
	wait, _ := time.ParseDuration(locked.Header.Get("Retry-After") + "s")
	want(t, "Retry-After is the lock's", wait > 14*time.Minute, true)

	fresh, err := server.Users.ResetPassword(t.Context(), email)
	want(t, "error", err, nil)
	signIn(visitor, email, fresh).OK()

	checked := 0
	for batch := range 4 {
		checked += guess(8, func(i int) string { return fmt.Sprint(batch, "-", i, "@example.com") })
	}
	want(t, "further guesses from the address", checked, 30)
	server.SetTime(time.Now().Add(16 * time.Minute))
	signIn(visitor, email, fresh).OK()
}

func TestChangesAreRecordedWithoutTheirValues(t *testing.T) {
	server, admin := start(t)
	user := newUser(t, server, auth.RoleAdmin)
	user.Do(post, "/api/knowledge", `{"question":"Do you sell kites?","answer":"No."}`).OK()
	key := apptest.Decode[struct{ Key string }](user.Do(post, "/api/keys", `{"name":"till"}`)).Key
	// None of these changes anything.
	user.Do(post, "/api/knowledge", `{"question":"No answer?"}`)
	user.With("Content-Type", "text/csv").Do(post, "/api/knowledge/import?dryRun=true", "question,answer\nA?,B\n").OK()
	user.Do(post, "/api/guard/grounding", `{"reply":"Hello"}`).OK()
	user.Chat("demo").Say("Hello")

	var lines []string
	for _, entry := range walk[audit.Entry](admin, "/api/audit?limit=2") {
		lines = append(lines, fmt.Sprint(entry.Actor, "|", entry.Operation, "|", entry.AgentID))
		want(t, "is dated", time.Since(entry.CreatedAt) < time.Hour, true)
	}
	want(t, "record", strings.Join(lines, "; "), "The admin|createKey|; The admin|createFAQ|demo; the admin key|createUser|")
	record := admin.Do(get, "/api/audit", nil).Body
	wantIn(t, record, "Made the key till", "kites")
	wantNotIn(t, "the record", record, key, password)
}
