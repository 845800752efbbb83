package manifest

import (
	"path"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell"
	"github.com/sparkvet/sparkvet/parsers/tree"
)

// envFile reads the NAME=value lines of a file beside the compose file, if the project has it.
func (f *file) envFile(name string) []shell.Variable {
	source := f.project.Open(path.Join(f.dir, name))
	if source == nil {
		return nil
	}
	var variables []shell.Variable
	for _, line := range source.Whole().Clean().Split("\n") {
		line, _ = line.TrimSpace().CutPrefix("export ")
		line, _, _ = line.Cut(" #")
		if name, value, ok := line.Cut("="); ok && !strings.HasPrefix(name.String(), "#") {
			value = tree.Variables(unquoted(value.TrimSpace()), nil)
			variables = append(variables, shell.Variable{Name: name.TrimSpace(), Value: value})
		}
	}
	return variables
}

func unquoted(value job.Text) job.Text {
	for _, quote := range [...]string{`"`, `'`} {
		if rest, opened := value.CutPrefix(quote); opened && strings.HasSuffix(rest.String(), quote) {
			return rest.Slice(0, rest.Len()-len(quote))
		}
	}
	return value
}
