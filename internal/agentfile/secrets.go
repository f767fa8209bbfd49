package agentfile

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"sahayak/internal/fault"
	"sahayak/internal/httpcall"
	"sahayak/internal/secret"
	"sahayak/internal/tool"
)

// variablePrefix keeps a file from naming just any variable of whoever applies it.
const variablePrefix = "SAHAYAK_SECRET_"

var (
	reference = regexp.MustCompile(`^\$` + variablePrefix + `[A-Z0-9_]+$`)
	wordBreak = regexp.MustCompile(`([a-z0-9])([A-Z])|[^a-zA-Z0-9]`)
)

func variableOf(credential secret.Text) string { return strings.TrimPrefix(string(credential), "$") }

// Variables lists the variables that the file's credentials name.
func (f *File) Variables() []string {
	var names []string
	for _, t := range f.Tools {
		for _, credential := range t.Credentials {
			names = append(names, variableOf(credential))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (f *File) checkReferences() error {
	for _, t := range f.Tools {
		for _, name := range slices.Sorted(maps.Keys(t.Credentials)) {
			if !reference.MatchString(string(t.Credentials[name])) {
				return fault.Invalid("credentials."+name, "must name a variable, as in $%sTOKEN: a file holds no secrets (tool %.64q)", variablePrefix, t.Name)
			}
		}
	}
	return nil
}

// withReferences returns f in a form whose credentials are written as variables.
func withReferences(f File) any {
	type referringTool struct {
		tool.Definition
		Credentials map[string]string `json:"credentials,omitempty"`
	}
	var tools []referringTool
	taken := map[string]bool{}
	for _, t := range f.Tools {
		references := map[string]string{}
		for _, name := range slices.Sorted(maps.Keys(t.Credentials)) {
			variable := "$" + variablePrefix + strings.ToUpper(wordBreak.ReplaceAllString(t.Name+"_"+name, "${1}_$2"))
			for taken[variable] { // or one tool's secret would go to another's host
				variable += "_"
			}
			references[name], taken[variable] = variable, true
		}
		tools = append(tools, referringTool{t, references})
	}
	return struct {
		File
		Tools []referringTool `json:"tools"`
	}{f, tools}
}

// fillCredentials gives each credential its variable's value or, failing that, the
// one that is stored for the same address.
func fillCredentials(t *tool.Definition, stored tool.Definition, lookUp func(string) string) error {
	references := t.Credentials
	if len(references) == 0 {
		return nil
	}
	t.Credentials = httpcall.Credentials{}
	for name, credential := range references {
		t.Credentials[name] = secret.Hidden
		if lookUp != nil && lookUp(variableOf(credential)) != "" {
			t.Credentials[name] = secret.Text(lookUp(variableOf(credential)))
		}
	}
	t.KeepCredentials(stored)
	for _, name := range slices.Sorted(maps.Keys(t.Credentials)) {
		if t.Credentials[name] == secret.Hidden {
			return fault.Invalid("credentials."+name, "set %s: no value is stored for this address (tool %.64q)", variableOf(references[name]), t.Name)
		}
	}
	return nil
}
