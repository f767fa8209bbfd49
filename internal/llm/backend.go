package llm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"sahayak/internal/guard/pii"
	"sahayak/internal/llm/wire"
	"sahayak/internal/outbound"
	"sahayak/internal/secret"
)

const (
	// maxReplyBytes has room for a large batch of embeddings.
	maxReplyBytes = 128 << 20
	maxErrorBytes = 64 << 10

	// statusHungUp is the customary status of a request whose caller has gone.
	statusHungUp = 499
)

var (
	errSilent   = wire.Fail(http.StatusGatewayTimeout, "provider_timeout", "it did not answer in time")
	errTooLarge = wire.Fail(http.StatusBadGateway, "bad_provider_reply", "the reply is larger than 128 MB")
	errHungUp   = wire.Fail(statusHungUp, "client_closed", "the caller hung up")
)

// backend is a provider that is ready to be called.
type backend struct {
	Provider
	monitor
	dialect wire.Dialect
	header  http.Header
	// secrets hides what the provider's errors may repeat of our request.
	secrets *strings.Replacer
}

func newBackend(p Provider) *backend {
	var hidden []string
	if p.APIKey != "" {
		hidden = append(hidden, string(p.APIKey), secret.Hidden)
	}
	if base, err := url.Parse(p.BaseURL); err == nil {
		for segment := range strings.SplitSeq(base.Path, "/") {
			if len(segment) > len("v1beta") {
				hidden = append(hidden, segment, secret.Hidden)
			}
		}
	}
	dialect := dialects[p.Kind]
	return &backend{Provider: p, dialect: dialect, header: dialect.Header(string(p.APIKey)), secrets: strings.NewReplacer(hidden...)}
}

func (b *backend) status(now time.Time) ProviderStatus {
	return ProviderStatus{b.Provider, b.read(now)}
}

// exchange sends one request, and gives the body of a successful reply to read.
func (b *backend) exchange(ctx context.Context, client *outbound.Client, method, path string, body []byte, read func(*replyBody) error) *wire.Error {
	call, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	reply := &replyBody{patience: time.Duration(b.TimeoutSeconds) * time.Second}
	reply.silence = time.AfterFunc(reply.patience, func() { cancel(errSilent) })
	defer reply.silence.Stop()

	response, err := client.Open(call, outbound.Request{Method: method, URL: b.BaseURL + "/" + path, Header: b.header, Body: body})
	if err == nil {
		defer response.Body.Close()
		if reply.Response = response; response.StatusCode/100 == 2 {
			err = read(reply)
		} else {
			err = refusal(response)
		}
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(err, errHungUp), errors.Is(ctx.Err(), context.Canceled):
		return errHungUp
	case call.Err() != nil:
		err = errSilent
	}
	return b.explain(err)
}

// explain names the provider in an error, and takes its secrets out.
func (b *backend) explain(err error) *wire.Error {
	known, ok := errors.AsType[*wire.Error](err)
	if !ok {
		known = wire.Fail(http.StatusBadGateway, "provider_unreachable", "%v", err)
	}
	named := func(text string) string { return fmt.Sprintf("provider %s: %.500s", b.Name, b.secrets.Replace(text)) }
	explained := *known
	explained.Message, explained.Summary = named(known.Message), named(cmp.Or(known.Summary, known.Message))
	explained.Code, explained.Param = fmt.Sprintf("%.100s", b.secrets.Replace(known.Code)), b.secrets.Replace(known.Param)
	return &explained
}

// refusal reads a reply that is no success. Only a fault in the request itself
// keeps its status: the provider's 401 is not the caller's.
func refusal(response *http.Response) *wire.Error {
	body, _ := io.ReadAll(io.LimitReader(response.Body, maxErrorBytes)) // what came is enough
	status := http.StatusBadGateway
	switch response.StatusCode {
	case http.StatusUnauthorized, http.StatusForbidden:
		// These replies quote part of the key.
		return wire.Fail(status, "provider_auth", "it refused the key, with status %d", response.StatusCode)
	case http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity, http.StatusTooManyRequests:
		status = response.StatusCode
	}
	e := wire.Reported(status, body)
	prefix := fmt.Sprintf("status %d: ", response.StatusCode)
	e.Message, e.Summary = prefix+e.Message, prefix+cmp.Or(e.Summary, e.Message)
	e.RetryAfter = outbound.RetryAfter(response.Header, time.Now(), time.Hour)
	return e
}

// blamesRequest reports whether e is no sign of the provider's health.
func blamesRequest(e *wire.Error) bool {
	return e.Status < http.StatusInternalServerError && e.Status != http.StatusTooManyRequests
}

// forLog keeps a request's content out of the log, where a provider repeats it.
func forLog(e *wire.Error) string { return pii.MaskText(cmp.Or(e.Summary, e.Message)) }

// replyBody reads a reply within the bounds of silence and size.
type replyBody struct {
	*http.Response
	silence  *time.Timer
	patience time.Duration
	size     int
	// beforeWait, if set, runs before each read.
	beforeWait func() error
}

func (b *replyBody) Read(p []byte) (int, error) {
	if b.beforeWait != nil {
		if err := b.beforeWait(); err != nil {
			return 0, err
		}
	}
	b.silence.Reset(b.patience)
	n, err := b.Body.Read(p)
	if b.size += n; b.size > maxReplyBytes {
		return 0, errTooLarge
	}
	return n, err
}

func (b *replyBody) all() ([]byte, error) {
	all := bytes.NewBuffer(make([]byte, 0, min(max(b.ContentLength, 0), 1<<20)+bytes.MinRead))
	_, err := all.ReadFrom(b)
	return all.Bytes(), err
}

// finish reads past a stream's last event, so that the connection can be used again.
func (b *replyBody) finish() {
	b.silence.Reset(50 * time.Millisecond)
	_, _ = io.CopyN(io.Discard, b.Body, 4<<10) // the answer is whole either way
}
