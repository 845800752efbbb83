package shell

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"
	"sync"
	"unicode/utf8"
	"weak"

	"github.com/sparkvet/sparkvet/job"
	"mvdan.cc/sh/v3/syntax"
)

const (
	// maxScriptBytes bounds the syntax tree, which takes some fifty times as much memory.
	maxScriptBytes = 8 << 20
	// maxRecoveries is the number of syntax errors after which the rest of a script is given up.
	maxRecoveries = 30
)

// A parsedFile holds the syntax tree of a file. Most files are evaluated once, and then the collector may have it.
type parsedFile struct {
	sync.Mutex
	tree weak.Pointer[script]
	// kept holds on to the tree of a file that other scripts run or read in.
	kept *script
}

// scriptOf returns a file's syntax tree, which is kept for good if it is shared.
func scriptOf(source *job.Source, shared bool) *script {
	file := job.Parsed(source, func(*job.Source) *parsedFile { return new(parsedFile) })
	file.Lock()
	defer file.Unlock()
	s := file.tree.Value()
	if s == nil {
		s = parseFile(source)
		file.tree = weak.Make(s)
	}
	if shared {
		file.kept = s
	}
	return s
}

func parseFile(source *job.Source) *script {
	s := parse(source.Text(0, len(source.Data)))
	s.path, s.verbatim = source.Path, s.text.String() == source.Data
	s.fromRoot, s.runnable = FromRoot(s.path), isRunnable(source)
	if s.isZsh() {
		s.err = nil
	}
	return s
}

// isZsh reports whether a script is in a dialect that has syntax of its own.
func (s *script) isZsh() bool {
	first, _ := lineAt(s.text.String(), 0)
	return path.Ext(s.path) == ".zsh" || strings.HasPrefix(first, "#!") && strings.Contains(first, "zsh")
}

// parse reads past a syntax error by blanking the first line of the statement that has it, so that the
// statements inside are still found.
func parse(text job.Text) *script {
	if text.Len() > maxScriptBytes {
		s := &script{text: text}
		s.giveUp(0, fmt.Sprintf("the script is larger than %d MiB", maxScriptBytes>>20))
		return s
	}
	text = Clean(text)
	s := &script{text: maskTemplates(text)}
	source := maskKeys(validUTF8(s.text.String()))
	for recoveries := 0; ; recoveries++ {
		statements, err := parseStatements(source)
		s.statements = statements
		if err == nil {
			return s
		}
		if !s.broken && !isTemplate(text.String()) {
			s.err = s.syntaxError(err)
		}
		s.broken = true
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

func (s *script) giveUp(from int, reason string) {
	line, _, _ := s.text.From(from).TrimSpace().Cut("\n")
	s.unread = []job.Gap{{At: line.Span(), Reason: reason}}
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
func (s *script) syntaxError(err error) *job.SyntaxError {
	failure, ok := errors.AsType[syntax.ParseError](err)
	if !ok || strings.Contains(failure.Text, "arithmetic") {
		return nil
	}
	start := s.offset(failure.Pos)
	line, _ := lineAt(s.text.String(), start)
	word := strings.IndexAny(line+" ", blanks)
	return &job.SyntaxError{At: s.text.Slice(start, start+word).Span(), Message: failure.Text}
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

// validUTF8 replaces the bytes that the parser refuses, one for one. Words are taken from the original.
func validUTF8(source string) string {
	if utf8.ValidString(source) {
		return source
	}
	valid := []byte(source)
	for i, r := range source {
		if r == utf8.RuneError && !strings.HasPrefix(source[i:], string(utf8.RuneError)) {
			valid[i] = '_'
		}
	}
	return string(valid)
}
