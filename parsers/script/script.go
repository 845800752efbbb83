// Package script reads shell scripts, spark-env.sh among them.
package script

import (
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/command"
	"github.com/sparkvet/sparkvet/parsers/shell/code"
)

// Reader takes scripts by their extension or their #! line.
var Reader = job.Reader{
	Takes:      code.IsScript,
	Interprets: code.Interprets,
	Concerns:   command.Concerns,
	Read:       command.File,
	Directives: code.Directives,
}
