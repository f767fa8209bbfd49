package httpcall_test

import (
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"path"
	"strings"
	"testing"

	"sahayak/internal/fault"
	"sahayak/internal/httpcall"
)

var credentials = httpcall.Credentials{"token": `s3/c"r&t +x`, "pasted": "abc\n"}

func TestRequest(t *testing.T) {
	template := httpcall.Template{
		Method:  "post",
		URL:     "https://API.example:8443/v1/{id}.json?q={q}&none={none}&key={credentials.token}",
		Headers: map[string]string{"authorization": "Bearer {credentials.token}"},
	}
	if err := template.Validate("request", []string{"id", "q", "none"}, credentials); err != nil {
		t.Fatal(err)
	}
	got, err := template.Request(map[string]string{"id": "#1/2", "q": "{credentials.token}", "credentials.token": "mine"}, credentials)
	const want = "https://API.example:8443/v1/%231%2F2.json?q=%7Bcredentials.token%7D&none=&key=s3%2Fc%22r%26t%20%2Bx"
	if err != nil || got.Method != http.MethodPost || got.URL != want || got.Header.Get("Authorization") != `Bearer s3/c"r&t +x` {
		t.Errorf("got %+v, %v", got, err)
	}
	if host := template.Host(); host != "api.example:8443" {
		t.Errorf("the host is %q", host)
	}
	if _, err := template.Request(map[string]string{"id": "1"}, nil); err == nil {
		t.Error("a request was made without its credential")
	}
}

func FuzzAValueStaysInItsPlace(f *testing.F) {
	for _, seed := range []string{"1042", "", ".", "..", "../admin", `..\admin`, "%2e%2e", "a&b=c", "@other.example", "a?b#c", "नमस्ते\r\n"} {
		f.Add(seed)
	}
	template := httpcall.Template{URL: "https://api.example/orders/{v}/status?q={v}"}
	f.Fuzz(func(t *testing.T, value string) {
		request, err := template.Request(map[string]string{"v": value}, nil)
		if errors.Is(err, httpcall.ErrBadValue) {
			return
		}
		got, err := url.Parse(request.URL)
		if err != nil || got.Host != "api.example" || strings.Count(got.EscapedPath(), "/") != 3 ||
			path.Clean(got.Path) != "/orders/"+value+"/status" || len(got.Query()) != 1 || got.Query().Get("q") != value {
			t.Errorf("%q gave %s, %v", value, request.URL, err)
		}
	})
}

func TestValidate(t *testing.T) {
	const base = "https://api.example/"
	header := func(name, value string) httpcall.Template {
		return httpcall.Template{URL: base, Headers: map[string]string{name: value}}
	}
	for _, c := range []struct {
		template httpcall.Template
		want     string
	}{
		{httpcall.Template{Method: "TRACE", URL: base}, "r.method: must be one of"},
		{httpcall.Template{URL: "api.example/{id}"}, "r.url: must be a valid address"},
		{httpcall.Template{URL: "ftp://api.example"}, "r.url: must be a valid address"},
		{httpcall.Template{URL: "{id}://api.example/"}, "not in its scheme or host"},
		{httpcall.Template{URL: "https://api.example{id}"}, "not in its scheme or host"},
		{httpcall.Template{URL: "https://me:hunter2@api.example"}, "store them under credentials"},
		{httpcall.Template{URL: base + "#{id}"}, "write %23"},
		{httpcall.Template{URL: base + "{{id}}"}, "brace"},
		{httpcall.Template{URL: base + "?{id}=1"}, "not as its name"},
		{httpcall.Template{URL: base + "?api_key=hunter2"}, "api_key={credentials.NAME}"},
		{httpcall.Template{URL: base + "{other}"}, "not one of the arguments [id]"},
		{httpcall.Template{URL: base + "{credentials.other}"}, "credentials.other: is required"},
		{httpcall.Template{URL: base + strings.Repeat("a", 2000)}, "at most 2000"},
		{header("Authorization", "Bearer hunter2"), "r.headers.Authorization: holds a secret"},
		{header("X-API-Key", "hunter2"), "write {credentials.NAME}"},
		{header("X-Order", "{id}"), "may use only {credentials.NAME}"},
		{header("X-Note", "a\r\nb"), "one line"},
		{header("X-Note", "{credentials.pasted}"), "credentials.pasted: must be one line"},
		{header("Authorization: hunter2", ""), "r.headers: each name"},
	} {
		err := c.template.Validate("r", []string{"id"}, credentials)
		if !fault.Is(err, fault.CodeInvalid) || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.80v: got %v, want %q", c.template, err, c.want)
		}
	}
}

func TestScrub(t *testing.T) {
	secrets := httpcall.Credentials{"token": credentials["token"], "start": "s3/c", "short": "1"}
	for _, echo := range []string{
		`s3/c"r&t +x`, `s3\/c\"r&t +x`, `s3/c\"r\u0026t +x`, "s3%2Fc%22r%26t%20%2Bx", "s3%2Fc%22r%26t+%2Bx", "czMvYyJyJnQgK3g",
	} {
		if got := string(secrets.Scrub([]byte("1 " + echo + "."))); got != "1 (hidden)." {
			t.Errorf("%s became %s", echo, got)
		}
	}
}

func TestFlatten(t *testing.T) {
	for document, want := range map[string]map[string]string{
		`{"order":{"items":[{"name":"चाय"}],"awb":12345678901234567890,"total":1.50,"cod":true,"eta":null,"tags":[]}}`: {
			"order.items.0.name": "चाय", "order.awb": "12345678901234567890", "order.total": "1.50", "order.cod": "true",
		},
		`[["a"],"b"]`: {"0.0": "a", "1": "b"},
		`"ok"`:        {"": "ok"},
	} {
		if got, err := httpcall.Flatten([]byte(document)); err != nil || !maps.Equal(got, want) {
			t.Errorf("%s: got %v, %v", document, got, err)
		}
	}
	for document, want := range map[string]error{
		"":       httpcall.ErrNotJSON,
		"<html>": httpcall.ErrNotJSON,
		"{} {}":  httpcall.ErrNotJSON,
		strings.Repeat("[", 40) + strings.Repeat("]", 40):                             httpcall.ErrTooComplex,
		"[" + strings.Repeat("0,", 20_000) + "0]":                                     httpcall.ErrTooComplex,
		`{"` + strings.Repeat("k", 9000) + `":[` + strings.Repeat("0,", 9000) + "0]}": httpcall.ErrTooComplex,
	} {
		if _, err := httpcall.Flatten([]byte(document)); !errors.Is(err, want) {
			t.Errorf("%.20s: got %v, want %v", document, err, want)
		}
	}
}

func FuzzFlatten(f *testing.F) {
	f.Add([]byte(`{"a":[1e999,{"":null}],"a.0":"x"}`))
	f.Fuzz(func(t *testing.T, document []byte) {
		if _, err := httpcall.Flatten(document); errors.Is(err, httpcall.ErrNotJSON) == json.Valid(document) {
			t.Errorf("%q: %v", document, err)
		}
	})
}
