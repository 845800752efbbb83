package tree

import (
	"strings"
	"unicode/utf8"

	"github.com/sparkvet/sparkvet/job"
)

// input is a text beside the copy of it that a library parses. The copy has the same length, but whatever
// the library would refuse is masked, so positions carry over and values are cut from the real text.
type input struct {
	text   job.Text
	masked string
}

func newInput(text job.Text) input { return input{text, ValidUTF8(text.String())} }

// ValidUTF8 replaces the bytes that parsers refuse, as in a Latin-1 comment, one for one.
func ValidUTF8(source string) string {
	if utf8.ValidString(source) {
		return source
	}
	valid := []byte(source)
	for i, r := range source {
		if r == utf8.RuneError && !strings.HasPrefix(source[i:], string(utf8.RuneError)) {
			valid[i] = '_'
		}
	}
	return string(valid)
}

// skip returns the first offset, from a given one on, that holds none of some characters.
func (in input) skip(offset int, characters string) int {
	return len(in.masked) - len(strings.TrimLeft(in.masked[offset:], characters))
}

// align gives origins to a value that a library decoded from the source that starts at an offset. The
// libraries report only where a string starts, so this walks both and skips the quoting and indentation
// that decoding removed. If escapes is set, a backslash in the source starts one.
func (in input) align(value string, offset int, escapes bool) job.Text {
	source := in.masked
	if strings.HasPrefix(source[offset:], value) && (!escapes || !strings.Contains(value, `\`)) {
		return in.text.Slice(offset, offset+len(value))
	}
	var pieces []job.Text
	for value != "" && offset < len(source) {
		same := 0
		for same < len(value) && offset+same < len(source) && value[same] == source[offset+same] &&
			(!escapes || value[same] != '\\') {
			same++
		}
		if same > 0 {
			pieces = append(pieces, in.text.Slice(offset, offset+same))
			value, offset = value[same:], offset+same
			continue
		}
		read, produced := substitution(source[offset:], value, escapes)
		if produced > 0 {
			pieces = append(pieces, job.Literal(value[:produced], in.text.Slice(offset, offset+read).Span()))
		}
		value, offset = value[produced:], offset+read
	}
	if value != "" {
		pieces = append(pieces, job.Literal(value, spanAt(in.text, offset)))
	}
	return job.Concat(pieces...)
}

// substitution says how many bytes of the source became how many of the value, where the two differ.
func substitution(source, value string, escapes bool) (read, produced int) {
	switch {
	case escapes && source[0] == '\\' && len(source) > 1:
		if isBreak(source[1]) {
			return len(source) - len(strings.TrimLeft(source[1:], " \t\r\n")), 0
		}
		_, produced = utf8.DecodeRuneInString(value)
		return min(escapeLength(source, produced), len(source)), produced
	case strings.HasPrefix(source, "\r\n"):
		return 1, 0
	case isBreak(source[0]) && (value[0] == ' ' || value[0] == '\n'):
		return 1, 1
	}
	return 1, 0
}

// escapeLength measures the escape that starts source, given the size of the character that it stands for.
func escapeLength(source string, size int) int {
	switch source[1] {
	case 'x':
		return len(`\x00`)
	case 'U':
		return len(`\U00000000`)
	case 'u':
		if size == utf8.UTFMax {
			return len(`\ud800\udc00`)
		}
		return len(`\u0000`)
	}
	return len(`\n`)
}

func isBreak(c byte) bool { return c == '\n' || c == '\r' }
