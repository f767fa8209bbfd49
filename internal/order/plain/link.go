package plain

import "net/url"

// IsLink reports whether s is a web address that is fit to send to a customer.
func IsLink(s string) bool {
	link, err := url.Parse(s)
	return err == nil && link.Host != "" && (link.Scheme == "https" || link.Scheme == "http")
}
