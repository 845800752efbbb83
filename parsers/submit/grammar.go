package submit

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell"
	"github.com/sparkvet/sparkvet/spark"
)

// A form says what a command line holds beside spark-submit's options.
type form int

const (
	submitting  form = iota // an application, then its arguments
	interactive             // a shell's own options, anywhere
	optionsOnly             // nothing
)

type parser struct {
	*shell.Command
	form form
	// next is the index of the first unread word.
	next int
	// lastOption is the name of the latest known option.
	lastOption string

	launch job.Launch
	layer  job.Layer
	// inOrder is the number of settings that count in the order written. After them come those of the options
	// that beat --conf wherever they stand.
	inOrder     int
	runsNothing bool
}

func parse(command *shell.Command, form form) *parser {
	p := &parser{
		Command: command, form: form, next: 1,
		launch: job.Launch{At: command.At, Via: tools[0].name},
		layer:  job.Layer{Origin: job.Launcher, Style: job.SubmitFlags, At: command.At},
	}
	p.layer.Settings = slices.Grow(p.layer.Settings, countOptions(command.Words))
	p.readOptions()
	if p.form == submitting {
		p.readApplication()
	}
	p.launch.Layers = []job.Layer{p.layer}
	return p
}

// readOptions stops at the application.
func (p *parser) readOptions() {
	for p.next < len(p.Words) {
		word := p.Words[p.next]
		switch {
		case isOption(word):
			p.next++
			p.readOption(word)
			continue
		case isVague(word) && (p.form != submitting || p.standsForOptions(word)):
			p.open(word)
		case p.form == submitting && p.isStray(word):
			p.noteStray(word)
		case p.form == submitting:
			return
		}
		p.next++
	}
}

func (p *parser) readOption(word job.Text) {
	option, known := optionOf(word)
	if !known {
		p.skipUnknown(word)
		return
	}
	name, inline := spark.CutSubmitOption(word.String())
	flag := word.Slice(0, len(name))
	p.runsNothing, p.lastOption = p.runsNothing || option.Alone, option.Name
	if option.Since.Known() {
		p.fault(job.RecentOption, flag, option.Name)
	}
	switch {
	case option.Switch:
		p.apply(option, flag, job.Literal("true", flag.Span()))
	case inline:
		p.apply(option, flag, word.From(len(name)+len("=")))
	case p.next == len(p.Words) || isKnownOption(p.Words[p.next]):
		p.fault(job.MissingValue, flag, option.Name)
	default:
		p.next++
		value, joined := p.cutJoinedOption(p.Words[p.next-1])
		p.apply(option, flag, value)
		if !joined.IsZero() {
			p.fault(job.JoinedOption, joined, joined.String())
			p.readOption(joined)
		}
	}
}

// cutJoinedOption parts a value from an option that lacks the space before it, as in yarn--deploy-mode, if
// that option's own value stands between it and the application.
func (p *parser) cutJoinedOption(word job.Text) (value, option job.Text) {
	i := strings.LastIndex(word.String(), "--")
	if i > 0 && word.Known() && isKnownOption(word.From(i)) && p.next < len(p.Words) &&
		!isOption(p.Words[p.next]) && LanguageOf(p.Words[p.next].String()) != job.Python && p.applicationFollows(true) {
		return word.Slice(0, i), word.From(i)
	}
	return word, job.Text{}
}

// skipUnknown passes over an option that spark-submit lacks, and over what seems to be its value.
func (p *parser) skipUnknown(word job.Text) {
	name, inline := spark.CutSubmitOption(word.String())
	flag := word.Slice(0, len(name))
	switch {
	case isVague(flag):
		p.open(flag)
	case p.form != interactive:
		p.fault(job.UnknownOption, flag, "")
	}
	if !inline && p.next < len(p.Words)-1 && !isOption(p.Words[p.next]) && LanguageOf(p.Words[p.next].String()) == "" {
		p.next++
	}
}

func (p *parser) apply(option spark.SubmitOption, flag, value job.Text) {
	switch option.Name {
	case "--conf":
		p.applyPair(flag, value)
	case "--properties-file":
		p.launch.PropertiesFile = value
	case "--proxy-user":
		p.launch.ProxyUser = value
	case "--load-spark-defaults":
		p.launch.LoadDefaults = true
	case "--class":
		p.launch.Language = job.JVM
		// A class of Spark's own takes no application, and its options may stand anywhere.
		if p.form == submitting && spark.IsBuiltInClass(value.String()) {
			p.form = interactive
		}
	}
	if option.Key == "" {
		return
	}
	setting := job.FlagSetting(option.Key, option.Name, flag.Span(), value)
	if option.InOrder {
		p.addInOrder(setting)
	} else {
		p.layer.Settings = append(p.layer.Settings, setting)
	}
}

func (p *parser) addInOrder(setting job.Setting) {
	p.layer.Settings = slices.Insert(p.layer.Settings, p.inOrder, setting)
	p.inOrder++
}

func (p *parser) applyPair(flag, pair job.Text) {
	key, value, found := pair.Cut("=")
	switch {
	case isVague(key) && (!found || !strings.HasPrefix(key.String(), spark.Prefix)):
		p.open(key)
	case found:
		p.addInOrder(job.NewSetting(key, value))
	case pair.Len() == 0:
		p.fault(job.MissingValue, flag, "--conf")
	default:
		p.fault(job.MissingPair, pair, "--conf")
	}
}

func (p *parser) isBroken() bool {
	return slices.ContainsFunc(p.launch.Faults, func(f job.Fault) bool { return f.Kind != job.RecentOption })
}

func (p *parser) fault(kind job.FaultKind, word job.Text, option string) {
	p.launch.Faults = append(p.launch.Faults, job.Fault{Kind: kind, Word: word, Option: option})
}

// open records that a word may stand for options that cannot be seen.
func (p *parser) open(word job.Text) {
	for _, at := range []job.Span{word.FirstHole(), word.Span()} {
		if !at.IsZero() {
			p.layer.Open = append(p.layer.Open, at)
			return
		}
	}
	p.layer.Open = append(p.layer.Open, p.At)
}
