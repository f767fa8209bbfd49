package cli_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"

	"sahayak/internal/app/apptest"
)

func testProfiles(t terminal, server *apptest.Server) {
	// It refuses every call, and says which key came with it.
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		key := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
		http.Error(w, fmt.Sprintf(`{"error":{"message":"other got <%s>"}}`, key), http.StatusForbidden)
	}))
	defer other.Close()
	t.Setenv("SAHAYAK_CONFIG", "config/profiles.json")
	t.Setenv("SAHAYAK_URL", "")
	t.Setenv("SAHAYAK_KEY", "")
	t.piping(apptest.AdminKey + "\n").ok("profiles add real " + server.URL + "/")
	t.piping("saved").ok("profiles add other " + other.URL)
	if info, err := os.Stat("config/profiles.json"); err != nil || info.Mode().Perm() != 0o600 {
		t.Fatal(info.Mode(), err)
	}
	t.ok("profiles list", "real +yes +yes")
	t.json("profiles list", "#")
	t.ok("__complete status --profile r", "^real\n")

	t.ok("agents list", "demo")
	t.ok("keys create by-profile", "the server at")
	t.exits(4, "agents list --url "+other.URL, "other got <>")
	t.exits(2, "agents list --profile none", `no profile "none"`)
	t.Setenv("SAHAYAK_PROFILE", "other")
	t.exits(4, "agents list", "<saved>")
	t.Setenv("SAHAYAK_KEY", "variable")
	t.exits(4, "agents list", "<variable>")
	t.write("key", "flag\n")
	t.exits(4, "agents list --key-file key", "<flag>")
	t.Setenv("SAHAYAK_URL", other.URL)
	t.ok("agents list --profile real", "demo")

	t.ok("profiles use other")
	t.ok("profiles remove real")
	t.ok("profiles list", `URL\nother +yes`)
	if err := os.Chmod("config/profiles.json", 0o644); err != nil {
		t.Fatal(err)
	}
	t.exits(2, "agents list --profile other", "chmod 600")
}
