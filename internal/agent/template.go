package agent

import (
	_ "embed"

	"sahayak/internal/fault"
	"sahayak/internal/nlu/corpus"
	"sahayak/internal/tool"
	"sahayak/internal/yamlfile"
)

// Template is what a new agent starts from.
type Template string

// StoreTemplate has a store's usual intents and states no facts; BlankTemplate
// has no intents.
const (
	StoreTemplate Template = "store"
	BlankTemplate Template = "blank"
)

//go:embed store_template.yaml
var storeIntents []byte

// New returns the first definition of an agent.
func New(id string, template Template, settings Settings) (*Definition, error) {
	d := &Definition{ID: id, Settings: settings, Tools: tool.BuiltIn()}
	switch template {
	case BlankTemplate:
		return d, nil
	case StoreTemplate:
		return d, addStoreIntents(d)
	}
	return nil, fault.Invalid("template", "must be store or blank")
}

// Copy returns d as the first definition of another agent.
func (d *Definition) Copy(id string) *Definition {
	copied := d.Draft()
	copied.ID, copied.Version = id, 0
	for i := range copied.FAQs {
		copied.FAQs[i].ID = NewFAQ().ID
	}
	return copied
}

func addStoreIntents(d *Definition) error {
	var intents []Intent
	if err := yamlfile.Unmarshal(storeIntents, &intents); err != nil {
		return err
	}
	for _, in := range intents {
		in.Examples = []string{}
		for _, phrase := range corpus.Intents()[in.Name] {
			in.Examples = append(in.Examples, phrase.Text)
		}
		Intents.Put(d, in)
	}
	return nil
}
