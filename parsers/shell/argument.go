package shell

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sparkvet/sparkvet/job"
)

func isArgument(name string) bool {
	return name == "@" || name == "*" || name == "#" || name != "" && '1' <= name[0] && name[0] <= '9'
}

func (e *evaluator) arguments(at job.Span) []job.Text {
	v := e.read(e.own.arguments)
	if v.inherited {
		return e.words.Of(e.spread(at))
	}
	return v.words
}

func (e *evaluator) argument(name string, at job.Span) selection {
	words := e.arguments(at)
	if name == "#" {
		return selection{words: e.words.Of(e.length(selection{words, "@"}, at))}
	}
	if n, err := strconv.Atoi(name); err == nil {
		return selection{words: e.nth(words, n-1, at)}
	}
	if i := e.firstSpread(words); i >= 0 {
		// The place to show for unknown arguments is where they are used.
		words = e.words.Of(words...)
		words[i] = e.spread(at)
	}
	return selection{words, name}
}

// firstSpread returns the index from which the words of a list cannot be counted, or -1.
func (e *evaluator) firstSpread(words []job.Text) int {
	e.steps -= len(words) / bytesPerStep
	return slices.IndexFunc(words, func(word job.Text) bool { return e.traitOf(word).spread })
}

func (e *evaluator) nth(words []job.Text, n int, at job.Span) []job.Text {
	if i := e.firstSpread(words); i >= 0 && n >= i {
		return e.words.Of(e.hole(at, trait{symbol: partOf(words[i], n-i)}))
	}
	if n < 0 || n >= len(words) {
		return nil
	}
	return words[n : n+1]
}

// partOf returns the symbol of one of the words that a hole stands for, or for a negative n, of their number.
func partOf(spread job.Text, n int) string {
	var buffer [128]byte
	return string(appendSpan(strconv.AppendInt(buffer[:0], int64(n), 10), spread.Span()))
}

// isShellOption reports whether a word turns options of the shell on or off.
func isShellOption(word job.Text) bool {
	return strings.HasPrefix(word.String(), "-") || strings.HasPrefix(word.String(), "+")
}

func (e *evaluator) set(in invocation) worlds {
	words := in.words[1:]
	for ; len(words) > 0 && isShellOption(words[0]) && words[0].String() != "--"; words = words[1:] {
		option := words[0].String()
		if strings.HasSuffix(option, "o") && len(words) > 1 {
			if words = words[1:]; words[0].String() == "allexport" {
				option += "a"
			}
		}
		if strings.Contains(option, "a") {
			e.exportAll = option[0] == '-'
		}
	}
	if len(words) == 0 {
		return always
	}
	if words[0].String() == "--" {
		words = words[1:]
	}
	// The usual unknown word here is the output of getopt.
	if len(words) == 1 && words[0].IsHole() {
		words = e.words.Of(e.spread(e.script.Span(in.call)))
	}
	e.assign(e.own.arguments, list(words))
	return always
}

func (e *evaluator) shift(in invocation) worlds {
	at := e.script.Span(in.call)
	n, known := int64(1), true
	if len(in.words) > 1 {
		n, known = parseNumber(in.words[1], 10)
	}
	words := e.arguments(at)
	switch i := e.firstSpread(words); {
	case !known || n < 0 || i >= 0 && n > int64(i):
		words = e.words.Of(e.spread(at))
	case n > int64(len(words)):
		return never
	default:
		words = words[n:]
	}
	e.assign(e.own.arguments, list(words))
	return always
}

func (e *evaluator) getopts(in invocation) worlds {
	if len(in.words) < 3 {
		return e.undecided()
	}
	at, letters := e.script.Span(in.call), in.words[1].String()
	set := func(option, argument, index job.Text) {
		e.assign(e.symbol(in.words[2].String()), e.scalar(option))
		e.assign(e.symbol("OPTARG"), e.scalar(argument))
		e.assign(e.symbol("OPTIND"), e.scalar(index))
	}
	index, known := int64(1), true
	if v := e.read(e.symbol("OPTIND")); len(v.words) > 0 {
		index, known = parseNumber(v.words[0], 10)
	}
	words := e.arguments(at)
	current := job.Concat(e.nth(words, int(index-1), at)...)
	switch word := current.String(); {
	case !known || strings.HasPrefix(word, job.Hole):
	case word == "--":
		e.assign(e.symbol("OPTIND"), e.scalar(numeral(index+1, true, at)))
		return never
	case len(word) < 2 || word[0] != '-':
		e.assign(e.symbol("OPTIND"), e.scalar(numeral(index, true, at)))
		return never
	case len(word) == 2 && strings.Contains(letters, word[1:]+":"):
		set(current.From(1), job.Concat(e.nth(words, int(index), at)...), numeral(index+2, true, at))
		return always
	case len(word) == 2 || word[1] < utf8.RuneSelf && strings.Contains(letters, word[1:2]+":"):
		set(current.Slice(1, 2), current.From(2), numeral(index+1, true, at))
		return always
	}
	set(job.Unknown(in.words[2].Span()), e.hole(in.words[1].Span(), trait{symbol: "OPTARG"}), job.Unknown(at))
	return e.undecided()
}
