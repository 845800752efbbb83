package submit

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

func optionOf(word job.Text) (spark.SubmitOption, bool) {
	if !isOption(word) {
		return spark.SubmitOption{}, false
	}
	name, _ := spark.CutSubmitOption(word.String())
	return spark.SubmitOptionNamed(name)
}

func isKnownOption(word job.Text) bool {
	_, known := optionOf(word)
	return known
}

// isOption also holds for the dashes that word processors put in place of hyphens.
func isOption(word job.Text) bool {
	text := word.String()
	return strings.HasPrefix(text, "-") || strings.HasPrefix(text, "–") || strings.HasPrefix(text, "—")
}

// isVague reports whether a word has a hole, or a placeholder that something else will fill in.
func isVague(word job.Text) bool {
	text := word.String()
	return strings.ContainsAny(text, job.Hole+"<{$%") || strings.HasPrefix(text, "[") || strings.HasPrefix(text, "@") ||
		strings.HasSuffix(text, "...") || strings.HasPrefix(text, "__") && strings.HasSuffix(text, "__")
}

// continues reports whether a line that starts with a word reads as more of a command.
func continues(word job.Text) bool {
	text := word.String()
	return isOption(word) || LanguageOf(text) != "" || strings.HasPrefix(text, "$") || strings.HasPrefix(text, job.Hole)
}

// countOptions estimates the number of options before the application.
func countOptions(words []job.Text) (n int) {
	for i, word := range words {
		if i > 0 && LanguageOf(word.String()) != "" && !isOption(word) && !isOption(words[i-1]) {
			break
		}
		if strings.HasPrefix(word.String(), "--") {
			n++
		}
	}
	return n
}
