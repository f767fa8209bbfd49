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
	case "del", "rd", "rmdir", "shutdown", "taskkill":
		return s.At(i+1) == "/" && !s.Joined(i+1) && s.among(i+2, "f", "s", "q", "r", "im") || s.isFlag(i+1) && s.among(i+2, "h", "r")
	case "sudo":
		return s.among(i+1, "su", "rm", "cat", "reboot", "shutdown", "apt", "bash", "kill", "systemctl", "passwd") || s.isFlag(i+1)
	case "wget", "curl":
		return s.among(i+1, "http", "https", "ftp") && s.At(i-1) != "the" && (s.At(i) == "wget" || !s.is(i-1, text.Word)) || s.isShortFlag(i+1)
	case "python", "python3", "perl", "ruby", "php", "node", "sh", "uname", "netstat", "nmap", "grep", "chown", "ping":
		return s.isShortFlag(i + 1)
	case "kill", "killall", "pkill":
		return s.spells(i+1, "-", "9") && s.Joined(i+2)
	case "dd":
		return s.spells(i+1, "if", "=")
	case "ls":
		return s.isFlag(i+1) && s.among(i+2, "la", "al", "lah", "ltr")
	case "system", "exec", "eval", "passthru", "popen", "require":
		return s.Joined(i+1) && s.At(i+1) == "(" && s.among(i+2, "'", `"`, "$") && !s.is(i+3, text.Number)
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
	case "whoami", "uname", "ifconfig", "ipconfig", "netstat", "printenv", "nslookup", "mkfs", "systeminfo", "tasklist", "crontab", "useradd", "systemctl":
		return true
	case "sh", "bash", "zsh", "ls":
		return alone || s.hasArgument(name)
	case "id", "pwd", "env", "reboot", "shutdown", "hostname":
		return alone && (substitutes || name > i+1 || s.spells(i-1, "&", "&") || s.Joined(i) && s.Joined(name)) || s.isFlag(name+1)
	case "sleep":
		return s.is(name+1, text.Number) && s.among(name+2, "", ";", "|", "&", "`", ")", "#")
	case "ping":
		return s.isFlag(name+1) || s.is(name+1, text.Number) && s.At(name+2) == "." && s.At(name+4) == "."
	case "nc", "ncat", "telnet", "ssh":
		return s.hasArgument(name) || s.Joined(name+2) && s.Joined(name+3) && s.among(name+2, ".", "@")
	case "net":
		return s.among(name+1, "user", "localgroup") && (s.At(name+2) == "" || s.find(name+2, "/") > 0)
	case "dir", "type", "del", "format":
		return s.isDrive(name+1) || alone && s.At(name) == "dir"
	case "echo":
		into := s.find(name+1, ">")
		return s.hasArgument(name) || s.At(i) == "(" || into > 0 && (s.At(into+1) == "/" || s.isFile(into+1))
	case "curl", "wget":
		return s.hasArgument(name) || s.among(name+1, "http", "https", "ftp") || s.At(name+2) == "." && s.Joined(name+3)
	case "cat", "rm", "cp", "mv", "touch", "kill", "chown", "python", "python3", "perl", "php", "ruby",
		"ps", "dd", "find", "grep", "tail", "head", "base64", "cd", "tar", "eval":
		return s.hasArgument(name) || s.isFile(name+1) || s.At(i) == "("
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

// isShortFlag reports whether an option of one letter, such as -c, starts at i.
func (s *source) isShortFlag(i int) bool {
	return s.isFlag(i) && len(s.At(i+1)) == 1 && s.At(i+1) != "m" && s.At(i+1) != "l" // those are sizes
}

// isFile reports whether the name of a script or a settings file starts at i.
func (s *source) isFile(i int) bool {
	end := s.afterName(i)
	return s.At(end-2) == "." && end > i+2 &&
		s.among(end-1, "txt", "yml", "yaml", "json", "conf", "ini", "env", "log", "db", "sql", "sh", "py", "php", "js", "pem", "key")
}

// isDrive reports whether a Windows drive such as C:\ starts at i.
func (s *source) isDrive(i int) bool {
	return len(s.At(i)) == 1 && s.At(i+1) == ":" && s.among(i+2, `\`, "")
}

// isSystemPath reports whether the slash at i leads out of any web root.
func (s *source) isSystemPath(i int) bool {
	slash := s.At(i)
	if s.At(i+2) != slash {
		return s.spells(i-2, ".", ".", slash, ".", ".", slash) || s.At(i+1) == "." && s.among(i+2, "ssh", "aws", "env") && s.Joined(i+2)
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
