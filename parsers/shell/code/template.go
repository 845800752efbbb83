package code

import (
	"strings"
	"unicode"

	"github.com/sparkvet/sparkvet/internal/match"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/tree"
)

// MaskTemplates turns what a template engine or a reader is meant to replace into holes.
func MaskTemplates(text job.Text) job.Text {
	if strings.Contains(text.String(), "{%") {
		text = joinTemplateStatements(text)
	}
	if strings.Contains(text.String(), "{{") || strings.Contains(text.String(), "{%") {
		text = tree.Jinja(text)
	}
	return mask(mask(text, "<", placeholderLength), "${", propertyLength)
}

// joinTemplateStatements keeps a line that holds only a {% statement %} from ending a continued command.
func joinTemplateStatements(text job.Text) job.Text {
	var pieces []job.Text
	kept := 0
	for next := 0; next < text.Len(); {
		var line string
		line, next = lineAt(text.String(), next)
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "{%") && strings.HasSuffix(line, "%}") && next < text.Len() {
			pieces = append(pieces, text.Slice(kept, next-1), job.Literal(" ", text.Slice(next-1, next).Span()))
			kept = next
		}
	}
	return job.Concat(append(pieces, text.From(kept))...)
}

// mask makes a hole of whatever measure finds at an opener that does not follow itself.
func mask(text job.Text, opener string, measure func(string) int) job.Text {
	source := text.String()
	var pieces []job.Text
	kept := 0
	for start := 0; ; start++ {
		i := strings.Index(source[start:], opener)
		if i < 0 {
			return job.Concat(append(pieces, text.From(kept))...)
		}
		start += i
		if end := start + measure(source[start:]); end > start && !strings.HasSuffix(source[:start], opener) {
			pieces = append(pieces, text.Slice(kept, start), job.Unknown(text.Slice(start, end).Span()))
			kept = end
		}
	}
}

// propertyLength measures ${project.version} or ${hiveconf:a.b}, which Maven, Terraform or Hive fill in and
// no shell accepts.
func propertyLength(source string) int {
	length := strings.IndexFunc(source[len("${"):], func(c rune) bool { return !isKeyCharacter(c) })
	if length < 0 || source[len("${")+length] != '}' {
		return 0
	}
	name := source[len("${"):][:length]
	before, _, dotted := strings.Cut(name, ".")
	if !dotted || strings.ContainsAny(before, "-/") {
		return 0
	}
	return len("${}") + length
}

func isKeyCharacter(c rune) bool {
	return unicode.IsLetter(c) || strings.ContainsRune("0123456789._-/:", c)
}

// placeholderLength measures words like <your-bucket>, which a shell would take for two redirections.
func placeholderLength(source string) int {
	for i := 1; i < len(source); i++ {
		c := source[i]
		switch letter := 'a' <= c|0x20 && c|0x20 <= 'z'; {
		case letter:
		case source[i-1] == '<' || source[i-1] == ' ':
			return 0
		case c == '>':
			return i + 1
		case c != ' ' && !isKeyCharacter(rune(c)):
			return 0
		}
	}
	return 0
}

// isTemplate reports whether source is only valid once a template engine has been over it.
func isTemplate(source string) bool {
	return match.Any(source, "{%", "{{ ", "{{-")
}
