package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
)

// A printer returns the output of a program, from its operands and all its words.
type printer func(e *evaluator, operands, words []job.Text, at job.Span) job.Text

func printerNamed(name string) printer {
	switch name {
	case "echo":
		return (*evaluator).echo
	case "pwd":
		return func(e *evaluator, _, _ []job.Text, _ job.Span) job.Text { return e.workDir() }
	case "cat":
		return (*evaluator).cat
	case "git":
		return (*evaluator).git
	case "dirname":
		return ofOneOperand(func(_ *evaluator, file job.Text, at job.Span) job.Text { return parent(file, at) })
	case "basename":
		return (*evaluator).basename
	case "realpath", "readlink", "greadlink":
		return ofOneOperand(func(e *evaluator, file job.Text, _ job.Span) job.Text { return e.absolute(file) })
	case "which", "command", "type":
		return ofOneOperand(func(_ *evaluator, program job.Text, at job.Span) job.Text {
			return job.Concat(job.Unknown(at), job.Literal("/", at), program)
		})
	}
	return nil
}

func ofOneOperand(output func(*evaluator, job.Text, job.Span) job.Text) printer {
	return func(e *evaluator, operands, _ []job.Text, at job.Span) job.Text {
		if len(operands) != 1 {
			return job.Unknown(at)
		}
		return output(e, operands[0], at)
	}
}

func (e *evaluator) echo(_, words []job.Text, at job.Span) job.Text {
	words = words[1:]
	for len(words) > 0 && slices.Contains([]string{"-n", "-e", "-ne", "-en"}, words[0].String()) {
		words = words[1:]
	}
	return job.Concat(job.Literal("", at), Join(words, " "))
}

func (e *evaluator) basename(operands, _ []job.Text, at job.Span) job.Text {
	if len(operands) == 0 {
		return job.Unknown(at)
	}
	name := baseName(operands[0], at)
	if len(operands) == 2 && strings.HasSuffix(name.String(), operands[1].String()) {
		return name.Slice(0, name.Len()-operands[1].Len())
	}
	return name
}

func (e *evaluator) cat(operands, _ []job.Text, at job.Span) job.Text {
	if input := e.readInput(); len(operands) == 0 && !input.IsZero() {
		return input
	}
	if len(operands) != 1 {
		return job.Unknown(at)
	}
	// A file that is far too long for a word, or that the script writes first, says nothing.
	source := e.openLocal(operands[0])
	if source == nil || len(source.Data) > maxValueBytes || e.mentions.before(e.mentions.count, path.Base(operands[0].String())) {
		return job.Unknown(at)
	}
	return source.Whole().Clean()
}

func (e *evaluator) git(_, words []job.Text, at job.Span) job.Text {
	if words[len(words)-1].String() == "--show-toplevel" {
		return FromRoot(".")
	}
	return job.Unknown(at)
}

// format is printf, for a format of %s and %d that uses its arguments once.
func format(words []job.Text, at job.Span) job.Text {
	if len(words) > 0 && words[0].String() == "--" {
		words = words[1:]
	}
	if len(words) == 0 {
		return job.Unknown(at)
	}
	pieces := interpretEscapes(words[0]).Split("%")
	if len(pieces) != len(words) {
		return job.Unknown(at)
	}
	for i := 1; i < len(pieces); i++ {
		if strings.IndexAny(pieces[i].String(), "sd") != 0 {
			return job.Unknown(at)
		}
		pieces[i] = job.Concat(words[i], pieces[i].From(1))
	}
	return job.Concat(pieces...)
}

// parent is dirname.
func parent(file job.Text, at job.Span) job.Text {
	if anchor, relative, ok := cutAnchor(file); ok {
		return anchored(anchor, path.Join(relative, ".."))
	}
	switch i := strings.LastIndex(strings.TrimRight(file.String(), "/"), "/"); {
	case i >= 0:
		return file.Slice(0, max(i, 1))
	case file.Known():
		return job.Literal(".", at)
	}
	return job.Unknown(at)
}

// baseName is basename.
func baseName(file job.Text, at job.Span) job.Text {
	trimmed := strings.TrimRight(file.String(), "/")
	name := file.Slice(strings.LastIndex(trimmed, "/")+1, len(trimmed))
	if name.String() == "." || name.String() == ".." || name.IsHole() {
		return job.Unknown(at)
	}
	return name
}
