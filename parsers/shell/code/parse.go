package code

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/tree"
)

const (
	// maxScriptBytes bounds the syntax tree, which takes some fifty times as much memory.
	maxScriptBytes = 8 << 20
	// maxRecoveries is the number of syntax errors after which the rest of a script is given up.
	maxRecoveries = 30
)

// Parse reads past a syntax error by blanking the first line of the statement that has it, so that the
// statements inside are still found.
func Parse(text job.Text) *Script {
	if text.Len() > maxScriptBytes {
		s := &Script{Text: text}
		s.giveUp(0, fmt.Sprintf("the script is larger than %d MiB", maxScriptBytes>>20))
		return s
	}
	text = text.Clean()
	s := &Script{Text: MaskTemplates(text)}
	source := maskKeys(tree.ValidUTF8(s.Text.String()))
	for recoveries := 0; ; recoveries++ {
		statements, err := parseStatements(source)
		s.Statements = statements
		if err == nil {
			return s
		}
		if !s.Broken && !isTemplate(text.String()) {
			s.Error = s.syntaxError(err)
		}
		s.Broken = true
		start := 0
		if len(statements) > 0 {
			start = s.statementEnd(statements[len(statements)-1])
		}
		if recoveries == maxRecoveries {
			s.giveUp(start, fmt.Sprintf("the script is not read past its first %d syntax errors", maxRecoveries))
			return s
		}
		source = blankCommand(source, start)
	}
}

func (s *Script) giveUp(from int, reason string) {
	line, _, _ := s.Text.From(from).TrimSpace().Cut("\n")
	s.Unread = []job.Gap{{At: line.Span(), Reason: reason}}
}

var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

func parseStatements(source string) ([]*syntax.Stmt, error) {
	parser := parsers.Get().(*syntax.Parser)
	defer parsers.Put(parser)
	var statements []*syntax.Stmt
	for statement, err := range parser.StmtsSeq(strings.NewReader(source)) {
		if err != nil {
			return statements, err
		}
		statements = append(statements, statement)
	}
	return statements, nil
}

// blankCommand replaces the first line of code from an offset on, and its continuations, with spaces.
func blankCommand(source string, start int) string {
	end := start
	for end < len(source) {
		line, next := lineAt(source, end)
		end = next
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' && !strings.HasSuffix(line, `\`) {
			break
		}
	}
	blanked := []byte(source)
	for i := start; i < end; i++ {
		if blanked[i] != '\n' {
			blanked[i] = ' '
		}
	}
	return string(blanked)
}

// syntaxError returns nil for the syntax of another shell, and for arithmetic, which bash reads only once it
// has been expanded.
func (s *Script) syntaxError(err error) *job.SyntaxError {
	failure, ok := errors.AsType[syntax.ParseError](err)
	if !ok || strings.Contains(failure.Text, "arithmetic") {
		return nil
	}
	start := s.Offset(failure.Pos)
	line, _ := lineAt(s.Text.String(), start)
	word := strings.IndexAny(line+" ", Blanks)
	return &job.SyntaxError{At: s.Text.Slice(start, start+word).Span(), Message: failure.Text}
}

// maskKeys makes a name of each subscript like [spark.executor.memory], which the parser would read as
// arithmetic. Words are taken from the original.
func maskKeys(source string) string {
	var masked []byte
	for start := 0; ; {
		i := strings.IndexByte(source[start:], '[')
		if i < 0 {
			return cmp.Or(string(masked), source)
		}
		start += i + 1
		length := strings.IndexFunc(source[start:], func(c rune) bool { return !isKeyCharacter(c) })
		if length > 0 && source[start+length] == ']' && strings.ContainsAny(source[start:start+length], ".:") {
			if masked == nil {
				masked = []byte(source)
			}
			copy(masked[start:], strings.Repeat("_", length))
		}
	}
}
