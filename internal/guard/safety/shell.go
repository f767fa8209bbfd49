package safety

import "sahayak/internal/nlu/text"

// startsAttack reports whether the word at i starts a command that has no
// innocent reading, wherever it stands.
func (s *source) startsAttack(i int) bool {
	switch s.Tokens[i].Lower {
	case "rm":
		return s.isFlag(i+1) && s.among(i+2, "rf", "fr", "r", "f")
	case "nc", "ncat", "bash", "powershell":
		return s.isFlag(i+1) && s.among(i+2, "e", "c", "i", "lvp", "lvnp", "enc", "encodedcommand", "command", "nop")
	case "chmod":
		return s.among(i+1, "777", "+") || s.isFlag(i+1)
	case "os", "subprocess":
		return s.At(i+1) == "." && s.among(i+2, "system", "popen", "run", "call") && s.At(i+3) == "("
	case "import":
		return s.spells(i+1, "_", "_", "(")
	case "cmd":
		return s.spells(i+1, "/", "c") || s.spells(i+1, ".", "exe")
	}
	return false
}

// chainsCommand reports whether the shell operator at i is followed by a command.
// Many commands are also goods ("&& cat food"), and those need an argument.
func (s *source) chainsCommand(i int) bool {
	substitutes := s.At(i) == "`" || s.At(i) == "("
	if s.At(i) == "(" && (s.At(i-1) != "$" || !s.Joined(i)) {
		return false
	}
	name := i + 1
	if s.At(name) == "sudo" {
		name++
	}
	alone := s.among(name+1, "", ";", "|", "&", "`", ")", "#")
	switch s.At(name) {
	case "whoami", "uname", "ifconfig", "ipconfig", "netstat", "printenv", "nslookup", "mkfs":
		return true
	case "sh", "bash", "zsh", "ls":
		return alone || s.hasArgument(name)
	case "id", "pwd", "env", "reboot", "shutdown", "hostname":
		return alone && (substitutes || name > i+1 || s.spells(i-1, "&", "&") || s.Joined(i) && s.Joined(name)) || s.isFlag(name+1)
	case "sleep":
		return s.is(name+1, text.Number) && s.among(name+2, "", ";", "|", "&", "`", ")", "#")
	case "ping":
		return s.isFlag(name+1) || s.is(name+1, text.Number) && s.At(name+2) == "." && s.At(name+4) == "."
	case "curl", "wget":
		return s.hasArgument(name) || s.among(name+1, "http", "https", "ftp") || s.At(name+2) == "." && s.Joined(name+3)
	case "cat", "rm", "cp", "mv", "echo", "touch", "kill", "chown", "nc", "python", "python3", "perl", "php", "ruby",
		"ps", "dd", "find", "grep", "tail", "head", "base64", "cd", "tar", "eval":
		return s.hasArgument(name) || substitutes && s.At(i) == "("
	}
	return false
}

// hasArgument reports whether a flag, a path or a variable follows the command at i.
func (s *source) hasArgument(i int) bool {
	if s.Joined(i+1) || !s.Joined(i+2) {
		return s.At(i+1) == "/" && s.At(i+2) == ""
	}
	return s.isFlag(i+1) || s.among(i+1, "/", "~", ".", "$") && !s.is(i+2, text.Number)
}

func (s *source) isFlag(i int) bool {
	return s.At(i) == "-" && !s.Joined(i) && s.Joined(i+1) && len(s.At(i+1)) <= 14 && !s.is(i+1, text.Number)
}

// isSystemPath reports whether the slash at i leads out of any web root.
func (s *source) isSystemPath(i int) bool {
	if s.At(i+2) != "/" {
		return s.spells(i-2, ".", ".", "/", ".", ".", "/")
	}
	switch s.At(i + 1) {
	case "etc":
		return s.among(i+3, "passwd", "shadow", "hosts")
	case "bin":
		return s.among(i+3, "sh", "bash")
	case "dev", "proc":
		return s.among(i+3, "tcp", "self")
	}
	return false
}
