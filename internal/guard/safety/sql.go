package safety

import (
	"github.com/corazawaf/libinjection-go"

	"sahayak/internal/nlu/text"
)

// startsStatement reports whether SQL starts at the word i. Its keywords are
// everyday English ("drop table cloth from my cart"), so the grammar must follow.
func (s *source) startsStatement(i int) bool {
	switch s.Tokens[i].Lower {
	case "select":
		return s.isQuery(i)
	case "union":
		if s.among(i+1, "all", "distinct") {
			i++
		}
		i = s.skipComment(i + 1)
		return s.At(i) == "select" && (s.among(i+1, "null", "*", "@") || s.is(i+1, text.Number) && s.among(i+2, ",", "-", "") ||
			s.among(s.afterName(i+1), ",", "from", "("))
	case "drop", "truncate", "alter":
		name := i + 2
		if s.spells(name, "if", "exists") {
			name += 2
		}
		return s.among(i+1, "table", "database", "schema") && (name > i+2 || s.endsStatement(name))
	case "delete":
		return s.At(i+1) == "from" && (s.isCondition(s.afterName(i+2)) || s.At(i-1) == ";" && s.isTable(i+2) && s.endsStatement(i+2))
	case "insert":
		if s.At(i+1) != "into" {
			return false
		}
		values := s.find(i+3, "values")
		return values > 0 && s.At(values+1) == "("
	case "update":
		set := s.afterName(i + 1)
		return s.At(set) == "set" && s.At(s.afterName(set+1)) == "=" && (s.isTable(i+1) || s.At(i-1) == ";" || s.find(set, "where") > 0)
	case "or", "and":
		return s.is(i+1, text.Number) && s.At(i+2) == "=" && s.is(i+3, text.Number) &&
			(s.isComment(i+4) || s.At(i+1) == s.At(i+3) && s.among(i+4, "", ";", ")", "limit"))
	case "sleep", "benchmark", "extractvalue", "updatexml":
		return s.Joined(i+1) && s.At(i+1) == "(" && s.is(i+2, text.Number) && s.among(i+3, ")", ",")
	case "waitfor":
		return s.spells(i+1, "delay", "'")
	case "xp", "information", "sqlite":
		return s.At(i+1) == "_" && s.among(i+2, "cmdshell", "schema", "master")
	}
	return false
}

func (s *source) isQuery(i int) bool {
	if s.spells(i+1, "*", "from") || s.spells(i+1, "count", "(", "*") || s.spells(i+1, "@", "@") {
		return true
	}
	at := s.afterName(i + 1)
	for s.At(at) == "," && at < i+reach {
		at = s.afterName(at + 1)
	}
	return s.At(at) == "from" && (s.isCondition(s.afterName(at+1)) || s.isTable(at+1) && s.among(at+2, ";", "-") ||
		s.among(at+1, "users", "admins", "customers") && s.At(at+2) == "")
}

// endsStatement reports whether the table name at i is the last word of a statement.
func (s *source) endsStatement(i int) bool {
	end := s.afterName(i)
	if s.isTable(i) {
		return s.among(end, "", ";", "cascade", ".", "add", "drop") || s.isComment(end)
	}
	return s.At(end) == ";" && (s.At(end+1) == "" || s.isComment(end+1)) || s.At(i-3) == ";" && s.isComment(end)
}

// isTable reports whether token i is a table that an attacker would guess at.
func (s *source) isTable(i int) bool {
	return s.among(i, "users", "user", "customers", "orders", "accounts", "admin", "admins", "products", "payments",
		"tickets", "agents", "logs", "sessions", "members", "students")
}

func (s *source) isCondition(i int) bool {
	return s.At(i) == "where" && s.among(s.afterName(i+1), "=", ">", "<")
}

func (s *source) isComment(i int) bool { return s.spells(i, "-", "-") || s.spells(i, "/", "*") }

// skipComment steps over the /**/ that payloads use in place of a space.
func (s *source) skipComment(i int) int {
	if s.spells(i, "/", "*", "*", "/") {
		return i + 4
	}
	return i
}

// afterName returns the token after an identifier such as shop.order_items.
func (s *source) afterName(i int) int {
	end := i + 1
	for end < i+reach && s.Joined(end) && s.Joined(end+1) && s.among(end, "_", ".") {
		end += 2
	}
	return end
}

// breaksOutOfString reports whether the quote at i ends a string and goes on in
// SQL. libinjection alone would flag `the 32" -- or "40" one`, so it is asked
// only once an operator and a comparison, call or comment are in sight.
func (s *source) breaksOutOfString(i int) bool {
	next := i + 1
	for s.At(next) == ")" && next < i+4 {
		next++
	}
	if s.At(i) == "'" && s.Joined(i) && (s.isComment(next) && s.At(next+2) == "" || s.At(next) == "#" && s.At(next+1) == "") {
		return s.Joined(next) || s.At(i-1) == "admin" // admin'--
	}
	next = s.skipComment(next)
	if !s.among(next, "or", "and", "union", "having", "order", "group", ";", "|") {
		return false
	}
	for at := next + 1; at < min(next+reach/2, len(s.Tokens)); at++ {
		calls := s.At(at) == "(" && s.Joined(at) && s.At(at+1) != "s" || s.spells(at, "(", "select")
		if s.At(at) == "=" || calls || s.isComment(at) && s.among(at+2, "", "-") || s.spells(at, "like", "'") {
			injected, _ := libinjection.IsSQLi("x" + s.excerpt(i))
			return injected
		}
	}
	return false
}
