package checks

import (
	"cmp"
	"slices"
	"sync"

	"github.com/sparkvet/sparkvet/internal/parallel"
	"github.com/sparkvet/sparkvet/job"
)

// Subject is everything that is known of one project. Rules share it, and must change nothing in it.
type Subject struct {
	Jobs []*job.Job
	// Libraries are the Spark modules that are imported rather than run, each as a job without a launch.
	// Only their code is checked: their settings belong to the jobs that call them.
	Libraries []*job.Job
	Errors    []job.SyntaxError
	Options   Options
	// Setup is asked only about findings, since it reads files.
	Setup job.Setup
	// Line returns the physical line on which a span starts, without its end. No verdict depends on it: fixes
	// use it to follow a file's layout, and are left out if it is nil.
	Line func(job.Span) job.Text

	uses      map[written][]use
	indexUses sync.Once
	// The answers to costly questions, which all jobs that share a file would ask again.
	mixedFiles  memo[*job.Layer, bool]
	working     memo[written, bool]
	suggestions memo[misspelling, suggestion]
}

// Pass is one rule at work on one subject.
type Pass struct {
	*Subject
	rule     *Rule
	findings []Finding
}

// Report records a finding.
func (p *Pass) Report(finding Finding) {
	finding.Rule = p.rule
	finding.Level = cmp.Or(finding.Level, p.rule.Level)
	if isAboutValue(finding) {
		finding.Related = append(finding.Related, distantValue(finding.Entry)...)
	}
	p.findings = append(p.findings, finding)
}

// distantValue returns where a setting's value is written, if that is not beside its key.
func distantValue(entry *job.Entry) []Evidence {
	if !entry.Value.Known() || entry.At.Contains(entry.Value.Span()) {
		return nil
	}
	return evidence(entry.Value.Span(), "the value comes from here")
}

// Run applies rules to a subject. Findings with the same rule and place are one finding, at the highest
// of their levels. They come in the order of their places.
func Run(subject *Subject, rules []*Rule) []Finding {
	if len(subject.Jobs)+len(subject.Libraries)+len(subject.Errors) == 0 {
		return nil
	}
	return merge(dropUnsized(dropEchoes(slices.Concat(parallel.Map(rules, subject.apply)...))))
}

func (s *Subject) apply(rule *Rule) []Finding {
	all := collection{index: map[sameFinding]int{}}
	pass := &Pass{Subject: s, rule: rule}
	if rule.Settings != nil {
		for _, j := range s.Jobs {
			rule.Settings(pass, j)
			pass.doubtLink(j)
			all.take(pass, j)
		}
	}
	if rule.Code != nil {
		for j := range s.programs {
			rule.Code(pass, j)
			all.take(pass)
		}
	}
	if rule.Project != nil {
		rule.Project(pass)
		all.take(pass)
	}
	return all.findings
}

// doubtLink lowers to warnings the errors that hold only if a launch and a program, matched by base name alone,
// belong together: those that the rule finds in neither of them by itself.
func (p *Pass) doubtLink(j *job.Job) {
	isError := func(f Finding) bool { return f.Level == Error }
	if j.Link != job.ByBaseName || j.Launch == nil || j.Program == nil || !slices.ContainsFunc(p.findings, isError) {
		return
	}
	launch, program := j.Parts, job.Parts{Program: j.Program, Site: j.Site}
	launch.Program = nil
	apart := Pass{Subject: p.Subject, rule: p.rule}
	for _, half := range slices.Concat(job.Resolve(launch), job.Resolve(program)) {
		p.rule.Settings(&apart, half)
	}
	certain := map[job.Span]Finding{}
	for _, f := range apart.findings {
		if isError(f) {
			certain[f.At] = f
		}
	}
	for i := range p.findings {
		f := &p.findings[i]
		switch alone, ok := certain[f.At]; {
		case !isError(*f):
		case ok: // an error must not rest on the other half
			f.Message, f.Help, f.Related = alone.Message, alone.Help, alone.Related
		default:
			f.Level = Warning
			f.Message += " (the launcher was matched to this program by file name alone)"
		}
	}
}
