package submit

import (
	"slices"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell"
	"github.com/sparkvet/sparkvet/spark"
)

// LateOptions finds spark-submit's options among the arguments that a launcher keeps apart for its application.
func LateOptions(arguments []job.Text) []job.Fault {
	p := parser{Command: &shell.Command{Words: arguments}, next: -1}
	p.noteLateOptions()
	return p.launch.Faults
}

func (p *parser) noteLateOptions() {
	for i := p.next + 1; i < len(p.Words) && p.Words[i].String() != "--"; i++ {
		option, known := optionOf(p.Words[i])
		if !known || option.Alone {
			continue
		}
		first := i
		name, inline := spark.CutSubmitOption(p.Words[i].String())
		fault := job.Fault{Kind: job.LateOption, Word: p.Words[i].Slice(0, len(name)), Option: option.Name}
		switch {
		case inline:
			fault.Value = p.Words[i].From(len(name) + len("="))
		case option.Switch:
		case i+1 == len(p.Words) || isOption(p.Words[i+1]) && option.Common:
			continue
		default:
			i++
			fault.Value = p.Words[i]
		}
		fault.Move = p.move(first, i)
		p.launch.Faults = append(p.launch.Faults, fault)
	}
}

// move returns the edit that takes the words from first to last to just before the application, if all
// are written out in the command.
func (p *parser) move(first, last int) *job.Move {
	var spellings []job.Text
	for i := first; i <= last; i++ {
		spellings = append(spellings, p.Spelling(i))
	}
	application := p.Spelling(p.next)
	if application.IsZero() || slices.ContainsFunc(spellings, job.Text.IsZero) {
		return nil
	}
	moved := job.Concat(spellings...)
	to := application.Span()
	to.End = to.Start
	return &job.Move{Text: moved.String(), From: moved.Span(), To: to}
}
