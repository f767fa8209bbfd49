package sahayak

default allowed := false

allowed if {
	input.purpose == "billing"
	"gate" in input.principal.scopes
	object.get(input.action.arguments, "amount", 0) <= 5000
}

decision := {"allow": allowed, "reason": "only billing, and up to 5000", "policyId": "billing"}

yes := true

no := false

text := {"allow": "true"}

conflict := true if input.action.name

conflict := false if input.action.name

# Unless built-in errors are strict, the failing to_number makes this true.
failingTest if not large

large if to_number(input.action.arguments.orderId) > 5000
