package agent

import "slices"

// OrderArguments lists the arguments of a tool that name an order: orderId, and
// any that an intent fills with one.
func (d *Definition) OrderArguments(toolName string) []string {
	names := []string{"orderId"}
	for _, in := range d.Intents {
		for _, input := range in.Inputs {
			if in.Tool == toolName && input.Kind == InputOrder && !slices.Contains(names, input.Name) {
				names = append(names, input.Name)
			}
		}
	}
	return names
}
