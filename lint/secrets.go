package lint

import (
	"slices"
	"sort"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/lint/redact"
)

// secrets holds, for each file and in order, where the secret parts of settings are written. That finds
// what no pattern can, such as a password in a variable with an innocent name.
type secrets map[string][]job.Span

func findSecrets(l *library, jobs []*job.Job) secrets {
	found := secrets{}
	for _, r := range l.readings {
		found.addFacts(&r.Facts)
	}
	for _, j := range jobs {
		// The job's program may be one that was evaluated again, for these arguments.
		if j.Launch != nil && len(j.Launch.Arguments) > 0 {
			found.addProgram(j.Program)
		}
	}
	for name, spans := range found {
		slices.SortFunc(spans, job.Span.Compare)
		found[name] = slices.Compact(spans)
	}
	return found
}

func (s secrets) addFacts(facts *job.Facts) {
	if facts.Defaults != nil {
		s.addLayers(*facts.Defaults)
	}
	s.addProgram(facts.Program)
	for _, launch := range facts.Launches {
		s.addLayers(launch.Layers...)
		s.addProgram(launch.Program)
	}
}

func (s secrets) addProgram(program *job.Program) {
	if program == nil {
		return
	}
	s.addLayers(program.Options...)
	for _, steps := range program.AllSteps() {
		for _, step := range steps {
			s.addLayers(step.Layer)
			if step.Submit != nil {
				s.addLayers(step.Submit.Layers...)
			}
		}
	}
}

func (s secrets) addLayers(layers ...job.Layer) {
	for _, layer := range layers {
		for _, setting := range layer.Settings {
			for _, secret := range setting.Secrets() {
				for _, literal := range secret.Split(job.Hole) {
					if literal.Len() == 0 {
						continue
					}
					for _, at := range literal.Spans() {
						s[at.Path] = append(s[at.Path], at)
					}
				}
			}
		}
	}
}

// maskLine hides the secrets in a line of a file, and keeps its length.
func (s secrets) maskLine(line job.Text) string {
	if line.Len() == 0 {
		return ""
	}
	first, last := line.Slice(0, 1).Span(), line.From(line.Len()-1).Span()
	masked := []byte(redact.Line(line.String()))
	spans := s[first.Path]
	for _, at := range spans[sort.Search(len(spans), func(i int) bool { return spans[i].End > first.Start }):] {
		if at.Start >= last.End {
			break
		}
		redact.Fill(masked[offsetOf(line, at.Start):offsetOf(line, at.End)])
	}
	return string(masked)
}

// maskFile hides the secrets in a whole file.
func (s secrets) maskFile(source *job.Source) string {
	var masked strings.Builder
	for line := range strings.Lines(source.Data) {
		content := strings.TrimRight(line, "\r\n")
		masked.WriteString(s.maskLine(source.Text(masked.Len(), masked.Len()+len(content))))
		masked.WriteString(line[len(content):])
	}
	return masked.String()
}

// maskProse hides secrets in a message about a setting, and marks what is unknown.
func maskProse(text string, about *job.Entry) string {
	if about != nil {
		text = maskOccurrences(text, about.Setting, minQuotedSecret)
	}
	return strings.ReplaceAll(redact.Prose(text), job.Hole, unknownMark)
}

// showValue returns a setting's value as it may be printed.
func showValue(setting job.Setting) string {
	return strings.ReplaceAll(redact.Line(maskOccurrences(setting.Value.String(), setting, 1)), job.Hole, unknownMark)
}

const (
	unknownMark = "…"
	// A shorter secret, such as "spark", is in a message as a word of its own; masking would give it away.
	minQuotedSecret = 6
)

func maskOccurrences(text string, setting job.Setting, minLength int) string {
	hidden := setting.Secrets()
	// What an excerpt of the setting would mask stays masked where the value stands alone.
	if pair := setting.Key + "=" + setting.Value.String(); hidden == nil && redact.Prose(pair) != pair {
		hidden = []job.Text{setting.Value}
	}
	for _, secret := range hidden {
		for literal := range strings.SplitSeq(secret.String(), job.Hole) {
			if len(literal) >= minLength {
				text = strings.ReplaceAll(text, literal, redact.Mask)
			}
		}
	}
	return text
}
