// Package library decides what an outside agent may know: which FAQs and files
// bear on its task, and which of them its key may read for its purpose.
package library

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
)

// FAQs names the source that every agent has. Any other is a set of files.
const FAQs = "faqs"

// MaxSources is how many sources one agent can have.
const MaxSources = 100

// Source is some documents, and who may read them. A document that several
// sources cover must be readable through each.
type Source struct {
	Name     string       `json:"name" doc:"In a request, the path gives it."`
	Folder   string       `json:"folder,omitempty" doc:"One of the folders that the server allows."`
	Globs    []string     `json:"globs,omitempty" maxItems:"50" doc:"Paths within the folder, such as guides/**/*.md."`
	Scopes   []auth.Scope `json:"scopes,omitempty" maxItems:"20" doc:"A key needs every one."`
	Purposes []string     `json:"purposes,omitempty" maxItems:"50" doc:"A key's purpose must be one of these. By default, any."`
	Closed   bool         `json:"closed,omitempty" doc:"Withholds its documents from every key."`
}

var sourceName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,63}$`)

func (s Source) validate(folders []string) error {
	switch {
	case !sourceName.MatchString(s.Name):
		return fault.Invalid("name", "must be 1 to 64 lower-case letters, digits, - or _")
	case slices.ContainsFunc(s.Scopes, func(scope auth.Scope) bool { return !slices.Contains(auth.Scopes, scope) }):
		return fault.Invalid("scopes", "must be among %v", auth.Scopes)
	case slices.ContainsFunc(s.Purposes, func(purpose string) bool { return purpose == "" || len(purpose) > 100 }):
		return fault.Invalid("purposes", "each must have 1 to 100 characters")
	case s.Name == FAQs && (s.Folder != "" || len(s.Globs) > 0):
		return fault.Invalid("folder", "the source %q is the agent's FAQs, and has no files", FAQs)
	case s.Name == FAQs:
		return nil
	case !slices.Contains(folders, s.Folder):
		return fault.Invalid("folder", "must be one that the server was started with, in --context-folders: %q", folders)
	case len(s.Globs) == 0:
		return fault.Invalid("globs", "needs at least one, such as **/*.md")
	}
	for _, glob := range s.Globs {
		if len(glob) > 200 || !fs.ValidPath(glob) || !doublestar.ValidatePattern(glob) || strings.Count(glob, "{") > 4 {
			return fault.Invalid("globs", "%.200q is not a pattern for paths within the folder, such as guides/**/*.md", glob)
		}
	}
	return nil
}

func (s Source) covers(folder, path string) bool {
	return s.Folder == folder && slices.ContainsFunc(s.Globs, func(glob string) bool { return doublestar.MatchUnvalidated(glob, path) })
}

// refusal is the zero Refusal if the principal may read the source.
func (s Source) refusal(p auth.Principal) Refusal {
	if s.Closed {
		return Refusal{"closed", "the source is closed"}
	}
	for _, scope := range s.Scopes {
		if !p.Has(scope) {
			return Refusal{"scope", "the key lacks the scope " + string(scope)}
		}
	}
	if len(s.Purposes) > 0 && !slices.Contains(s.Purposes, p.Purpose) {
		return Refusal{"purpose", "the source is only for " + strings.Join(s.Purposes, ", ")}
	}
	return Refusal{}
}
