// Package fault defines the errors that may be shown to a user. Any other error
// is logged and hidden.
package fault

import (
	"errors"
	"fmt"
	"time"
)

// Code says what kind of failure an Error is.
type Code string

// The codes that clients can branch on.
const (
	CodeInvalid      Code = "invalid"
	CodeUnauthorized Code = "unauthorized"
	CodeForbidden    Code = "forbidden"
	CodeNotFound     Code = "not_found"
	CodeConflict     Code = "conflict"
	CodeTooLarge     Code = "too_large"
	CodeRateLimited  Code = "rate_limited"
	CodeUnavailable  Code = "unavailable"
	CodeInternal     Code = "internal"
)

// Error is a failure whose message is fit for users.
type Error struct {
	Code    Code
	Field   string // the input at fault, if there is one
	Message string
	// Details lists separate causes, such as the bad rows of an import.
	Details []Detail
	// RetryAfter is how long the refusal lasts, if that is known.
	RetryAfter time.Duration
}

// Detail is one cause of an Error.
type Detail struct {
	Row     int    `json:"row,omitempty"`
	Field   string `json:"field,omitempty"`
	Message string `json:"message"`
}

func (e *Error) Error() string {
	if e.Field == "" {
		return e.Message
	}
	return e.Field + ": " + e.Message
}

// New returns an Error that blames no single field.
func New(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Invalid reports a bad value in the named field.
func Invalid(field, format string, args ...any) *Error {
	return &Error{Code: CodeInvalid, Field: field, Message: fmt.Sprintf(format, args...)}
}

// NotFound reports that no thing of the given kind has the id.
func NotFound(kind, id string) *Error {
	return New(CodeNotFound, "%s %.80q does not exist", kind, id)
}

// Is reports whether err is, or wraps, an Error with the code.
func Is(err error, code Code) bool {
	known, ok := errors.AsType[*Error](err)
	return ok && known.Code == code
}
