package outbound

import (
	"net/netip"
	"strings"
	"testing"
)

func TestOnlyPublicAddressesPassByDefault(t *testing.T) {
	for want, addresses := range map[bool]string{
		true: "8.8.8.8 100.128.0.1 172.32.0.1 2606:4700::1111 ::ffff:8.8.8.8 64:ff9b::808:808",
		false: `127.0.0.1 127.9.9.9 0.0.0.0 0.1.2.3 10.0.0.1 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 198.18.0.1
			192.0.0.8 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1%eth0 fd00::1 fec0::1 ff02::1 ::ffff:10.0.0.1
			::10.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2002:a00:1:: 2001::1 2001:db8::1%eth0`,
	} {
		for address := range strings.FieldsSeq(addresses) {
			if got := allowList(nil).permits("shop.example", netip.AddrPortFrom(netip.MustParseAddr(address), 443)); got != want {
				t.Errorf("%s permitted = %v, want %v", address, got, want)
			}
		}
	}
}

func TestAllowListOpensOnlyWhatItNames(t *testing.T) {
	list, err := parseAllowList([]string{" ERP.internal ", "", "llm:11434", "10.1.0.0/16", "192.168.1.5:8080", "[::1]:9000", "fd00::7"})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		host, to string
		want     bool
	}{
		{"erp.internal.", "10.9.9.9:80", true},
		{"x.erp.internal", "10.9.9.9:80", false},
		{"", "10.9.9.9:80", false},
		{"llm", "172.17.0.2:11434", true},
		{"llm", "172.17.0.2:22", false},
		{"any", "[::ffff:10.1.2.3]:80", true},
		{"any", "10.2.0.1:80", false},
		{"any", "192.168.1.5:8080", true},
		{"any", "192.168.1.5:80", false},
		{"any", "[::1]:9000", true},
		{"any", "[fd00::7]:1", true},
	} {
		if got := list.permits(c.host, netip.MustParseAddrPort(c.to)); got != c.want {
			t.Errorf("%s at %s permitted = %v, want %v", c.host, c.to, got, c.want)
		}
	}
}

func TestBadAllowListEntriesAreRefused(t *testing.T) {
	for _, entry := range []string{"http://u:secret@erp", "*", "10.0.0.0/33", "10.0.0.256", "erp:0", "erp:http", ":80", "a b"} {
		_, err := New(Config{AllowHosts: []string{"erp", entry}})
		if err == nil || !strings.Contains(err.Error(), "SAHAYAK_ALLOW_HOSTS: entry 2") || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q: got %v", entry, err)
		}
	}
}

func FuzzAnExceptionNamesOneThing(f *testing.F) {
	for _, seed := range []string{"erp:80", "[::1]", "10.0.0.0/8:443", "fe80::1%eth0", "."} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, entry string) {
		if e, ok := parseException(entry); ok && e.prefix.IsValid() == (e.name != "") {
			t.Errorf("%q gave %+v", entry, e)
		}
	})
}
