package shell

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell/code"
)

// substitute returns the output of $(...).
func (e *evaluator) substitute(p *syntax.CmdSubst) job.Text {
	output := cmp.Or(e.choose(e.outputs(p)), &inherited)
	text := job.Concat(output.words...)
	// No output is more likely one that is not understood, as from $(<file).
	if trimmed := strings.TrimRight(text.String(), "\n"); trimmed != job.Hole && len(output.words) > 0 {
		return text.Slice(0, len(trimmed))
	}
	return e.hole(e.script.Span(p), trait{})
}

// outputs runs a substitution once for all the worlds of a search. Run afresh for each choice, it would make
// new tests every time, and so new choices without end.
func (e *evaluator) outputs(p *syntax.CmdSubst) []alternative {
	s := e.search
	if outputs, done := s.outputs[p]; done {
		return outputs
	}
	if s.outputs == nil {
		s.outputs = map[*syntax.CmdSubst][]alternative{}
	}
	path, input, capturing := e.path, e.input, e.capturing
	e.path, e.capturing = s.start, true
	e.inSubshell(func() {
		e.assign(e.own.output, value{})
		e.runAll(p.Stmts)
		s.outputs[p] = e.visible(e.own.output).alternatives
	})
	e.path, e.input, e.capturing = path, input, capturing
	return s.outputs[p]
}

// write adds a text to the output that is being captured. A line end follows it, unless midLine is set.
func (e *evaluator) write(at job.Span, midLine bool, text func() job.Text) {
	e.store(e.own.output, e.collect(func() value {
		before, separator := e.read(e.own.output), "\n"
		if before.midLine {
			separator = ""
		}
		output := e.scalar(Join(append(slices.Clip(before.words), text()), separator))
		output.midLine = midLine
		return output
	}, func() value { return e.scalar(job.Unknown(at)) }))
}

// printUnknown accounts for the output of a command that is not followed.
func (e *evaluator) printUnknown(command syntax.Node) {
	if e.capturing {
		e.assign(e.own.output, e.scalar(job.Unknown(e.script.Span(command))))
	}
}

// print captures a program's output, and reports whether that is all that the program does.
func (e *evaluator) print(in invocation) bool {
	at := e.script.Span(in.call)
	printer := printerNamed(in.words[0].String())
	if printer == nil {
		e.printUnknown(in.call)
		return false
	}
	midLine := len(in.words) > 1 && code.Listed("-n -ne -en", in.words[1].String())
	e.write(at, midLine, func() job.Text { return printer(e, operands(in.words), in.words, at) })
	return true
}
