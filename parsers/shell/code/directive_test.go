package code

import (
	"strings"
	"testing"

	"github.com/sparkvet/sparkvet/job"
)

func TestDirectives(t *testing.T) {
	const mark = "# " + job.DirectiveMark + " ignore[x]"
	for _, test := range []struct {
		find           func(*job.Source) []job.Directive
		source, covers string
	}{
		{Directives, "a\n" + mark + "\n# more\ngo \\\r\n  b\nc", "go \\\r\n  b"},
		{Directives, "a\ngo \\\n  b " + mark + "\nc", "go \\\n  b"},
		{Directives, "if x; then\n  A=1 " + mark + "\n  b\nfi", "A=1"},
		{Directives, "o=(\n  " + mark + "\n  -a 1\n  -b 2\n)", "-a 1"},
		{Directives, "echo \"" + mark + "\"\nb", ""},
		{LineDirectives, mark + "\nRUN a \\\n  b\nRUN c", "RUN a \\\n  b"},
		{LineDirectives, mark + "\nall:\n\ta\n\tb\nnext:", "all:\n\ta\n\tb"},
		{LineDirectives, "all:\n\t" + mark + "\n\ta\n\tb", "\ta"},
	} {
		var covered []string
		for _, directive := range test.find(&job.Source{Path: "f", Data: test.source}) {
			covered = append(covered, test.source[directive.Covers.Start:directive.Covers.End])
		}
		if got := strings.Join(covered, ""); got != test.covers {
			t.Errorf("%q: covers %q, want %q", test.source, got, test.covers)
		}
	}
}
