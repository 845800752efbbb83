package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell/code"
)

// A quoting names the characters that a backslash escapes. The empty one stands for all.
type quoting string

const (
	unquoted     quoting = ""
	doubleQuoted quoting = "$`\\\"\n"
	hereDocument quoting = "$`\\\n"
)

// A purpose says what words are expanded to.
type purpose int

const (
	toText    purpose = iota
	toFields          // the results of unquoted expansions are split
	toPattern         // quoted text must not match as a pattern
)

// An expansion gathers the fields that words expand to.
type expansion struct {
	purpose purpose
	// pieces are those of the field that is not finished yet.
	fields, pieces []job.Text
}

// newExpansion lends an expansion until it is put back among the spares.
func (e *evaluator) newExpansion(p purpose) *expansion {
	x := e.expansions.Take()
	*x = expansion{p, x.fields[:0], x.pieces[:0]}
	return x
}

func (x *expansion) add(text job.Text, q quoting) {
	if x.purpose == toPattern && q != unquoted && strings.ContainsAny(text.String(), globCharacters) {
		text = job.Literal(escapeGlob(text.String()), text.Span())
	}
	x.pieces = append(x.pieces, text)
}

func (x *expansion) endField() {
	if len(x.pieces) > 0 {
		x.fields, x.pieces = append(x.fields, job.Concat(x.pieces...)), x.pieces[:0]
	}
}

// fields expands words, of which each may make any number.
func (e *evaluator) fields(words ...*syntax.Word) []job.Text {
	x := e.newExpansion(toFields)
	defer e.expansions.Put(x)
	for _, word := range words {
		e.expandWord(x, word, unquoted)
		x.endField()
	}
	return e.words.Of(x.fields...)
}

// text expands a word, which may be nil, without splitting it.
func (e *evaluator) text(word *syntax.Word) job.Text { return e.joined(toText, word, unquoted) }

func (e *evaluator) pattern(word *syntax.Word) job.Text {
	return e.joined(toPattern, word, unquoted)
}

func (e *evaluator) joined(p purpose, word *syntax.Word, q quoting) job.Text {
	x := e.newExpansion(p)
	defer e.expansions.Put(x)
	e.expandWord(x, word, q)
	return job.Concat(x.pieces...)
}

// readInput returns the running command's here-document.
func (e *evaluator) readInput() job.Text {
	r := e.input
	switch {
	case r != nil && r.Op == syntax.WordHdoc:
		return e.text(r.Word)
	case r == nil || r.Hdoc == nil:
		return job.Text{}
	}
	text := e.script.Literal(r.Hdoc)
	if !strings.ContainsAny(e.script.Slice(r.Word).String(), `'"\`) {
		text = e.joined(toText, r.Hdoc, hereDocument)
	}
	// The positions of the body take in the line that closes it.
	return text.Slice(0, strings.LastIndex(strings.TrimSuffix(text.String(), "\n"), "\n")+1)
}

func (e *evaluator) expandWord(x *expansion, word *syntax.Word, q quoting) {
	if word == nil {
		return
	}
	for i, part := range word.Parts {
		if lit, ok := part.(*syntax.Lit); ok && i == 0 && q == unquoted && (lit.Value == "~" || strings.HasPrefix(lit.Value, "~/")) {
			text := e.script.Literal(lit)
			home := min(len("~"), text.Len())
			x.add(job.Unknown(text.Slice(0, home).Span()), q)
			x.addEscaped(text.From(home), q)
			continue
		}
		e.expandPart(x, part, q)
	}
}

func (e *evaluator) expandPart(x *expansion, part syntax.WordPart, q quoting) {
	if e.steps--; e.steps <= 0 {
		x.add(job.Unknown(e.script.Span(part)), q)
		return
	}
	switch p := part.(type) {
	case *syntax.Lit:
		x.addEscaped(e.script.Literal(p), q)
	case *syntax.SglQuoted:
		x.add(e.singleQuoted(p), doubleQuoted)
	case *syntax.DblQuoted:
		if len(p.Parts) == 0 {
			x.add(job.Literal("", e.script.Span(p)), doubleQuoted)
		}
		for _, inner := range p.Parts {
			e.expandPart(x, inner, doubleQuoted)
		}
	case *syntax.ParamExp:
		e.expandParameter(x, p, q)
	case *syntax.CmdSubst:
		e.addExpanded(x, e.substitute(p), q)
	case *syntax.ArithmExp:
		n, known := e.number(p.X)
		x.add(numeral(n, known, e.script.Span(p)), q)
	case *syntax.ProcSubst:
		e.runDetached(p, p.Stmts...)
		x.add(job.Unknown(e.script.Span(p)), q)
	default:
		x.add(job.Unknown(e.script.Span(p)), q)
	}
}

// addEscaped adds source text without the backslashes that escape something.
func (x *expansion) addEscaped(text job.Text, q quoting) {
	source, start := text.String(), 0
	for i := strings.IndexByte(source, '\\'); i >= 0 && i+1 < len(source); i++ {
		if source[i] != '\\' || q != unquoted && !strings.Contains(string(q), source[i+1:i+2]) {
			continue
		}
		if start < i {
			x.add(text.Slice(start, i), q)
		}
		i++
		if start = i; source[i] == '\n' {
			start++
		} else if x.purpose == toPattern && q == unquoted {
			start--
		}
	}
	if start < len(source) {
		x.add(text.From(start), q)
	}
}

func (e *evaluator) singleQuoted(p *syntax.SglQuoted) job.Text {
	opening := len("'")
	if p.Dollar {
		opening = len("$'")
	}
	text := e.script.Between(e.script.Offset(p.Left)+opening, e.script.Offset(p.Right))
	if p.Dollar {
		return interpretEscapes(text)
	}
	return text
}

// interpretEscapes knows the escapes that separate words. Any other makes the text unknown.
func interpretEscapes(text job.Text) job.Text {
	if !strings.Contains(text.String(), `\`) {
		return text
	}
	plain := strings.ReplaceAll(strings.ReplaceAll(text.String(), `\n`, "\n"), `\t`, "\t")
	if strings.Contains(plain, `\`) {
		plain = job.Hole
	}
	return job.Literal(plain, text.Span())
}

// addExpanded adds the result of an expansion, which is split into fields unless it is quoted.
func (e *evaluator) addExpanded(x *expansion, text job.Text, q quoting) {
	e.steps -= text.Len() / bytesPerStep
	if q != unquoted || x.purpose != toFields {
		x.add(text, q)
		return
	}
	separators := e.separators()
	for source, start := text.String(), 0; start < len(source); {
		length := strings.IndexAny(source[start:], separators)
		if length < 0 {
			x.add(text.From(start), q)
			return
		}
		if length > 0 {
			e.steps--
			x.add(text.Slice(start, start+length), q)
		}
		x.endField()
		start += length + 1
	}
}

// splitFields cuts text as an unquoted expansion is cut.
func (e *evaluator) splitFields(text job.Text) []job.Text {
	x := &expansion{purpose: toFields}
	e.addExpanded(x, text, unquoted)
	x.endField()
	return x.fields
}

// separators returns the value of IFS.
func (e *evaluator) separators() string {
	if v, _ := e.visible(e.own.separators).onlyValue(); len(v.words) == 1 && v.words[0].Known() {
		return v.words[0].String()
	}
	return code.Blanks
}
