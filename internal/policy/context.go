package policy

import "slices"

// Context is what an agent has been given to read before a call.
type Context struct {
	// These two are of its latest request for context, and empty if it made none.
	PermissionSnapshotID string `json:"permissionSnapshotId"`
	DecisionID           string `json:"contextDecisionId"`
	// Selected is from all its requests, since asking again does not make it forget.
	Selected []Document `json:"selected"`
}

// Document names an FAQ or a file.
type Document struct {
	ID   string `json:"sourceId" doc:"The source's name, a slash, and an FAQ's id or a file's path."`
	Type string `json:"sourceType" enum:"faq,file"`
}

func (in *Input) given() Context {
	if in.Context == nil {
		return Context{Selected: []Document{}}
	}
	return *in.Context
}

func (c Context) sourceIDs() []string {
	ids := make([]string, len(c.Selected))
	for i, document := range c.Selected {
		ids[i] = document.ID
	}
	return ids
}

func (c Context) selected() []map[string]string {
	documents := make([]map[string]string, len(c.Selected))
	for i, document := range c.Selected {
		documents[i] = map[string]string{"sourceId": document.ID, "sourceType": document.Type}
	}
	return documents
}

// ReadsContext reports whether the decision on a tool can depend on the Context.
func (p *Policy) ReadsContext(tool string) bool {
	return p.opa != nil || slices.ContainsFunc(p.rules[tool], func(r *rule) bool { return r.condition.readsContext })
}
