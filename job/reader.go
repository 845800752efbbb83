package job

import "strings"

// Reader turns one kind of file into facts.
type Reader struct {
	// Takes decides by path alone whether a file is of this kind.
	Takes func(path string) bool
	// Interprets decides the same for a file without an extension, by its #! line. It may be nil.
	Interprets func(shebang string) bool
	// Concerns is a quick byte search for whether the file can matter. It must not keep data.
	Concerns func(path string, data []byte) bool
	// MaxBytes, unless it is 0, is the size above which a file is taken for data and does not matter.
	MaxBytes int64
	// JudgesEncoding is set if Read itself says what becomes of a file in UTF-16. Any other reader is spared them.
	JudgesEncoding bool
	Read           func(Project, *Source) Facts
	// Loads is a quick search for the modules that a file may load, and MayLaunch one for
	// whether it may launch anything. Both are nil for files that are not programs.
	Loads     func(path string, data []byte) []Module
	MayLaunch func(data []byte) bool
	// Directives finds the comments that are addressed to sparkvet. It may be nil.
	Directives func(*Source) []Directive
	// Excerpt returns the line to show for a span, where that is not the physical line. It may be nil.
	Excerpt func(*Source, Span) Text
}

// A Module is the last two segments of a module's path, which tell most namesakes apart. It is a hash, since a
// large project has tens of thousands of imports, and to take one module for another only costs time.
type Module uint32

// AnyModule is what a file loads if a search cannot tell.
const AnyModule Module = 0

// ModuleIn returns the module with a name in a package, which may be "".
func ModuleIn(parent, name string) Module {
	const prime = 16777619 // as in FNV
	hash := Module(len(parent))
	for _, segment := range [...]string{parent, name} {
		for i := range len(segment) {
			hash = (hash ^ Module(segment[i])) * prime
		}
	}
	return hash
}

// Facts is what one file says.
type Facts struct {
	Launches []Launch
	// Defaults is set for a properties file (Origin Defaults) and for spark-env.sh (Origin Environment).
	Defaults *Layer
	Program  *Program
	Errors   []SyntaxError
	Gaps     []Gap
}

// Add takes over the launches, errors and gaps of a part of the file.
func (f *Facts) Add(part Facts) {
	f.Launches = append(f.Launches, part.Launches...)
	f.Errors = append(f.Errors, part.Errors...)
	f.Gaps = append(f.Gaps, part.Gaps...)
}

// SyntaxError is a reason why a file, or a part of it, cannot be read.
type SyntaxError struct {
	At      Span
	Message string
	// Minor is set where no job is known to fail for it: Python 2, or a program that nothing launches.
	Minor bool
	// IfNeeded is set in a file that shows no sign of Spark: the error is reported only if a job runs the file.
	IfNeeded bool
}

// DirectiveMark is in every comment that is addressed to sparkvet.
const DirectiveMark = "sparkvet:"

// Directive is a comment that is addressed to sparkvet.
type Directive struct {
	// Text is the comment, from its # on.
	Text Text
	// Covers is the statement, command or entry on the comment's line or, if it stands alone, the next one.
	Covers Span
}

// IsDirective reports whether a comment is addressed to sparkvet.
func IsDirective(comment string) bool { return strings.Contains(comment, DirectiveMark) }
