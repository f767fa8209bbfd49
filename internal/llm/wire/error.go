// Package wire speaks the protocols of model providers. Everything above it
// deals in OpenAI's format, as raw JSON; a Dialect translates where it must.
package wire

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/tidwall/gjson"
)

// Error is a failure in the shape that OpenAI's clients read.
type Error struct {
	Status  int    `json:"-"`
	Message string `json:"message"`
	Type    string `json:"type"`
	Param   string `json:"param,omitempty"`
	Code    string `json:"code"`
	// RetryAfter is how long the provider asked to be left alone.
	RetryAfter time.Duration `json:"-"`
	// Summary is what a log holds of a message in a provider's own words, since
	// those may repeat the request.
	Summary string `json:"-"`
}

// NoQuota is the type and the code of a 429 that waiting will not cure.
const NoQuota = "insufficient_quota"

func (e *Error) Error() string { return e.Message }

// JSON returns the body of a reply, or the data of an event, that reports e.
func (e *Error) JSON() []byte {
	body, _ := json.Marshal(struct {
		Error *Error `json:"error"`
	}{e}) // strings always encode
	return body
}

// Fail returns an Error whose type follows from its status.
func Fail(status int, code, format string, args ...any) *Error {
	e := &Error{Status: status, Code: code, Message: fmt.Sprintf(format, args...), Type: "invalid_request_error"}
	switch {
	case code == NoQuota:
		e.Type = NoQuota
	case status == http.StatusUnauthorized:
		e.Type = "authentication_error"
	case status == http.StatusForbidden:
		e.Type = "permission_error"
	case status == http.StatusTooManyRequests:
		e.Type = "rate_limit_error"
	case status >= http.StatusInternalServerError:
		e.Type = "server_error"
	}
	return e
}

// Invalid reports a bad value in the named field or header.
func Invalid(param, format string, args ...any) *Error {
	e := Fail(http.StatusBadRequest, "invalid", "%s: %s", param, fmt.Sprintf(format, args...))
	e.Param = param
	return e
}

// Unsupported is the code of a request that one dialect cannot express, though
// another may.
const Unsupported = "unsupported"

func unsupported(param, what string) *Error {
	e := Invalid(param, "Anthropic's API does not take %s", what)
	e.Code = Unsupported
	return e
}

// Reported reads the error in a provider's reply or event.
func Reported(status int, body []byte) *Error {
	reply := gjson.ParseBytes(body)
	if reply.IsArray() { // as Gemini answers
		reply = reply.Get("0")
	}
	cause := reply.Get("error")
	if cause.Get("type").Str == NoQuota || cause.Get("details.error_code").Str == "enforced_spend_limit_reached" {
		return Fail(http.StatusTooManyRequests, NoQuota, "the account has no quota left")
	}
	e := Fail(status, cmp.Or(cause.Get("code").Str, cause.Get("type").Str, "provider_error"), "%s",
		cmp.Or(cause.Get("message").Str, cause.Str, reply.Get("message").Str, "no reason was given"))
	e.Param, e.Summary = cause.Get("param").Str, "it reported "+e.Code
	return e
}

func malformed(what string) *Error {
	return Fail(http.StatusBadGateway, "bad_provider_reply", "the reply %s", what)
}

// valid is gjson's faster check for texts too short to nest dangerously deep.
func valid(text []byte) bool {
	if len(text) < 16<<10 {
		return gjson.ValidBytes(text)
	}
	return json.Valid(text)
}
