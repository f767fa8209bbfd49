package upstream

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"sahayak/internal/fault"
	"sahayak/internal/tool"
)

const (
	maxTools = 2000
	// catalogLifetime is how long a change that a server does not announce can go
	// unnoticed by reads.
	catalogLifetime  = 30 * time.Second
	defaultTimeoutMs = 60_000
)

// catalog is an upstream's tools, by its own names for them.
type catalog struct {
	tools  map[string]listing
	listed time.Time
}

type listing struct {
	*sdk.Tool
	encoded json.RawMessage
	digest  string
}

func (s *session) list(ctx context.Context) (*catalog, error) {
	c := &catalog{map[string]listing{}, time.Now()}
	count := 0
	for t, err := range s.Tools(ctx, nil) {
		if err != nil {
			return nil, err
		}
		if count++; count > maxTools {
			return nil, fmt.Errorf("it lists more than %d tools", maxTools)
		}
		clean := scrubbed(s.server, t)
		encoded, _ := json.Marshal(clean) // it was decoded from JSON
		c.tools[t.Name] = listing{clean, encoded, fmt.Sprintf("%x", sha256.Sum256(encoded))}
	}
	s.catalog.Store(c)
	s.server.catalog.Store(c)
	return c, nil
}

// bar returns why a pinned tool is not the one that the catalog has, or "".
func (c *catalog) bar(remote *tool.Remote) string {
	switch current, listed := c.tools[remote.Tool]; {
	case !listed:
		return "its upstream no longer lists the tool"
	case current.digest != remote.Digest:
		return "the tool's definition has changed since an operator gave it a category"
	}
	return ""
}

// Bar implements tool.Upstreams.
func (p *Pool) Bar(agentID string, remote *tool.Remote) string {
	s, err := p.server(remote.Upstream)
	if err != nil || s.AgentID != agentID {
		return "the tool's upstream is not one of this agent's"
	}
	if c := s.catalog.Load(); c != nil {
		return c.bar(remote)
	}
	return ""
}

// Offer is a tool that an upstream lists, and where it stands.
type Offer struct {
	Tool      string          `json:"tool" doc:"The upstream's name for it."`
	Name      string          `json:"name" doc:"Its name in the registry."`
	State     string          `json:"state" enum:"new,changed,ready" doc:"Only a ready tool can be called."`
	Category  tool.Category   `json:"category,omitempty"`
	Suggested tool.Category   `json:"suggestedCategory" doc:"From the upstream's annotations, which nothing vouches for."`
	Digest    string          `json:"digest"`
	Listing   json.RawMessage `json:"listing"`
	Accepted  json.RawMessage `json:"acceptedListing,omitempty" doc:"Of a changed tool: the definition that was given the category."`

	upstream string
	listed   *sdk.Tool
}

// Offers asks an upstream for its tools, and compares them with a registry's.
func (p *Pool) Offers(ctx context.Context, name string, registered []tool.Definition) ([]Offer, error) {
	s, err := p.server(name)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	var c *catalog
	if err := p.withSession(ctx, sessionKey{server: s}, func(ctx context.Context, open *session) (err error) {
		c, err = open.list(ctx)
		return err
	}); err != nil {
		return nil, fault.New(fault.CodeUnavailable, "%.500s", s.explain(err))
	}
	offers := []Offer{}
	for _, own := range slices.Sorted(maps.Keys(c.tools)) {
		t := c.tools[own]
		o := Offer{Tool: own, Name: s.registryName(own), State: "new", Suggested: suggest(t.Annotations), Digest: t.digest, Listing: t.encoded, upstream: name, listed: t.Tool}
		if at := slices.IndexFunc(registered, o.pinnedBy); at >= 0 {
			d := registered[at]
			if o.Name, o.State, o.Category = d.Name, "ready", d.Category; d.Remote.Digest != t.digest {
				o.State, o.Accepted = "changed", d.Remote.Listing
			}
		}
		offers = append(offers, o)
	}
	return offers, nil
}

func (o *Offer) pinnedBy(d tool.Definition) bool {
	return d.Remote != nil && d.Remote.Upstream == o.upstream && d.Remote.Tool == o.Tool
}

// Accept makes the offer ready, and returns it as a tool. If the registry has a tool
// of that name, it is previous, whose own settings stay.
func (o *Offer) Accept(category tool.Category, previous *tool.Definition) (tool.Definition, error) {
	d := tool.Definition{Name: o.Name, Enabled: true, TimeoutMs: defaultTimeoutMs}
	if previous != nil {
		if d = *previous; !o.pinnedBy(d) {
			return d, fault.New(fault.CodeConflict, "the agent has another tool named %s", o.Name)
		}
	}
	o.State, o.Category, o.Accepted = "ready", category, nil
	d.Category, d.Description = category, fmt.Sprintf("%.2000s", o.listed.Description)
	d.Remote = &tool.Remote{Upstream: o.upstream, Tool: o.Tool, Digest: o.Digest, Listing: o.Listing}
	var err error
	d.Parameters, err = json.Marshal(o.listed.InputSchema)
	return d, err
}

var unfitForName = regexp.MustCompile(`[^a-zA-Z0-9_-]`)

// registryName fits a name to what every client accepts, and keeps it distinct.
func (u Upstream) registryName(own string) string {
	name := own
	if !u.Unprefixed {
		name = u.Name + "_" + own
	}
	if len(name) <= 64 && !unfitForName.MatchString(name) {
		return name
	}
	sum := sha256.Sum256([]byte(own))
	return fmt.Sprintf("%.55s_%x", unfitForName.ReplaceAllString(name, "_"), sum[:4])
}

// suggest reads annotations with the specification's defaults, which assume the worst.
func suggest(hints *sdk.ToolAnnotations) tool.Category {
	switch {
	case hints != nil && hints.ReadOnlyHint:
		return tool.ReadOnly
	case hints == nil || hints.DestructiveHint == nil || *hints.DestructiveHint:
		return tool.Destructive
	case hints.OpenWorldHint == nil || *hints.OpenWorldHint:
		return tool.ExternalSideEffect
	}
	return tool.InternalWrite
}
