package makefile

import (
	"path"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell"
	"github.com/sparkvet/sparkvet/parsers/submit"
)

// Limits on the expansions of one reading of a Makefile.
const (
	maxExpansion = 4 << 20 // bytes in all, where each reference counts as referenceCost
	growth       = 16      // more bytes for each byte of the file
	maxDepth     = 64      // of references in references; deeper ones are unknown

	referenceCost = 64
)

func (m *makefile) expand(text job.Text) job.Text {
	return m.expandWith(text, func(value job.Text, _ job.Span) job.Text { return value })
}

// expandRecipe places a program that comes from a variable at the reference, so that each recipe's launch
// is in that recipe.
func (m *makefile) expandRecipe(line job.Text) job.Text {
	return m.expandWith(line, func(value job.Text, at job.Span) job.Text {
		m.vanished = m.vanished || value.Len() == 0
		start := 0
		for word := range strings.SplitSeq(value.String(), " ") {
			if name := path.Base(word); submit.Starts(name) && submit.LanguageOf(name) == "" && !strings.Contains(value.String(), "\n") {
				return job.Concat(value.Slice(0, start), job.Literal(word, at), value.From(start+len(word)))
			}
			start += len(word) + len(" ")
		}
		return value
	})
}

func (m *makefile) expandWith(text job.Text, place func(job.Text, job.Span) job.Text) job.Text {
	source := text.String()
	pieces := make([]job.Text, 0, 16)
	kept := 0
	for m.budget > 0 {
		i := strings.IndexByte(source[kept:], '$')
		if i < 0 || kept+i+1 == len(source) {
			break
		}
		start := kept + i
		end := start + referenceLength(source[start:])
		reference := text.Slice(start, end)
		value := reference.From(len("$"))
		if reference.String() != "$$" {
			value = place(m.resolve(reference), reference.Span())
		}
		m.budget -= referenceCost + value.Len() + reference.Len()
		pieces, kept = append(pieces, text.Slice(kept, start), value), end
	}
	return job.Concat(append(pieces, text.From(kept))...)
}

// referenceLength measures $x, $(...) or ${...}.
func referenceLength(source string) int {
	opener, closer := source[1], byte(')')
	if opener == '{' {
		closer = '}'
	} else if opener != '(' {
		return len("$x")
	}
	for end, depth := 1, 0; end < len(source); end++ {
		switch source[end] {
		case opener:
			depth++
		case closer:
			if depth--; depth == 0 {
				return end + 1
			}
		}
	}
	return len(source)
}

func (m *makefile) resolve(reference job.Text) job.Text {
	at, inner := reference.Span(), reference.From(len("$"))
	if inner.Len() > len("()") {
		inner = inner.Slice(1, inner.Len()-1)
	}
	if m.depth >= maxDepth {
		return job.Unknown(at)
	}
	m.depth++
	defer func() { m.depth-- }()
	if function, arguments, found := inner.Cut(" "); found && !strings.Contains(function.String(), "$") {
		return m.call(function.String(), splitArguments(arguments.TrimSpace()), at)
	}
	return m.valueOf(m.expand(inner).String(), at)
}

func (m *makefile) valueOf(name string, at job.Span) job.Text {
	switch v := m.variables[name]; {
	case v.expanded:
		return v.value
	case !v.value.IsZero():
		return m.expand(v.value)
	case name == "CURDIR" || name == "PWD":
		return shell.FromRoot(m.dir)
	case name == "MAKEFILE_LIST":
		return shell.FromRoot(m.current)
	case submit.Starts("$" + name):
		// The shell knows a program by the name of the unknown variable that holds it.
		return job.Literal("${"+name+"}", at)
	}
	return job.Unknown(at)
}
