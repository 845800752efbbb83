package runlog

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/sparkvet/sparkvet/internal/match"
)

// maxNesting allows for Spark's own JSON record inside a collector's.
const maxNesting = 2

// wrappedLine reads a line of a text log, through whatever collected or displayed it. It lies within so many
// JSON records.
func (r *reader) wrappedLine(line string, nesting int) {
	// A progress bar redraws itself with carriage returns, and messages land in between.
	for part := range strings.SplitSeq(withoutColour(line), "\r") {
		part = unwrap(part)
		if text := structured(part); text != "" && nesting < maxNesting {
			for inner := range strings.Lines(text) {
				r.wrappedLine(inner, nesting+1)
			}
		} else if part != "" {
			r.textLine(part)
		}
	}
}

// withoutColour removes a terminal's control sequences.
func withoutColour(line string) string {
	const introducer = "\x1b["
	if !strings.Contains(line, introducer) {
		return line
	}
	pieces := strings.Split(line, introducer)
	for i := 1; i < len(pieces); i++ {
		final := strings.TrimLeft(pieces[i], "0123456789;?")
		pieces[i] = final[min(len(final), 1):]
	}
	return strings.Join(pieces, "")
}

// unwrap removes the indent and the stamps that Airflow, kubectl, Compose and CI services put before each line.
func unwrap(line string) string {
	for {
		line = strings.TrimSpace(line)
		rest, found := cutStamp(line)
		if !found {
			return line
		}
		line = rest
	}
}

func cutStamp(line string) (rest string, found bool) {
	head := line[:min(len(line), maxHeading)]
	word, _, _ := strings.Cut(head, " ")
	rest = strings.TrimLeft(line[len(word):], " ")
	switch {
	case strings.HasPrefix(head, "["): // [2025-01-02, 03:04:05 UTC], [pod/name/container], [Stage 3:=>  (1 + 2) / 8]
		inside, _, closed := strings.Cut(head[1:], "]")
		if !closed || isLevel(strings.TrimSpace(inside)) {
			return "", false
		}
		return strings.TrimPrefix(line[len(inside)+2:], " INFO -"), true // as Airflow 3 relays a line
	case strings.HasPrefix(word, "{") && strings.Contains(word, ".py:"): // {spark_submit.py:579} INFO -
		_, rest, found = strings.Cut(rest, " -")
		return rest, found
	case len(word) >= len("2025-01-02T03:04:05Z") && word[4] == '-' && word[10] == 'T':
		return rest, true
	case (word == "stdout" || word == "stderr") && strings.HasPrefix(rest, "F "): // a container runtime's file
		return rest[2:], true
	}
	rest, found = strings.CutPrefix(rest, "|") // spark-1  |
	return rest, found && !isLevel(word)
}

// entry holds the fields of a JSON record in Spark's own layout, Log4j's, Logstash's and Elastic's, and those
// in which Docker, Airflow and log services put a whole line.
type entry struct {
	Level, Logger, Msg, Message string
	DottedLevel                 string `json:"log.level"`
	Log, Event, TextPayload     string

	Exception struct {
		Class, Msg string
		Stacktrace []struct{ Class string }
	}
	Thrown      struct{ Name, Message string }
	Trace       string `json:"stack_trace"`
	DottedTrace string `json:"error.stack_trace"`
}

// structured returns the text that a JSON record stands for, or "" for any other line.
func structured(line string) string {
	if !strings.HasPrefix(line, `{"`) {
		return ""
	}
	if strings.Contains(line, `"level":"INFO"`) && match.Any(line, chatter...) {
		return "INFO:" // not worth decoding
	}
	var e entry
	_ = json.Unmarshal([]byte(line), &e) // a field of another type is left empty
	text := cmp.Or(e.Msg, e.Message, e.Log, e.Event, e.TextPayload)
	if level := cmp.Or(e.Level, e.DottedLevel); isLevel(level) {
		text = level + " " + e.Logger + ": " + text
	}
	if text == "" {
		return ""
	}
	parts := []string{text, e.Trace, e.DottedTrace}
	if class := cmp.Or(e.Exception.Class, e.Thrown.Name); class != "" {
		parts = append(parts, class+": "+cmp.Or(e.Exception.Msg, e.Thrown.Message))
	}
	for _, frame := range e.Exception.Stacktrace {
		parts = append(parts, "at "+frame.Class)
	}
	return strings.Join(parts, "\n")
}
