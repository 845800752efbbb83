// Package submit reads the command lines that start Spark applications: spark-submit, the shells that wrap
// it, and plain python. Words may have holes, and what cannot be seen is never a fault.
package submit

import (
	"path"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell"
	"github.com/sparkvet/sparkvet/spark"
)

// Starts reports whether a program of this name may start an application.
func Starts(name string) bool {
	return IsTool(name) || isPython(name) || LanguageOf(name) == job.Python
}

// Begins reports whether two words are spark-submit and one of its options, which leaves no doubt that a
// command starts there.
func Begins(program, first job.Text) bool {
	return strings.HasSuffix(program.String(), "-submit") && IsTool(path.Base(program.String())) && isKnownOption(first)
}

// Read returns the launch that a command makes, if it makes one.
func Read(command *shell.Command) (job.Launch, bool) {
	t, ok := toolNamed(command.Name)
	if !ok {
		return readPython(command)
	}
	p := parse(command, t.form)
	p.launch.Via = t.name
	if t.form == interactive {
		p.launch.Start, p.launch.Language = job.Attached, t.language
	}
	return p.launch, !p.runsNothing
}

// Arguments reads the words after spark-submit, which is written or implied at a place.
func Arguments(at job.Span, words []job.Text) job.Launch {
	return parse(implied(at, words), submitting).launch
}

// ShellArguments reads the value of PYSPARK_SUBMIT_ARGS, which pyspark passes to spark-submit to start the JVM.
func ShellArguments(value job.Text) job.Launch {
	words := shell.Split(value)
	last := len(words) - 1
	complete := last >= 0 && words[last].String() == spark.PySparkShell
	if complete {
		words = words[:last]
	}
	p := parse(implied(value.Span(), words), optionsOnly)
	p.launch.Via, p.launch.Language = spark.SubmitArgsVariable, job.Python
	// The word works wherever it stands, and an unknown part may hold it.
	if !strings.Contains(value.String(), spark.PySparkShell) && (last < 0 || !mayHoldMore(words[last])) {
		p.fault(job.NoPySparkShell, value, "")
	}
	return p.launch
}

// mayHoldMore reports whether a word ends in an unknown part that is not evidently a value, as in key=....
func mayHoldMore(word job.Text) bool {
	return !strings.Contains(word.String(), "=") && (strings.HasSuffix(word.String(), job.Hole) || word.Known() && isVague(word))
}

func implied(at job.Span, words []job.Text) *shell.Command {
	return &shell.Command{At: at, Words: append([]job.Text{job.Literal(tools[0].name, at)}, words...)}
}

// LanguageOf tells an application's language by its name, as spark-submit does.
func LanguageOf(application string) job.Language {
	switch path.Ext(application) {
	case ".py":
		return job.Python
	case ".jar":
		return job.JVM
	case ".R", ".r":
		return job.R
	}
	return ""
}
