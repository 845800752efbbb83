package dockerfile

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/tree"
)

type instruction struct {
	// name is in upper case.
	name string
	at   job.Span
	// text is the rest, in one line and without options such as --from. A here-document follows it.
	text job.Text
}

func parse(source *job.Source) []instruction {
	var instructions []instruction
	var pieces []job.Text
	// delimiter is the word that closes the open here-document.
	delimiter := ""
	for _, line := range source.Whole().Clean().Split("\n") {
		trimmed := strings.TrimSpace(line.String())
		switch {
		case delimiter != "":
			pieces = append(pieces, job.Literal("\n", job.Span{}), line)
			if trimmed != delimiter {
				continue
			}
			delimiter = ""
		case trimmed == "" || trimmed[0] == '#':
			// Docker drops these even among continued lines.
			continue
		case strings.HasSuffix(trimmed, `\`):
			pieces = append(pieces, line.Slice(0, strings.LastIndex(line.String(), `\`)))
			continue
		default:
			pieces = append(pieces, line)
			if delimiter = delimiterOf(trimmed); delimiter != "" {
				continue
			}
		}
		instructions, pieces = append(instructions, newInstruction(job.Concat(pieces...))), nil
	}
	if pieces != nil {
		instructions = append(instructions, newInstruction(job.Concat(pieces...)))
	}
	return instructions
}

func delimiterOf(line string) string {
	for word := range strings.FieldsSeq(line) {
		if delimiter, ok := strings.CutPrefix(word, "<<"); ok {
			// Neither a here-string nor a shift.
			if delimiter = strings.Trim(delimiter, `-"'`); syntax.ValidName(delimiter) {
				return delimiter
			}
		}
	}
	return ""
}

func newInstruction(text job.Text) instruction {
	name, text := cutWord(text.TrimSpace())
	for strings.HasPrefix(text.String(), "--") && !strings.EqualFold(name.String(), "CMD") {
		_, text = cutWord(text)
	}
	return instruction{strings.ToUpper(name.String()), name.Span(), text}
}

func cutWord(text job.Text) (word, rest job.Text) {
	end := strings.IndexAny(text.String(), " \t\n")
	if end < 0 {
		end = text.Len()
	}
	return text.Slice(0, end), text.From(end).TrimSpace()
}

// list returns the words of an instruction in the exec form. Docker takes anything else as shell text.
func (in instruction) list() ([]job.Text, bool) {
	if !strings.HasPrefix(in.text.String(), "[") {
		return nil, false
	}
	node, err := tree.JSON(in.text)
	if err != nil || node == nil || node.Kind != tree.List {
		return nil, false
	}
	var words []job.Text
	for _, item := range node.Items {
		words = append(words, item.Value())
	}
	return words, true
}

// script returns the text of an instruction in the shell form.
func (in instruction) script() job.Text {
	if strings.HasPrefix(in.text.String(), "<<") {
		return job.Concat(job.Literal("sh ", in.at), in.text)
	}
	return in.text
}

// words returns the command that an instruction runs.
func (in instruction) words() []job.Text {
	if words, ok := in.list(); ok || in.text.Len() == 0 {
		return words
	}
	return []job.Text{job.Literal("sh", in.at), job.Literal("-c", in.at), in.script()}
}
