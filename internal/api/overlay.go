package api

import (
	"encoding/json"
	"maps"

	"sahayak/internal/fault"
)

// overlay returns base with the fields that a JSON body sends in their place. A
// field that is not sent stays, and one sent as null goes back to its default.
// The result shares no memory with base. The route must declare a Body with T's
// fields, so that Huma has already named any that is of the wrong type.
func overlay[T any](defaults, base T, body []byte) (T, error) {
	var fields, sent map[string]json.RawMessage
	encoded, err := json.Marshal(base)
	if err == nil {
		err = json.Unmarshal(encoded, &fields)
	}
	if err != nil {
		return base, err
	}
	if err := json.Unmarshal(body, &sent); err != nil {
		return base, fault.Invalid("body", "%v", err)
	}
	maps.Copy(fields, sent)
	maps.DeleteFunc(fields, func(_ string, value json.RawMessage) bool { return string(value) == "null" })
	if encoded, err = json.Marshal(fields); err != nil {
		return base, err
	}
	if err := json.Unmarshal(encoded, &defaults); err != nil {
		return base, fault.Invalid("body", "%v", err)
	}
	return defaults, nil
}
