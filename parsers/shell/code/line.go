package code

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
)

// LogicalLines cuts text at the line ends that no backslash escapes, for the formats that hold commands
// line by line.
func LogicalLines(text job.Text) []job.Text {
	var lines []job.Text
	for start, next := 0, 0; next < text.Len(); {
		from := next
		var line string
		if line, next = lineAt(text.String(), from); !strings.HasSuffix(line, `\`) || next == text.Len() {
			lines, start = append(lines, text.Slice(start, from+len(line))), next
		}
	}
	return lines
}

// lineAt returns the rest of the line from an offset, and where the next line starts.
func lineAt(source string, offset int) (line string, next int) {
	line, _, _ = strings.Cut(source[offset:], "\n")
	return line, min(offset+len(line)+1, len(source))
}
