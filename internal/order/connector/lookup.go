package connector

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"

	"sahayak/internal/order"
	"sahayak/internal/outbound"
)

// The reasons why a store could not say whether it has an order.
var (
	ErrCredentials = errors.New("the store refused the credentials")
	ErrAddress     = errors.New("the store's address or settings are wrong")
	ErrUnavailable = errors.New("the store is unavailable")
)

// maxPages bounds the search for one order.
const maxPages = 5

var errTooManyResults = failure(ErrUnavailable, "its search gave more than %d pages of other orders", maxPages)

// failure explains a cause. It must not quote the store's reply.
func failure(cause error, format string, args ...any) error {
	return fmt.Errorf("%w: %s", cause, fmt.Sprintf(format, args...))
}

// lookup is one search for an order, which may take several requests.
type lookup struct {
	*source
	number    order.Number
	spellings spellings
	retries   int
}

// wants reports whether the store's number is the one being looked for.
func (l *lookup) wants(number string) bool { return l.number.Names(order.Number(number)) }

// send makes a request, which only reads, on the Policy's terms. All the requests
// of a lookup share its retries.
func (l *lookup) send(ctx context.Context, request outbound.Request) (outbound.Response, error) {
	request.Timeout, request.Retries, request.Idempotent = l.policy.Timeout, l.policy.Retries-l.retries, true
	reply, err := l.client.Do(ctx, request)
	l.retries += max(reply.Attempts-1, 0)
	if err != nil {
		return reply, fmt.Errorf("%w: %w", causeOf(err), err)
	}
	return reply, nil
}

// causeOf sorts the failures in which no reply came.
func causeOf(err error) error {
	dns, _ := errors.AsType[*net.DNSError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	if dns != nil && dns.IsNotFound || untrusted || notTLS || errors.Is(err, outbound.ErrRefusedAddress) {
		return ErrAddress
	}
	return ErrUnavailable
}

// decode reads a successful JSON reply, or says what else came.
func decode(reply outbound.Response, into any) error {
	switch status := reply.Status; {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return failure(ErrCredentials, "it answered HTTP %d; check the key, and that it may read orders", status)
	case status >= 500, status == http.StatusTooManyRequests, status == http.StatusRequestTimeout,
		status == http.StatusPaymentRequired, status == http.StatusLocked:
		return failure(ErrUnavailable, "it answered HTTP %d", status)
	case status >= 400:
		return failure(ErrAddress, "it answered HTTP %d", status)
	case status >= 300:
		return failure(ErrAddress, "it redirects to %s; give the final address", origin(reply.Header.Get("Location")))
	case isPage(reply):
		return failure(ErrAddress, "it answered with a web page instead of JSON")
	case json.Unmarshal(reply.Body, into) != nil:
		return failure(ErrAddress, "its reply is not the JSON that was expected")
	}
	return nil
}

func isPage(reply outbound.Response) bool {
	return bytes.HasPrefix(bytes.TrimSpace(reply.Body), []byte("<"))
}

// origin leaves out a redirect's path and query, which may repeat a credential.
func origin(location string) string {
	target, err := url.Parse(location)
	if err != nil || target.Scheme == "" || target.Host == "" {
		return "another page"
	}
	return fmt.Sprintf("%.10s://%.100s", target.Scheme, target.Host)
}
