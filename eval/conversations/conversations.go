// Package conversations holds the scripted conversations, and the fictional
// store in which they take place. Package script plays them.
package conversations

import "embed"

var (
	// Scripts has the conversations, as YAML files.
	//
	//go:embed *.yaml
	Scripts embed.FS

	// Orders is the store's order sheet, as CSV.
	//
	//go:embed orders.csv
	Orders string

	// FAQs is the store's FAQ sheet, as CSV.
	//
	//go:embed faqs.csv
	FAQs string
)
