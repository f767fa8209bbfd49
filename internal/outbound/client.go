// Package outbound is the one way out to other servers. It bounds each call in
// time and size, retries what is safe to retry, spares hosts that are down, and
// keeps configured URLs away from the private network.
package outbound

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"syscall"
	"time"
)

const allowSetting = "SAHAYAK_ALLOW_HOSTS"

// Config holds a Client's settings. The zero value reaches public addresses only.
type Config struct {
	// AllowHosts lists the non-public places that may be reached: host names, IP
	// addresses and CIDR ranges, each with an optional ":port".
	AllowHosts []string
	// Offline refuses every address, before any name is looked up.
	Offline bool
}

// Client calls other servers. It is safe for concurrent use.
type Client struct {
	transport *http.Transport
	breakers  breakers
}

// New returns a Client, or an error that names the bad entry of AllowHosts.
func New(config Config) (*Client, error) {
	allowed, err := parseAllowList(config.AllowHosts)
	if err != nil {
		return nil, err
	}
	dial := allowed.dial
	if config.Offline {
		dial = func(context.Context, string, string) (net.Conn, error) {
			return nil, &net.OpError{Op: "dial", Err: fmt.Errorf("this installation calls nobody, so for it %w", ErrRefusedAddress)}
		}
	}
	return &Client{
		// There is no Proxy: the guard would see its address, not the target's.
		transport: &http.Transport{
			DialContext:            dial,
			ForceAttemptHTTP2:      true,
			TLSHandshakeTimeout:    10 * time.Second,
			MaxIdleConns:           512,
			MaxIdleConnsPerHost:    128, // most calls go to one store or one provider
			IdleConnTimeout:        90 * time.Second,
			MaxResponseHeaderBytes: 256 << 10,
		},
		breakers: breakers{coolDown: coolDown},
	}, nil
}

// HTTP returns a client for libraries and streams. It has the address guard and
// the pool, and follows no redirects. Time, size and retries are left to the
// caller, and its errors quote the URL as net/http's always do.
func (c *Client) HTTP() *http.Client {
	return &http.Client{
		Transport:     c.transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// dial checks each address as it is about to be connected to, so a name cannot
// resolve to one thing for the check and another for the call.
func (l allowList) dial(ctx context.Context, network, address string) (net.Conn, error) {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	dialer := net.Dialer{
		Timeout: 10 * time.Second,
		Control: func(_, resolved string, _ syscall.RawConn) error {
			if to, err := netip.ParseAddrPort(resolved); err != nil || !l.permits(host, to) {
				return fmt.Errorf("%w; to allow it, add %s to %s", ErrRefusedAddress, address, allowSetting)
			}
			return nil
		},
	}
	return dialer.DialContext(ctx, network, address)
}
