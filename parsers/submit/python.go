package submit

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell"
)

func isPython(name string) bool {
	if strings.HasPrefix(name, "$") {
		name = strings.ToLower(programVariable(name))
		name = name[strings.LastIndexAny(name, "$_")+1:]
	}
	switch strings.TrimRight(strings.TrimSuffix(name, ".exe"), "0123456789.") {
	case "python", "ipython", "pypy", "py":
		return true
	}
	return false
}

// readPython reads `python job.py`, `python -m package.job` and `./job.py`.
func readPython(command *shell.Command) (job.Launch, bool) {
	launch := job.Launch{At: command.At, Via: "python", Start: job.Interpreted, Language: job.Python}
	words := command.Words
	if LanguageOf(command.Name) != job.Python {
		if !isPython(command.Name) {
			return job.Launch{}, false
		}
		words, launch.Module = skipInterpreterOptions(words[1:])
	}
	if len(words) == 0 || !launch.Module && LanguageOf(words[0].String()) != job.Python || launch.Module && !words[0].Known() {
		return job.Launch{}, false
	}
	launch.Application, launch.Arguments = words[0], words[1:]
	return launch, true
}

// skipInterpreterOptions returns the words from the script or module on, and none for code given inline.
func skipInterpreterOptions(words []job.Text) (rest []job.Text, module bool) {
	for len(words) > 0 {
		switch word := words[0].String(); {
		case word == "-" || strings.HasPrefix(word, "-c"):
			return nil, false
		case word == "-m" || word == "-um":
			return words[1:], true
		case strings.HasPrefix(word, "-m"):
			return append([]job.Text{words[0].From(len("-m"))}, words[1:]...), true
		case (word == "-W" || word == "-X") && len(words) > 1:
			words = words[2:]
		case strings.HasPrefix(word, "-") || word == job.Hole:
			words = words[1:]
		default:
			return words, false
		}
	}
	return nil, false
}
