package main

import (
	"fmt"
	"strings"

	"sahayak/internal/policy"
	"sahayak/internal/tool"
)

const ruleCount = 50

// rules returns the same rules as a policy and as Rego. Half are about each of
// two tools, and the first allows small refunds; the others block.
func rules() (policy.Definition, string) {
	small := policy.Rule{Name: "small refunds", Tools: []string{tool.IssueRefund}, When: "arguments.amount < 500", Verdict: policy.Allow}
	definition := policy.Definition{Rules: []policy.Rule{small}}
	var rego strings.Builder
	rego.WriteString(`package bench

default allow := false

allow if {
	permitted
	not blocked
}

permitted if input.action.name == "order_lookup"

permitted if {
	input.action.name == "issue_refund"
	input.action.arguments.amount < 500
}

decision := {"allow": allow, "reason": "decided by the rules", "policyId": "bench"}
`)
	for i := 1; i < ruleCount; i++ {
		name := []string{tool.IssueRefund, tool.OrderLookup}[i%2]
		cel, statement := condition(i, name)
		definition.Rules = append(definition.Rules, policy.Rule{Name: fmt.Sprint("rule ", i), Tools: []string{name}, When: cel, Verdict: policy.Block})
		fmt.Fprintf(&rego, "\nblocked if {\n\tinput.action.name == %q\n\t%s\n}\n", name, statement)
	}
	return definition, rego.String()
}

// condition varies the rules over the kinds that operators write.
func condition(i int, toolName string) (cel, rego string) {
	switch kind := i / 2 % 4; {
	case kind == 0:
		return fmt.Sprintf(`principal.id == "key_%d"`, i), fmt.Sprintf(`input.principal.id == "key_%d"`, i)
	case kind == 1:
		return fmt.Sprintf(`purpose in ["sales_%d", "research_%d"]`, i, i), fmt.Sprintf(`input.purpose in ["sales_%d", "research_%d"]`, i, i)
	case kind == 2 && toolName == tool.IssueRefund:
		return fmt.Sprintf("arguments.amount > %d", 5000+i), fmt.Sprintf("input.action.arguments.amount > %d", 5000+i)
	}
	return fmt.Sprintf(`arguments.orderId.startsWith("B%d-")`, i), fmt.Sprintf(`startswith(input.action.arguments.orderId, "B%d-")`, i)
}

// calls returns a hundred calls of a tool, of which the rules block five.
func calls(toolName string) (all []policy.Input) {
	for i := range 100 {
		arguments := tool.Arguments{"orderId": fmt.Sprint("ORD-", 1000+i)}
		if toolName == tool.IssueRefund {
			arguments["amount"] = float64(100 + i)
		}
		if isBlocked(i) {
			arguments["orderId"] = map[string]string{tool.IssueRefund: "B6-1", tool.OrderLookup: "B7-1"}[toolName]
		}
		all = append(all, policy.Input{Door: policy.Outside, Tool: toolName, Arguments: arguments})
	}
	return all
}

func isBlocked(call int) bool { return call%20 == 0 }
