package yamlfile

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// brokenLimit says which limit in a field's tag its value breaks, or returns "".
func brokenLimit(tag reflect.StructTag, v reflect.Value) string {
	var size float64
	switch {
	case v.Kind() == reflect.String:
		if choices := tag.Get("enum"); choices != "" && !slices.Contains(strings.Split(choices, ","), v.String()) {
			return "must be one of " + strings.ReplaceAll(choices, ",", ", ")
		}
		size = float64(utf8.RuneCountInString(v.String()))
	case v.Kind() == reflect.Slice, v.Kind() == reflect.Map:
		size = float64(v.Len())
	case v.CanInt():
		size = float64(v.Int())
	case v.CanFloat():
		size = v.Float()
	}
	for _, limit := range limits {
		if written, has := tag.Lookup(limit.tag); has {
			if bound, _ := strconv.ParseFloat(written, 64); limit.upper && size > bound || !limit.upper && size < bound {
				return strings.Replace(limit.rule, "N", written, 1)
			}
		}
	}
	return ""
}

var limits = []struct {
	tag   string
	upper bool
	rule  string
}{
	{"minimum", false, "must be at least N"},
	{"maximum", true, "must be at most N"},
	{"minLength", false, "must have at least N characters"},
	{"maxLength", true, "must have at most N characters"},
	{"maxItems", true, "must have at most N items"},
	{"maxProperties", true, "must have at most N keys"},
}
