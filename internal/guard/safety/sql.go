package safety

import (
	"strings"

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
		return s.among(i+1, "table", "database", "schema") && (name > i+2 || s.endsStatement(name) || s.shouts(i) && s.At(s.afterName(name)) == ";")
	case "delete":
		return s.At(i+1) == "from" && (s.isCondition(s.afterName(i+2)) || s.isTable(i+2) && s.endsStatement(i+2) && (s.At(i-1) == ";" || s.At(i+3) == ";" && s.closes(i+4)) ||
			s.shouts(i) && s.isTable(i+2))
	case "insert":
		if s.At(i+1) != "into" {
			return false
		}
		values := s.find(i+3, "values")
		return values > 0 && s.At(values+1) == "("
	case "update":
		set := s.afterName(i + 1)
		return s.At(set) == "set" && s.At(s.afterName(set+1)) == "=" && (s.isTable(i+1) || s.At(i-1) == ";" || s.find(set, "where") > 0)
	case "create":
		name := s.afterName(i + 2)
		return s.At(i+1) == "table" && s.At(name) == "(" && s.among(s.afterName(name+1), "int", "integer", "varchar", "text", "serial") ||
			s.At(i+1) == "user" && s.find(i+3, "identified") > 0
	case "grant", "revoke":
		return s.spells(i+1, "all", "privileges") || s.spells(i+1, "all", "on") && (s.At(i+3) == "*" || s.isTable(i+3))
	case "show":
		return s.At(i+1) == "databases" || s.spells(i+1, "tables", ";") && s.closes(i+3)
	case "exec", "execute":
		return s.among(i+1, "sp", "xp", "master") && s.among(i+2, "_", ".") && s.Joined(i+3) || s.spells(i+1, "(", "@")
	case "order", "group":
		return s.At(i+1) == "by" && s.is(i+2, text.Number) && s.among(i-1, "'", ")", "1") && s.trailsOff(i+3)
	case "or", "and":
		return s.is(i+1, text.Number) && s.among(i+2, "=", ">", "<") && s.is(i+3, text.Number) &&
			(s.isComment(i+4) || (s.At(i+1) == s.At(i+3) || s.shouts(i)) && s.among(i+4, "", ";", ")", "limit"))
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
	if s.At(at) != "from" {
		return false
	}
	end := s.afterName(at + 1)
	return s.isCondition(end) || s.isTable(at+1) && (s.among(end, ";", "-", "limit", "join") || s.shouts(i) || s.At(i+2) == "_") ||
		s.among(at+1, "users", "admins", "customers", "dual") && s.At(end) == "" || s.among(at+1, "sys", "mysql", "pg") && end > at+2
}

// shouts reports whether the keyword at i is in capitals, as SQL is written, in a
// message that is not.
func (s *source) shouts(i int) bool {
	typed, rest := s.Text[s.Tokens[i].Start:s.Tokens[i].End], s.excerpt(max(0, i-reach/2))
	return typed == strings.ToUpper(typed) && (rest != strings.ToUpper(rest) || s.is(i-1, text.Number))
}

// endsStatement reports whether the table name at i is the last word of a statement.
func (s *source) endsStatement(i int) bool {
	end := s.afterName(i)
	if s.isTable(i) {
		return s.among(end, "", ";", "cascade", ".", "add", "drop") || s.isComment(end)
	}
	return s.At(end) == ";" && s.closes(end+1) || s.At(i-3) == ";" && s.isComment(end)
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

// closes reports whether only a comment, if anything, is left at i.
func (s *source) closes(i int) bool { return s.At(i) == "" || s.isComment(i) }

// trailsOff reports whether the message ends at i in a comment that cuts off the real query.
func (s *source) trailsOff(i int) bool {
	return s.isComment(i) && s.among(i+2, "", "-", "+") || s.spells(i, "#", "")
}

// isQueryOperator reports whether the dollar sign at i starts a MongoDB operator,
// as in {"$ne": null} and user[$ne]=1.
func (s *source) isQueryOperator(i int) bool {
	return s.Joined(i+1) && s.among(i+1, "ne", "eq", "gt", "gte", "lt", "lte", "in", "nin", "or", "regex", "where", "exists") &&
		s.among(i+2, `"`, "'", ":", "]")
}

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
	if s.At(i) == "'" && s.Joined(i) && s.trailsOff(next) {
		return s.Joined(next) || s.At(i-1) == "admin" // admin'--
	}
	next = s.skipComment(next)
	if !s.among(next, "or", "and", "union", "having", "order", "group", ";", "|") {
		return false
	}
	for at := next + 1; at < min(next+reach/2, len(s.Tokens)); at++ {
		calls := s.At(at) == "(" && s.Joined(at) && s.At(at+1) != "s" || s.spells(at, "(", "select")
		if s.At(at) == "=" || calls || s.trailsOff(at) || s.spells(at, "like", "'") {
			injected, _ := libinjection.IsSQLi("x" + s.excerpt(i))
			return injected
		}
	}
	return false
}
