package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"mvdan.cc/sh/v3/syntax"
)

// A script is parsed text. The positions in its statements are offsets into text.
type script struct {
	// path is set for a whole file, and verbatim if text is that file's, byte for byte.
	path     string
	verbatim bool
	// runnable is set for a file that is evaluated by itself too.
	runnable bool
	// fromRoot is the path as the script knows it.
	fromRoot   job.Text
	text       job.Text
	statements []*syntax.Stmt
	// broken is set if there is a syntax error, and err too unless the text is a template or another dialect.
	broken bool
	err    *job.SyntaxError
	// unread holds where and why the text was given up, if it was.
	unread []job.Gap
}

// IsScript reports whether a path has a shell script's extension.
func IsScript(name string) bool {
	return slices.Contains([]string{".sh", ".bash", ".ksh", ".zsh", ".sbatch", ".slurm"}, path.Ext(name))
}

// Interprets reports whether a #! line names a shell.
func Interprets(shebang string) bool {
	words := strings.Fields(strings.TrimPrefix(shebang, "#!"))
	return slices.ContainsFunc(words, func(word string) bool { return isShell(path.Base(word)) })
}

// HasShebang reports whether a file starts with the #! line of a shell.
func HasShebang(source *job.Source) bool {
	first, _ := lineAt(strings.TrimPrefix(source.Data, "\uFEFF"), 0)
	return strings.HasPrefix(first, "#!") && Interprets(first)
}

func isRunnable(source *job.Source) bool { return IsScript(source.Path) || HasShebang(source) }

func isShell(name string) bool {
	return slices.Contains([]string{"sh", "bash", "ash", "dash", "ksh", "zsh"}, name)
}

// statementEnd is where a statement ends, here-documents included.
func (s *script) statementEnd(statement *syntax.Stmt) int {
	end := s.offset(statement.End())
	for _, redirect := range statement.Redirs {
		if redirect.ClosePos.IsValid() {
			_, next := lineAt(s.text.String(), s.offset(redirect.ClosePos))
			end = max(end, next)
		}
	}
	return end
}

func (s *script) offset(position syntax.Pos) int { return min(int(position.Offset()), s.text.Len()) }

// end is where a node ends, without an escaped line end that follows it.
func (s *script) end(node syntax.Node) int {
	source := s.text.String()[:s.offset(node.End())]
	return len(strings.TrimSuffix(source, "\\\n"))
}

func (s *script) slice(node syntax.Node) job.Text {
	return s.between(s.offset(node.Pos()), s.end(node))
}

// literal is slice with an escaped line end left in.
func (s *script) literal(node syntax.Node) job.Text {
	return s.between(s.offset(node.Pos()), s.offset(node.End()))
}

func (s *script) between(start, end int) job.Text { return s.text.Slice(min(start, end), end) }

func (s *script) span(node syntax.Node) job.Span {
	if s.verbatim {
		end := s.end(node)
		return job.Span{Path: s.path, Start: min(s.offset(node.Pos()), end), End: end}
	}
	return s.slice(node).Span()
}
