package tool

import (
	"encoding/json"
	"slices"
)

// Argument is what a schema says of one top-level argument.
type Argument struct {
	Name     string `json:"-"`
	Required bool   `json:"-"`
	Type     string
	Format   string
	Pattern  string
	Choices  []string `json:"enum"`
}

// IsNumber reports whether the argument takes one.
func (a Argument) IsNumber() bool { return a.Type == "number" || a.Type == "integer" }

// Arguments lists the tool's arguments in order of name.
func (d Definition) Arguments() (arguments []Argument) {
	outline := d.arguments()
	for _, name := range outline.names() {
		argument := Argument{Name: name, Required: slices.Contains(outline.Required, name)}
		_ = json.Unmarshal(outline.Properties[name], &argument) // what has another shape stays blank
		arguments = append(arguments, argument)
	}
	return arguments
}
