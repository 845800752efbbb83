package command

import (
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/request"
	"github.com/sparkvet/sparkvet/parsers/submit"
)

// interest is the shell.Interest in what starts or configures Spark.
type interest struct{ Context }

func (interest) InProgram(name string) bool {
	return submit.Starts(name) || request.IsCLI(name) || isDaemon(name)
}

func (interest) InDocument(program string) bool         { return request.TakesDocument(program) }
func (interest) InVariable(name string) bool            { return isSparkVariable(name) }
func (interest) InCommand(program, first job.Text) bool { return submit.Begins(program, first) }
func (i interest) InScript(source *job.Source) bool     { return fileMayLaunch(i.Project, source) }
func (i interest) InWords(words ...job.Text) bool       { return i.mayLaunch(words...) }
func (interest) InCode(text string) bool                { return showsSettings(text) }
