// Package httpcall turns an operator's description of an HTTP request into a
// call, and the reply into values for a mapping or a reply template.
package httpcall

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"sahayak/internal/outbound"
	"sahayak/internal/reply"
)

// ErrBadValue reports a value that has no safe place in the URL's path.
var ErrBadValue = errors.New("a value in the URL's path must not be blank or only dots")

// Template describes a request. In the URL's path or query, {name} stands for an
// argument; there and in a header, {credentials.NAME} stands for a credential.
type Template struct {
	Method  string            `json:"method,omitempty" doc:"GET (the default), POST, PUT, PATCH or DELETE."`
	URL     string            `json:"url" doc:"In the path or query, {name} is an argument and {credentials.NAME} a stored credential."`
	Headers map[string]string `json:"headers,omitempty" doc:"A value may hold {credentials.NAME}, as in Bearer {credentials.token}."`
}

// Host returns the host and port that requests go to, or "" if the URL has none.
func (t Template) Host() string {
	origin, _, _ := t.parts()
	parsed, err := url.Parse(origin)
	if err != nil {
		return ""
	}
	return strings.ToLower(parsed.Host)
}

// Request fills in a valid Template. A value stays within its path segment or
// parameter, whatever it holds; one that is missing from the query is blank.
func (t Template) Request(values map[string]string, credentials Credentials) (outbound.Request, error) {
	var missing error
	lookUp := func(name string) string {
		key, isCredential := strings.CutPrefix(name, credentialPrefix)
		if !isCredential {
			return values[name]
		}
		if credentials[key] == "" {
			missing = fmt.Errorf("the credential %s is not set", key)
		}
		return string(credentials[key])
	}
	escaped := func(name string) string { return Escape(lookUp(name)) }

	origin, path, query := t.parts()
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		segments[i] = reply.Expand(segment, escaped)
		if segments[i] != segment && leavesSegment(segments[i]) {
			return outbound.Request{}, cmp.Or(missing, ErrBadValue)
		}
	}
	request := outbound.Request{Method: t.method(), URL: origin + strings.Join(segments, "/"), Header: http.Header{}}
	if query != "" {
		request.URL += "?" + reply.Expand(query, escaped)
	}
	request.Header.Set("Accept", "application/json")
	for name, value := range t.Headers {
		request.Header.Set(name, reply.Expand(value, lookUp))
	}
	if missing != nil {
		return outbound.Request{}, missing
	}
	return request, nil
}

// Escape percent-encodes all but the unreserved characters of RFC 3986, so the
// result is plain text in any part of a URL.
func Escape(value string) string {
	return strings.ReplaceAll(url.QueryEscape(value), "+", "%20")
}

// leavesSegment reports whether a filled segment would lead to another resource,
// even at a server that decodes slashes before it resolves the path.
func leavesSegment(escaped string) bool {
	pieces := strings.Split(strings.ReplaceAll(escaped, "%5C", "%2F"), "%2F")
	return slices.ContainsFunc(pieces, func(piece string) bool { return piece == "" || piece == "." || piece == ".." })
}

func (t Template) method() string { return cmp.Or(strings.ToUpper(t.Method), http.MethodGet) }

// parts cuts the URL by hand, since net/url would escape the braces.
func (t Template) parts() (origin, path, query string) {
	rest, query, _ := strings.Cut(t.URL, "?")
	_, afterScheme, _ := strings.Cut(rest, "://")
	if slash := strings.IndexByte(afterScheme, '/'); slash >= 0 {
		path = afterScheme[slash:]
	}
	return strings.TrimSuffix(rest, path), path, query
}
