// Package prompt keeps named, versioned prompts, and fills in their variables.
package prompt

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"sahayak/internal/fault"
)

const (
	maxTemplateBytes = 256 << 10
	maxRenderedBytes = 8 << 20
)

var (
	validName = regexp.MustCompile(`^[a-z0-9][a-z0-9_.-]{0,63}$`)
	variable  = regexp.MustCompile(`\{\{ *([A-Za-z_]\w*) *\}\}`)
	roles     = []string{"system", "developer", "user", "assistant"}
)

// Draft is what an author writes.
type Draft struct {
	Name        string    `json:"name" required:"true"`
	Description string    `json:"description,omitempty" maxLength:"1000"`
	Model       string    `json:"model,omitempty" maxLength:"200" doc:"For requests that name none."`
	Messages    []Message `json:"messages" required:"true" maxItems:"100"`
}

// Message is one message of a prompt.
type Message struct {
	Role    string `json:"role" required:"true" enum:"system,developer,user,assistant"`
	Content string `json:"content" required:"true" doc:"{{name}} stands for a variable."`
}

// Prompt is one version of a Draft. It never changes.
type Prompt struct {
	Draft
	Version   int       `json:"version"`
	Variables []string  `json:"variables"`
	Author    string    `json:"author"`
	CreatedAt time.Time `json:"createdAt"`
}

// Store keeps prompts.
type Store interface {
	// AddPrompt stores p as the next version of its name, and returns that number.
	AddPrompt(ctx context.Context, p Prompt) (version int, err error)
	// Prompt takes version 0 for the latest.
	Prompt(ctx context.Context, name string, version int) (Prompt, error)
	// Prompts returns the latest version of each, in order of name.
	Prompts(ctx context.Context) ([]Prompt, error)
}

// Publish stores a draft as its name's next version.
func Publish(ctx context.Context, store Store, draft Draft, author string, now time.Time) (p Prompt, err error) {
	if !validName.MatchString(draft.Name) {
		return p, fault.Invalid("name", "must have 1 to 64 small letters, digits, dots, dashes or underscores")
	}
	p = Prompt{Draft: draft, Variables: []string{}, Author: author, CreatedAt: now.UTC()}
	size := 0
	for i, m := range draft.Messages {
		if !slices.Contains(roles, m.Role) || strings.TrimSpace(m.Content) == "" {
			return p, fault.Invalid(fmt.Sprintf("messages[%d]", i), "must have some content, and a role of %v", roles)
		}
		if size += len(m.Content); size > maxTemplateBytes {
			return p, fault.Invalid("messages", "must have at most 256 KB in all")
		}
		for _, match := range variable.FindAllStringSubmatch(m.Content, -1) {
			p.Variables = append(p.Variables, match[1])
		}
	}
	if size == 0 {
		return p, fault.Invalid("messages", "must have at least one message")
	}
	slices.Sort(p.Variables)
	p.Variables = slices.Compact(p.Variables)
	p.Version, err = store.AddPrompt(ctx, p)
	return p, err
}

// Use names a prompt, and gives its variables.
type Use struct {
	Name      string            `json:"id" required:"true" doc:"The prompt's name."`
	Version   int               `json:"version,omitempty" doc:"By default, the latest."`
	Variables map[string]string `json:"variables,omitempty"`
}

// Render returns a prompt with its variables filled in. A value is plain text,
// even if it looks like a variable.
func Render(ctx context.Context, store Store, use Use) (Prompt, error) {
	if use.Name == "" {
		return Prompt{}, fault.Invalid("id", "is required, and is the prompt's name")
	}
	p, err := store.Prompt(ctx, use.Name, use.Version)
	if err != nil {
		return p, err
	}
	for _, name := range p.Variables {
		if _, given := use.Variables[name]; !given {
			return p, fault.Invalid("variables", "%s is missing", name)
		}
	}
	size := 0
	for i, m := range p.Messages {
		p.Messages[i].Content = variable.ReplaceAllStringFunc(m.Content, func(match string) string {
			value := use.Variables[strings.Trim(match, "{ }")]
			if size += len(value); size > maxRenderedBytes {
				return ""
			}
			return value
		})
	}
	if size > maxRenderedBytes {
		return Prompt{}, fault.Invalid("variables", "would fill the prompt with more than 8 MB")
	}
	return p, nil
}
