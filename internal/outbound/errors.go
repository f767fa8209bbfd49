package outbound

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
)

// The failures that callers can tell apart with errors.Is. A timeout matches
// context.DeadlineExceeded.
var (
	ErrRefusedAddress = errors.New("the address is not public")
	ErrCircuitOpen    = errors.New("calls are paused after repeated failures")
	ErrTooLarge       = errors.New("the reply is larger than 8 MB")
)

var (
	errBadURL    = errors.New("the URL must be a valid http:// or https:// address")
	errHungUp    = errors.New("the connection closed before the reply was complete")
	errBadReply  = errors.New("the server gave no valid HTTP reply")
	errUnhealthy = errors.New("the server reported a failure")
)

// scrub returns err if its text is known to hold nothing of the request. Other
// errors of net/http may quote the server, which may quote the request.
func scrub(err error) error {
	if network, ok := errors.AsType[*net.OpError](err); ok {
		return network
	}
	if certificate, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return certificate
	}
	if notTLS, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return notTLS
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return context.DeadlineExceeded
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return errHungUp
	}
	return errBadReply
}

// NeverSent reports whether err means that the server cannot have had the request.
func NeverSent(err error) bool {
	network, ok := errors.AsType[*net.OpError](err)
	return ok && network.Op == "dial" || errors.Is(err, ErrRefusedAddress) || errors.Is(err, ErrCircuitOpen)
}

// isPermanent reports whether another attempt would fail in the same way.
func isPermanent(err error) bool {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return untrusted || errors.Is(err, ErrRefusedAddress) || errors.Is(err, ErrTooLarge)
}
