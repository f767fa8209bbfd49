package policy

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/types"

	"sahayak/internal/tool"
)

// maxCost bounds a condition that loops, in CEL's units of about one operation.
const maxCost = 100_000

// variables is all that a condition can read. The principal's fields are
// variables of their own, so that a misspelt one does not compile.
var variables = map[string]struct {
	kind  *cel.Type
	value func(facts) any
}{
	"principal.id":     {cel.StringType, func(f facts) any { return f.Principal.ID }},
	"principal.name":   {cel.StringType, func(f facts) any { return f.Principal.Name }},
	"principal.scopes": {cel.ListType(cel.StringType), func(f facts) any { return f.Principal.Scopes }},
	"purpose":          {cel.StringType, func(f facts) any { return f.Principal.Purpose }},
	"door":             {cel.StringType, func(f facts) any { return string(f.Door) }},
	"tool":             {cel.StringType, func(f facts) any { return f.Tool }},
	"category":         {cel.StringType, func(f facts) any { return string(f.category) }},
	"arguments":        {cel.MapType(cel.StringType, cel.DynType), func(f facts) any { return map[string]any(f.Arguments) }},

	"context.contextDecisionId":    {cel.StringType, func(f facts) any { return f.given().DecisionID }},
	"context.permissionSnapshotId": {cel.StringType, func(f facts) any { return f.given().PermissionSnapshotID }},
	"context.sourceIds":            {cel.ListType(cel.StringType), func(f facts) any { return f.given().sourceIDs() }},
	"context.selected":             {cel.ListType(cel.MapType(cel.StringType, cel.StringType)), func(f facts) any { return f.given().selected() }},
}

var environment = sync.OnceValues(func() (*cel.Env, error) {
	options := []cel.EnvOption{cel.CrossTypeNumericComparisons(true), cel.ASTValidators(cel.ValidateRegexLiterals())}
	for name, variable := range variables {
		options = append(options, cel.Variable(name, variable.kind))
	}
	return cel.NewEnv(options...)
})

// facts is a call as a cel.Activation.
type facts struct {
	*Input
	category tool.Category
}

func (f facts) Parent() cel.Activation { return nil }

func (f facts) ResolveName(name string) (any, bool) {
	variable, known := variables[name]
	if !known {
		return nil, false
	}
	return variable.value(f), true
}

// condition is a rule's When, compiled. The zero condition always holds.
type condition struct {
	program cel.Program
	// arguments are those that it reads by name.
	arguments    []string
	readsContext bool
}

func compileCondition(source string) (c condition, err error) {
	if strings.TrimSpace(source) == "" {
		return c, nil
	}
	env, err := environment()
	if err != nil {
		return c, err
	}
	checked, issues := env.Compile(source)
	if issues.Err() != nil {
		first := issues.Errors()[0]
		return c, fmt.Errorf("at %d:%d: %s", first.Location.Line(), first.Location.Column()+1, first.Message)
	}
	if result := checked.OutputType(); result != cel.BoolType && result != cel.DynType {
		return c, fmt.Errorf("must be true or false, not %s", result)
	}
	loops := false
	ast.PreOrderVisit(checked.NativeRep().Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		loops = loops || e.Kind() == ast.ComprehensionKind
		c.readsContext = c.readsContext || strings.HasPrefix(strings.TrimPrefix(e.AsIdent(), "."), "context.")
		if e.Kind() == ast.SelectKind && e.AsSelect().Operand().AsIdent() == "arguments" {
			c.arguments = append(c.arguments, e.AsSelect().FieldName())
		}
	}))
	options := []cel.ProgramOption{cel.EvalOptions(cel.OptOptimize)}
	if loops { // counting makes a condition several times slower
		options = append(options, cel.CostLimit(maxCost))
	}
	c.program, err = env.Program(checked, options...)
	return c, err
}

// holds evaluates the condition. Its errors quote nothing of the call.
func (c condition) holds(f facts) (bool, error) {
	if c.program == nil {
		return true, nil
	}
	value, _, err := c.program.Eval(f)
	if result, ok := value.(types.Bool); ok && err == nil {
		return bool(result), nil
	}
	for _, name := range c.arguments {
		if _, given := f.Arguments[name]; !given {
			return false, fmt.Errorf("it reads arguments.%s, which is missing", name)
		}
	}
	return false, errors.New("a value is missing, too large or of the wrong type")
}
