package makefile

import (
	"strconv"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell"
)

// call knows the functions that build paths and lists, and that choose between values. Any other gives a hole.
func (m *makefile) call(function string, arguments []job.Text, at job.Span) job.Text {
	if function == "foreach" && len(arguments) == 3 {
		return m.each(m.expand(arguments[1]), at, func(word job.Text) job.Text {
			defer m.restore(len(m.shadowed))
			m.shadow(arguments[0].TrimSpace().String(), variable{value: word, expanded: true})
			return m.expand(arguments[2])
		})
	}
	if function == "addprefix" && len(arguments) == 2 {
		prefix := m.expand(arguments[0])
		return m.each(m.expand(arguments[1]), at, func(word job.Text) job.Text { return job.Concat(prefix, word) })
	}
	for i := range arguments {
		arguments[i] = m.expand(arguments[i]).TrimSpace()
	}
	argument := arguments[0]
	switch function {
	case "strip", "abspath", "realpath":
		return argument
	case "firstword", "lastword":
		if len(argument.Fields()) == 1 {
			return argument
		}
	case "dir":
		if slash := strings.LastIndex(argument.String(), "/"); slash >= 0 && len(argument.Fields()) == 1 {
			return argument.Slice(0, slash+1)
		}
	case "shell":
		if argument.String() == "pwd" {
			return shell.FromRoot(m.dir)
		}
	case "or":
		for _, candidate := range arguments {
			if candidate.Len() > 0 && !candidate.IsHole() {
				return candidate
			}
		}
	case "if":
		if argument.Known() && argument.Len() > 0 {
			return nth(arguments, 1)
		} else if argument.Known() {
			return nth(arguments, 2)
		}
	case "call":
		defer m.restore(len(m.shadowed))
		for n := 1; n <= 9; n++ {
			m.shadow(strconv.Itoa(n), variable{value: nth(arguments, n), expanded: true})
		}
		return m.valueOf(argument.String(), at)
	}
	return job.Unknown(at)
}

// each joins what change makes of the words of a list.
func (m *makefile) each(list job.Text, at job.Span, change func(job.Text) job.Text) job.Text {
	words := list.Fields()
	for i, word := range words {
		words[i] = change(word)
		if m.budget -= referenceCost + words[i].Len(); m.budget < 0 {
			return job.Unknown(at)
		}
	}
	return shell.Join(words, " ")
}

// splitArguments cuts at the commas outside brackets.
func splitArguments(text job.Text) []job.Text {
	var arguments []job.Text
	start, depth := 0, 0
	for i, c := range []byte(text.String()) {
		switch {
		case c == '(' || c == '{':
			depth++
		case c == ')' || c == '}':
			depth--
		case c == ',' && depth == 0:
			arguments, start = append(arguments, text.Slice(start, i)), i+1
		}
	}
	return append(arguments, text.From(start))
}

// nth returns a word of a list, which is absent past its end.
func nth(words []job.Text, n int) job.Text {
	if n >= len(words) {
		return job.Text{}
	}
	return words[n]
}
