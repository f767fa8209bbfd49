package api

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"sahayak/internal/fault"
)

const internalMessage = "something went wrong on the server; its log has the cause"

// problem is the one shape of an error under /api.
type problem struct {
	Success    bool  `json:"success"`
	Cause      cause `json:"error"`
	status     int
	retryAfter time.Duration
}

type cause struct {
	Code    fault.Code     `json:"code"`
	Message string         `json:"message"`
	Field   string         `json:"field,omitempty"`
	Details []fault.Detail `json:"details,omitempty"`
}

func (p *problem) Error() string  { return p.Cause.Message }
func (p *problem) GetStatus() int { return p.status }

// GetHeaders implements huma.HeadersError.
func (p *problem) GetHeaders() http.Header {
	switch p.status {
	case http.StatusUnauthorized:
		return http.Header{"Www-Authenticate": {"Bearer"}}
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		return http.Header{"Retry-After": {strconv.Itoa(1 + int(p.retryAfter.Seconds()))}}
	}
	return nil
}

// Huma's own errors take our shape, without the offending values that it would echo.
func init() {
	// Otherwise "Public" would pass validation, and then lose to the stored "public".
	huma.ValidateStrictCasing = true
	huma.NewError = func(status int, message string, errs ...error) huma.StatusError {
		if status == http.StatusUnprocessableEntity {
			status = http.StatusBadRequest
		}
		p := newProblem(status, message)
		for _, err := range errs {
			if errors.Is(err, errBusy) {
				return problemOf(context.Background(), err)
			}
			if detailer, ok := err.(huma.ErrorDetailer); ok {
				detail := detailer.ErrorDetail()
				field := detail.Location[strings.IndexByte(detail.Location, '.')+1:]
				p.Cause.Details = append(p.Cause.Details, fault.Detail{Field: field, Message: detail.Message})
			}
		}
		if len(p.Cause.Details) > 0 {
			first := p.Cause.Details[0]
			p.Cause.Field, p.Cause.Message = first.Field, first.Field+": "+first.Message
			p.Cause.Details = p.Cause.Details[:min(len(p.Cause.Details), 50)]
		}
		return p
	}
}

func newProblem(status int, message string) *problem {
	p := &problem{Cause: cause{Code: fault.CodeInvalid, Message: message}, status: status}
	for code, known := range fault.Statuses {
		if known == status {
			p.Cause.Code = code
		}
	}
	return p
}

// problemOf shows a fault, and logs and hides any other error.
func problemOf(ctx context.Context, err error) *problem {
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		err = fault.New(fault.CodeTooLarge, "body: must be at most %d bytes", tooLarge.Limit)
	}
	known, ok := errors.AsType[*fault.Error](err)
	if !ok {
		if ctx.Err() == nil {
			slog.ErrorContext(ctx, "a request failed", "error", err)
		}
		return newProblem(http.StatusInternalServerError, internalMessage)
	}
	return &problem{
		Cause:  cause{Code: known.Code, Message: known.Error(), Field: known.Field, Details: known.Details},
		status: fault.Statuses[known.Code], retryAfter: known.RetryAfter,
	}
}

// fail answers with an error from outside a Huma handler.
func fail(c *gin.Context, err error) {
	p := problemOf(c.Request.Context(), err)
	for name, values := range p.GetHeaders() {
		c.Header(name, cmp.Or(c.Writer.Header().Get(name), values[0]))
	}
	c.AbortWithStatusJSON(p.status, p)
}

// Refusal is the whole answer to a connection that the server has no room for.
func Refusal() []byte {
	p := problemOf(context.Background(), errBusy)
	body, _ := json.Marshal(p) // our own type
	response := http.Response{
		StatusCode: p.status, ProtoMajor: 1, ProtoMinor: 1, Close: true, Header: p.GetHeaders(),
		ContentLength: int64(len(body)), Body: io.NopCloser(bytes.NewReader(body)),
	}
	response.Header.Set("Content-Type", "application/json")
	var out bytes.Buffer
	_ = response.Write(&out) // a buffer does not fail
	return out.Bytes()
}
