package submit

import (
	"path"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

func (p *parser) readApplication() {
	if p.next == len(p.Words) || p.Words[p.next].Len() == 0 || p.Words[p.next].String()[0] == ' ' {
		p.noteNoApplication()
		return
	}
	application := p.Words[p.next]
	p.launch.Application, p.launch.Arguments = application, p.Words[p.next+1:]
	if language := LanguageOf(application.String()); language != "" {
		p.launch.Language = language
	} else if isVague(application) && !strings.Contains(application.String(), "/") {
		p.open(application)
		return
	}
	p.noteLateOptions()
}

// isStray reports whether the first word that is no option cannot be meant as the application, since it
// reads as more of the last option's value and the real application follows.
func (p *parser) isStray(word job.Text) bool {
	text := word.String()
	switch {
	case p.lastOption == "" || isVague(word) || strings.TrimSpace(text) == "" || text[0] == ' ' || !p.applicationFollows(true):
		return false
	case strings.HasSuffix(p.Words[p.next-1].String(), ","), strings.HasPrefix(text, spark.Prefix) && strings.Contains(text, "="):
		return true
	}
	// With --class, the word need not name a file.
	return p.launch.Language != job.JVM && path.Ext(text) == "" && !strings.Contains(text, "/") && text != spark.PySparkShell
}

// noteStray reports the first stray word, unless an earlier fault explains it.
func (p *parser) noteStray(word job.Text) {
	if !p.isBroken() {
		p.fault(job.StrayWord, word, p.lastOption)
	}
	p.open(word)
}

// standsForOptions decides whether an unknown word comes before the application, or is it.
func (p *parser) standsForOptions(word job.Text) bool {
	if LanguageOf(word.String()) != "" || strings.Contains(word.String(), "/") {
		return false
	}
	for _, later := range p.Words[p.next+1 : min(p.next+1+maxLookahead, len(p.Words))] {
		option, known := optionOf(later)
		switch {
		case isOption(later):
			return known && (!option.Common || p.applicationFollows(false))
		case LanguageOf(later.String()) != "":
			return true
		case !isVague(later):
			return false
		}
	}
	return false
}

// maxLookahead is the number of words searched for the application, from a word that may be it.
const maxLookahead = 256

// applicationFollows reports whether the words ahead are spark-submit's options up to an application,
// which must be evident from its name if certain is set.
func (p *parser) applicationFollows(certain bool) bool {
	for i := p.next + 1; i < min(p.next+1+maxLookahead, len(p.Words)); i++ {
		word := p.Words[i]
		option, known := optionOf(word)
		_, inline := spark.CutSubmitOption(word.String())
		switch {
		case !known && certain && !isOption(word) && LanguageOf(word.String()) == "":
			// More stray words.
		case !known:
			return !isOption(word) && (isVague(word) || LanguageOf(word.String()) != "")
		case !option.Switch && !inline:
			i++
		}
	}
	return false
}

func (p *parser) noteNoApplication() {
	vague := slices.IndexFunc(p.Words[1:], isVague)
	switch cut := p.Cut; {
	case p.runsNothing:
	case continues(cut.Rest):
		// An option that lacks its value lacks it for the same reason.
		p.launch.Faults = slices.DeleteFunc(p.launch.Faults, func(f job.Fault) bool { return f.Kind == job.MissingValue })
		p.launch.Faults = append(p.launch.Faults, job.Fault{Kind: job.NoApplication, Word: job.Literal(p.launch.Via, p.At), Cut: cut})
		// The options beyond the cut are meant to apply, so no rule should ask for them.
		p.open(cut.Rest)
	case len(p.Words) == 1:
		p.runsNothing = true
	case vague >= 0:
		// An unknown value may split into more words.
		p.open(p.Words[1+vague])
	case !p.isBroken():
		p.fault(job.NoApplication, job.Literal(p.launch.Via, p.At), "")
	}
}
