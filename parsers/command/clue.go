package command

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/internal/match"
	"github.com/sparkvet/sparkvet/parsers/marker"
	"github.com/sparkvet/sparkvet/parsers/request"
	"github.com/sparkvet/sparkvet/parsers/shell/code"
	"github.com/sparkvet/sparkvet/parsers/submit"
	"github.com/sparkvet/sparkvet/spark"
)

// pysparkWord is a marker only where it may be the program. Far more often it is a package, or part of a name.
const pysparkWord = "pyspark"

var markers = marker.Lazy(func() []string {
	environment := []string{"SPARK_LOCAL_DIRS", "spark-class", "SPARK_DRIVER_", "SPARK_EXECUTOR_"}
	return slices.DeleteFunc(slices.Concat(submit.Markers, request.CLIMarkers, environment), func(m string) bool { return m == pysparkWord })
})

var settingMarkers = marker.Lazy(func() []string {
	return []string{
		"spark.", "-submit", "_SUBMIT", "--conf", "SPARK_CONF", "SPARK_LOCAL_DIRS", "SPARK_OPT",
		"EXECUTOR", "executor", "MASTER", "master", "_MEM", "MEMORY", "memory", "CORES", "cores",
	}
})

// showsSettings reports whether some code may set Spark's options, or variables that are named after them.
func showsSettings(text string) bool { return settingMarkers().In(text) }

// showsLaunch reports whether some code names a program or a variable of Spark's, or a request for a job.
func showsLaunch(text string) bool {
	if strings.Contains(text, "<<") && request.Marked(text) {
		return true
	}
	if !markers().In(text) && !strings.Contains(text, pysparkWord) {
		return false
	}
	for line := range codeLines(text) {
		if markers().In(line) || mayRunPySpark(line) {
			return true
		}
	}
	return false
}

func mayRunPySpark(line string) bool {
	if !strings.Contains(line, pysparkWord) {
		return false
	}
	for command := range strings.FieldsFuncSeq(line, func(c rune) bool { return c == ';' || c == '&' }) {
		for name := range names(command) {
			if name == "install" {
				break
			}
			if submit.IsTool(strings.Trim(name, "-}")) {
				return true
			}
		}
	}
	return false
}

// codeLines yields the lines that are not comments.
func codeLines(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(strings.TrimPrefix(text, spark.ByteOrderMark)) {
			if line = strings.TrimLeft(line, " \t-"); !strings.HasPrefix(line, "#") && !yield(line) {
				return
			}
		}
	}
}

// anyProgram stands for a Python file or module whose name is not written out. No file has this name.
const anyProgram = "/"

// namedFiles yields the base names of the files that a script may run or read in.
func namedFiles(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range codeLines(text) {
			if !onlyHandlesFiles(line) && !filesInLine(line, yield) {
				return
			}
		}
	}
}

// onlyHandlesFiles reports whether a line is one command, which runs none of the files that it names.
func onlyHandlesFiles(line string) bool {
	switch program, _, _ := strings.Cut(strings.TrimPrefix(line, "@"), " "); program {
	case "cp", "mv", "rm", "ln", "chmod", "chown", "mkdir", "touch", "sed", "grep", "diff", "tar", "zip", "scp", "rsync",
		"wget", "gsutil", "aws", "hdfs", "hadoop":
		return !strings.ContainsAny(line, ";&|(`")
	}
	return false
}

func filesInLine(line string, yield func(string) bool) bool {
	runsPython, readsIn := strings.Contains(line, "-m") && mayRunPython(line), mayReadIn(line)
	previous, more := "", true
	for name := range names(line) {
		// A name may be the default of a variable, as in ${JOB:-report.py}.
		name = strings.TrimSuffix(name, "}")
		extension := path.Ext(name)
		isModule := previous == "-m" && runsPython
		switch {
		case (isModule || extension == ".py") && strings.ContainsAny(name, "$*{}%"):
			more = yield(anyProgram)
		case isModule:
			more = yield(name[strings.LastIndex(name, ".")+1:]+".py") && yield("__main__.py")
		case strings.HasPrefix(name, "$") || strings.HasPrefix(name, "--"):
		case extension == "" || extension == ".py" || code.IsScript(name) || readsIn:
			more = yield(strings.TrimPrefix(name, "-"))
		}
		if !more {
			return false
		}
		previous = name
	}
	return true
}

// mayReadIn reports whether a line may source or include a file, which can have any extension.
func mayReadIn(line string) bool {
	return strings.Contains(line, "source ") || strings.Contains(line, ". ") || strings.HasPrefix(line, "include ")
}

func mayRunPython(line string) bool {
	return match.Any(line, "py", "PY", " run ")
}

// importedNames yields each part of the names in the import statements of Python code.
func importedNames(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(text) {
			keyword, rest, _ := strings.Cut(strings.TrimLeft(line, " \t"), " ")
			if keyword != "import" && keyword != "from" {
				continue
			}
			for name := range strings.FieldsFuncSeq(rest, func(c rune) bool { return c == '.' || c < 0x80 && endsName(byte(c)) }) {
				if name != "import" && name != "as" && !yield(name) {
					return
				}
			}
		}
	}
}

// names yields the runs of bytes that may be the base name of a file.
func names(line string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for start, end := 0, 0; end < len(line); start = end + 1 {
			for end = start; end < len(line) && !endsName(line[end]); {
				end++
			}
			if start < end && !yield(line[start:end]) {
				return
			}
		}
	}
}

var punctuation = [256]bool{
	'!': true, '"': true, '#': true, '&': true, '\'': true, '(': true, ')': true, ',': true, '/': true, ':': true, ';': true,
	'<': true, '=': true, '>': true, '?': true, '@': true, '[': true, '\\': true, ']': true, '`': true, '|': true,
}

func endsName(c byte) bool { return c <= ' ' || punctuation[c] }
