package inspect

import (
	"regexp"
	"slices"
	"strings"
)

const secretLabel = "[SECRET]"

// secretFormats are credentials that can be told by their looks. Each is looked
// for only in a text that holds one of its cues, which spares most texts any
// regular expression. Its groups are context that stays.
var secretFormats = []struct {
	kind    string
	cues    []string
	pattern *regexp.Regexp
}{
	{"private_key", []string{"private key"},
		regexp.MustCompile(`(?s)-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.*?(?:-----END [A-Z ]*-----|$)`)},
	{"api_key", []string{"akia", "asia", "aiza"},
		regexp.MustCompile(`\b(?:(?:AKIA|ASIA)[A-Z0-9]{16}\b|AIza[\w-]{35})`)},
	{"api_key", []string{"sk-", "_live_", "_test_", "ghp_", "gho_", "ghs_", "ghu_", "ghr_", "github_pat_", "glpat-", "xox", "shpat_", "shpss_", "shk_", "shi_", "whsec_"},
		regexp.MustCompile(`\b(?:sk-[\w-]{20,}|(?:[sr]k|rzp)_(?:live|test)_\w{14,}|(?:gh[posur]_|github_pat_|glpat-|xox[abprs]-|shp(?:at|ss)_|sh[ki]_|whsec_)[\w+/=-]{16,})`)},
	{"token", []string{"eyj"},
		regexp.MustCompile(`\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*`)},
	{"token", []string{"bearer ", "authorization"},
		regexp.MustCompile(`(?i)(\bbearer +|\bauthorization: *basic +)[\w.~+/-]{16,}=*`)},
	{"credential", []string{"://"},
		regexp.MustCompile(`(://[^\s:/@]*:)[^\s/@]+(@)`)},
	{"credential", secretNames,
		regexp.MustCompile(`(?i)((?:` + strings.Join(secretNames, "|") + `)["']? *(?:= *["']?|: *["']))[^\s"',;&\[][^\s"',;&]{5,}`)},
}

// secretNames end the name of a field or variable that holds a credential.
var secretNames = []string{
	"password", "passwd", "secret", "apikey", "api_key", "api-key", "accesskey", "access_key", "secretkey", "secret_key", "privatekey", "private_key",
	"accesstoken", "access_token", "refreshtoken", "refresh_token", "authtoken", "auth_token", "apitoken", "api_token", "authorization",
}

func namesSecret(field string) bool {
	field = strings.ToLower(field)
	return slices.ContainsFunc(secretNames, func(name string) bool { return strings.HasSuffix(field, name) })
}

// maskSecrets replaces the credentials in s, and reports each kind that it finds.
func maskSecrets(s string, found func(kind string)) string {
	const shortest = len("://:x@")
	if len(s) < shortest {
		return s
	}
	lower := strings.ToLower(s)
	for _, format := range secretFormats {
		if !slices.ContainsFunc(format.cues, func(cue string) bool { return strings.Contains(lower, cue) }) {
			continue
		}
		if masked := format.pattern.ReplaceAllString(s, "${1}"+secretLabel+"${2}"); masked != s {
			s = masked
			found(format.kind)
		}
	}
	return s
}
