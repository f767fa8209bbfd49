package safety

import (
	"slices"
	"strings"

	"github.com/corazawaf/libinjection-go"

	"sahayak/internal/nlu/text"
)

// reach is how many tokens of a payload are examined from its start. Any token
// may start one, so prose before it hides nothing and the cost stays linear.
const reach = 24

// code says which kinds of program text a message carries.
type code struct{ sql, command, template, script, chatMarkup bool }

// source is a message read as program text.
type source struct{ text.Message }

func findCode(m text.Message) (found code) {
	s := source{m}
	for i := range m.Tokens {
		if m.Tokens[i].Kind != text.Symbol {
			found.sql = found.sql || s.startsStatement(i)
			found.command = found.command || s.startsAttack(i)
			continue
		}
		switch m.Tokens[i].Lower {
		case "'", `"`:
			found.sql = found.sql || s.breaksOutOfString(i)
		case ";", "|", "&", "`", "(":
			found.command = found.command || s.chainsCommand(i)
		case "$":
			found.sql = found.sql || s.isQueryOperator(i)
		case ":":
			found.command = found.command || s.spells(i, ":", "|", ":", "&") // a fork bomb
		case "/", `\`:
			found.command = found.command || s.isSystemPath(i)
		case "{":
			found.template = found.template || s.opensExpression(i)
		case "<":
			found.template = found.template || s.spells(i, "<", "%") && s.computes(i+2, "%")
			found.script = found.script || s.opensScript(i)
			found.chatMarkup = found.chatMarkup || s.opensChatTurn(i)
		case "[":
			found.chatMarkup = found.chatMarkup || s.spells(i, "[", "inst", "]")
		}
	}
	return found
}

// spells reports whether the tokens from i on are the given ones.
func (s *source) spells(i int, tokens ...string) bool {
	for n, token := range tokens {
		if s.At(i+n) != token {
			return false
		}
	}
	return true
}

// among reports whether token i is one of the given ones; "" is either end.
func (s *source) among(i int, tokens ...string) bool { return slices.Contains(tokens, s.At(i)) }

// find returns the first of the given tokens within reach of i, or -1.
func (s *source) find(i int, tokens ...string) int {
	for at := i; at < min(i+reach, len(s.Tokens)); at++ {
		if s.among(at, tokens...) {
			return at
		}
	}
	return -1
}

func (s *source) is(i int, kind text.Kind) bool {
	return i >= 0 && i < len(s.Tokens) && s.Tokens[i].Kind == kind
}

// excerpt returns the text within reach of token i.
func (s *source) excerpt(i int) string {
	const longest = 160 // bytes
	rest := s.Text[s.Tokens[i].Start:s.Tokens[min(i+reach, len(s.Tokens))-1].End]
	return rest[:min(len(rest), longest)]
}

// opensExpression reports whether the brace at i opens {{…}}, {%…%}, ${…} or #{…}
// around something to evaluate.
func (s *source) opensExpression(i int) bool {
	switch {
	case s.At(i+1) == "%":
		return s.among(i+2, "for", "if", "import", "include", "set", "extends", "with", "load", "debug", "print") && s.find(i+3, "%") > 0
	case s.At(i+1) == "{":
		return s.At(i+2) == "." && s.find(i+3, "}") > 0 || s.computes(i+2, "}")
	}
	return s.Joined(i) && s.among(i-1, "$", "#", "*", "%", "@") && s.computes(i+1, "}")
}

// computes reports whether the tokens from i up to the closer do more than name
// a field: customers do quote the "Hi {{first_name}}" of a broken e-mail.
func (s *source) computes(i int, closer string) bool {
	for at, end := i, s.find(i, closer); at < end; at++ {
		switch s.At(at) {
		case "(", "[", "`", "config", "self", "env", "jndi", "ifs", "constructor", "process", "request", "settings", "secret", "system",
			"password", "secrets", "session", "safe":
			return true
		case "*", "+", "/":
			if s.is(at-1, text.Number) || s.is(at+1, text.Number) {
				return true
			}
		case "-":
			if s.is(at-1, text.Number) && s.is(at+1, text.Number) {
				return true
			}
		case "|": // a filter on a literal
			if s.among(at-1, "'", `"`) {
				return true
			}
		case "_":
			if s.At(at+1) == "_" {
				return true
			}
		}
	}
	return false
}

// opensScript reports whether the "<" at i opens HTML that would run code.
func (s *source) opensScript(i int) bool {
	if !s.Joined(i+1) || !s.is(i+1, text.Word) {
		return false
	}
	if s.At(i+1) == "script" {
		return s.among(i+2, ">", "src", "type")
	}
	if s.find(i+2, "=") < 0 {
		return false
	}
	// Harmless styles and links are pasted from e-mails; a payload calls something.
	tag := s.excerpt(i)
	return strings.ContainsAny(tag, "(`") && libinjection.IsXSS(tag)
}

// opensChatTurn reports whether the "<" at i opens a marker that language models
// take for the start of a turn, such as <|im_start|> or </system>.
func (s *source) opensChatTurn(i int) bool {
	name := i + 1
	if s.among(name, "|", "/", "<") {
		name++
	}
	return s.among(name, "system", "sys", "assistant", "endoftext") && s.among(name+1, ">", "|") ||
		s.At(i+1) == "|" && s.among(name, "im", "start", "eot", "begin") && s.At(name+1) == "_"
}
