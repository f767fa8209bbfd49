package outbound

import (
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// reserved lists the special-purpose ranges that netip.Addr has no method for.
var reserved = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"),        // this network
	netip.MustParsePrefix("100.64.0.0/10"),    // carrier-grade NAT
	netip.MustParsePrefix("168.63.129.16/32"), // Azure's platform services
	netip.MustParsePrefix("192.0.0.0/24"),     // protocol assignments
	netip.MustParsePrefix("192.0.2.0/24"),     // documentation
	netip.MustParsePrefix("192.88.99.0/24"),   // 6to4 relays
	netip.MustParsePrefix("198.18.0.0/15"),    // benchmarking
	netip.MustParsePrefix("198.51.100.0/24"),  // documentation
	netip.MustParsePrefix("203.0.113.0/24"),   // documentation
	netip.MustParsePrefix("240.0.0.0/4"),      // future use
	netip.MustParsePrefix("2001::/23"),        // protocol assignments, Teredo
	netip.MustParsePrefix("2001:db8::/32"),    // documentation
	netip.MustParsePrefix("2002::/16"),        // 6to4
	netip.MustParsePrefix("3fff::/20"),        // documentation
}

var (
	globalIPv6 = netip.MustParsePrefix("2000::/3")
	nat64      = netip.MustParsePrefix("64:ff9b::/96")
)

// isPublic reports whether ip, which has no zone and is unmapped, belongs to the
// open internet.
func isPublic(ip netip.Addr) bool {
	if nat64.Contains(ip) {
		ip = netip.AddrFrom4([4]byte(ip.AsSlice()[12:]))
	}
	return ip.IsGlobalUnicast() && !ip.IsPrivate() && (ip.Is4() || globalIPv6.Contains(ip)) &&
		!slices.ContainsFunc(reserved, func(p netip.Prefix) bool { return p.Contains(ip) })
}

// exception allows a host name or a range of addresses, on one port or on all.
type exception struct {
	name   string
	prefix netip.Prefix
	port   uint16
}

type allowList []exception

// permits reports whether a connection for the host in a URL may go to the
// address that it resolved to.
func (l allowList) permits(host string, to netip.AddrPort) bool {
	ip, name := to.Addr().WithZone("").Unmap(), canonical(host)
	return isPublic(ip) || slices.ContainsFunc(l, func(e exception) bool {
		return (e.port == 0 || e.port == to.Port()) && (e.prefix.Contains(ip) || e.name != "" && e.name == name)
	})
}

func parseAllowList(entries []string) (allowList, error) {
	var list allowList
	for _, entry := range entries {
		if entry = strings.TrimSpace(entry); entry == "" {
			continue
		}
		e, ok := parseException(entry)
		if !ok {
			// A URL given by mistake may carry credentials, so only its place is told.
			return nil, fmt.Errorf("%s: entry %d is not a host name, IP address or CIDR range, such as "+
				"erp.internal, 10.0.0.5:8080 or 10.0.0.0/24", allowSetting, len(list)+1)
		}
		list = append(list, e)
	}
	return list, nil
}

// hostName wants a letter in the last label, so that a mistyped address is no name.
var hostName = regexp.MustCompile(`^([a-z0-9_-]+\.)*[a-z0-9_-]*[a-z][a-z0-9_-]*$`)

func parseException(entry string) (e exception, ok bool) {
	if host, port, err := net.SplitHostPort(entry); err == nil {
		number, err := strconv.ParseUint(port, 10, 16)
		if err != nil || number == 0 {
			return e, false
		}
		entry, e.port = host, uint16(number)
	}
	if ip, err := netip.ParseAddr(strings.Trim(entry, "[]")); err == nil {
		e.prefix = netip.PrefixFrom(ip.Unmap(), ip.Unmap().BitLen())
		return e, true
	}
	if prefix, err := netip.ParsePrefix(entry); err == nil {
		e.prefix = prefix
		return e, true
	}
	e.name = canonical(entry)
	return e, hostName.MatchString(e.name)
}

func canonical(host string) string {
	return strings.TrimSuffix(strings.ToLower(host), ".")
}
