package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/lint"
)

// Explain prints each job: how it starts, its settings with their origins, what is unknown, and its memory.
func Explain(w io.Writer, result *lint.Result, options Options) error {
	p := newPrinter(w, options)
	for _, variants := range explainVariants(result.Jobs) {
		variants = p.distinct(variants)
		for i, e := range variants {
			p.print(p.paint(bold, Plain(e.title())))
			if len(variants) > 1 {
				fmt.Fprintf(p, " (variant %d of %d)", i+1, len(variants))
			}
			p.line()
			if i == 0 {
				p.describe(e)
			} else {
				p.contrast(e, variants[0])
			}
			p.line()
		}
	}
	if rest := unresolvedOutsideJobs(result); len(rest) > 0 {
		p.print(p.paint(bold, "Outside any job"))
		p.unknowns(rest)
		p.line()
	}
	p.line(census(result), ".")
	return p.Flush()
}

// distinct drops the variants that differ from an earlier one in nothing that explain shows.
func (p printer) distinct(variants []explanation) []explanation {
	if len(variants) == 1 {
		return variants
	}
	look := func(e explanation) string { return p.capture(func(p printer) { p.describe(e) }) }
	return convert(groupBy(variants, look), func(alike []explanation) explanation { return alike[0] })
}

func (p printer) describe(e explanation) {
	p.start(e)
	if effective := e.Effective(); len(effective) > 0 {
		p.section("Settings")
		p.settings(e, effective)
	} else {
		p.section("Settings", ": none found")
	}
	p.futile(e)
	p.unknowns(e.Unresolved)
	p.memory(e)
}

// contrast describes a later variant of a job, without the settings and memory that it shares with the first.
func (p printer) contrast(e, first explanation) {
	p.start(e)
	own := slices.DeleteFunc(e.Effective(), func(entry *job.Entry) bool {
		other := first.Entry(entry.Name)
		return other != nil && other.At == entry.At && other.Value.String() == entry.Value.String()
	})
	unset := slices.DeleteFunc(first.Effective(), func(entry *job.Entry) bool { return e.Entry(entry.Name) != nil })
	if len(own)+len(unset) == 0 {
		p.section("Settings", ": as in variant 1")
	} else {
		p.section("Settings", ": as in variant 1, except")
	}
	p.settings(e, own)
	for _, entry := range unset {
		p.line(indent, Plain(entry.Name), " is not set")
	}
	p.futile(e)
	p.unknowns(e.Unresolved)
	if memory := p.capture(func(p printer) { p.memory(e) }); memory != p.capture(func(p printer) { p.memory(first) }) {
		p.print(memory)
	} else {
		p.section("Memory", ": as in variant 1")
	}
}

func unresolvedOutsideJobs(result *lint.Result) []lint.Unresolved {
	inJob := map[lint.Unresolved]bool{}
	for _, j := range result.Jobs {
		for _, unresolved := range j.Unresolved {
			inJob[unresolved] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(result.Unresolved), func(u lint.Unresolved) bool { return inJob[u] })
}

const indent = "    "

func (p printer) section(title string, rest ...string) {
	p.print("\n  ", p.paint(blue, title))
	p.line(rest...)
}

func (p printer) remark(text string) { p.line(indent, "  ", p.paint(faint, text)) }

func (p printer) start(e explanation) {
	field := func(name, value string) { p.line("  ", p.paint(blue, pad(name, len("Started by"))), "  ", value) }
	field("Started by", Plain(e.launcher()))
	field("Runs on", e.runsOn())
	field("Spark", cmp.Or(e.sparkVersion(), "unknown version"))
	if len(e.UDFs) > 0 {
		first := phrases{Plain(e.UDFs[0].Form) + " at " + e.where(e.UDFs[0].At)}
		first.addSame(len(e.UDFs)-1, "more")
		field("UDFs", first.String())
	}
}

func (p printer) settings(e explanation, entries []*job.Entry) {
	overridden := e.overridden()
	p.table(e, entries, func(entry *job.Entry) {
		for _, loser := range overridden[entry.Name] {
			if loser.Value.Known() && loser.Value.String() == entry.Value.String() {
				p.remark("also set at " + e.where(loser.At))
			} else {
				p.remark("overrides " + e.shownValue(loser) + " from " + e.where(loser.At))
			}
		}
	})
}

func (p printer) futile(e explanation) {
	if entries := e.futile(); len(entries) > 0 {
		p.section("Without effect")
		p.table(e, entries, func(entry *job.Entry) { p.remark(futility(entry)) })
	}
}

// table prints entries with their origins in columns, and lets comment add remarks below each.
func (p printer) table(e explanation, entries []*job.Entry, comment func(*job.Entry)) {
	// One long key or value should not push every origin off the screen.
	const widestKey, widestValue = 48, 24
	keys := convert(entries, func(entry *job.Entry) string { return Plain(entry.Name) })
	values := convert(entries, e.shownValue)
	keyWidth, valueWidth := widest(keys, widestKey), widest(values, widestValue)
	for i, entry := range entries {
		origin := e.where(entry.At)
		p.line(indent, pad(keys[i], keyWidth), "  ", p.paint(bold, pad(values[i], valueWidth)), "  ", p.paint(faint, origin))
		if entry.Key != entry.Name {
			p.remark("written as " + Plain(entry.Key))
		}
		if literal := entry.Value.Span(); !literal.IsZero() && !entry.At.Contains(literal) && e.where(literal) != origin {
			p.remark("takes its value from " + e.where(literal))
		}
		if entry.Conditional {
			p.remark("set on some paths only")
		}
		comment(entry)
	}
}

// widest returns the columns of the widest text that is within a limit.
func widest(texts []string, limit int) (most int) {
	for _, text := range texts {
		if n := columns(text); n <= limit {
			most = max(most, n)
		}
	}
	return most
}

func (p printer) unknowns(unresolved []lint.Unresolved) {
	if len(unresolved) > 0 {
		p.section("Unknown")
	}
	// Places on one line look alike.
	for _, line := range slices.Compact(convert(unresolved, func(u lint.Unresolved) string { return fileLine(u.At) + ": " + Plain(u.Reason) })) {
		p.line(indent, line)
	}
}
