package lint

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/sparkvet/sparkvet/checks"
	"github.com/sparkvet/sparkvet/internal/collector"
	"github.com/sparkvet/sparkvet/internal/parallel"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/lint/config"
	"github.com/sparkvet/sparkvet/parsers/pyspark"
	"github.com/sparkvet/sparkvet/parsers/setup"
	"github.com/sparkvet/sparkvet/spark"
)

// assemble joins launches, defaults and programs into jobs. Test code makes a subject of its own, so
// that what a test does with shared code is never taken for what a job does.
func (a *audit) assemble(l *library) (production, tests *checks.Subject) {
	pairings := l.pair()
	l.reconcile()
	needed := map[string]bool{}
	for _, p := range pairings {
		needed[p.application] = true
	}
	unlaunched, modules := l.unlaunched(needed)
	pairings = append(pairings, unlaunched...)

	finder := defaultsFinder{library: l, configured: a.config.DefaultsFile, taken: needed, sightings: map[[2]string]sighting{}}
	site := a.siteFinder(l)
	var ofJobs, ofTests []job.Parts
	for _, p := range pairings {
		parts := job.Parts{Launch: p.launch, Program: l.program(p), Link: p.link, Defaults: finder.find(p)}
		if parts.Site = site(p.application, launcherPath(p)); isTestJob(p) {
			ofTests = append(ofTests, parts)
		} else {
			ofJobs = append(ofJobs, parts)
		}
	}
	untaken := finder.untaken()
	elsewhere := job.KeysIn(slices.Concat(untaken...))
	clusters := managedDefaults(pairings)
	for i, parts := range ofJobs {
		switch {
		case takesDefaults(parts.Launch) && len(parts.Defaults) == 0:
			ofJobs[i].MayInherit = elsewhere
		case parts.Launch != nil && clusterDefaults(parts.Launch) == nil:
			ofJobs[i].MayInherit = clusters[parts.Launch.Platform]
		}
	}
	for _, layers := range untaken {
		ofJobs = append(ofJobs, job.Parts{Defaults: layers, Site: site(layers[0].At.Path)})
	}

	machines := setup.New(l.files, l.files.Paths())
	production = &checks.Subject{Jobs: resolve(ofJobs), Errors: l.syntaxErrors(needed, a.scope), Options: a.config.Checks, Setup: machines, Line: l.lineAt}
	tests = &checks.Subject{Jobs: resolve(ofTests), Options: a.config.Checks, Setup: machines}
	libraries := parallel.Map(modules, func(program *job.Program) *job.Job {
		return job.Resolve(job.Parts{Program: program, Site: site(program.Path)})[0]
	})
	for _, library := range libraries {
		subject := production
		if job.IsTestCode(library.Program.Path) {
			subject = tests
		}
		subject.Libraries = append(subject.Libraries, library)
	}
	return production, tests
}

// reconcile lets what callers really pass replace what was assumed about parameters. What tests pass
// says nothing about production.
func (l *library) reconcile() {
	var programs []*job.Program
	for _, r := range l.inOrder() {
		if r.Program != nil && !job.IsTestCode(r.path) {
			programs = append(programs, r.Program)
		}
	}
	pyspark.Reconcile(programs)
}

func resolve(all []job.Parts) []*job.Job {
	return slices.Concat(parallel.Map(all, func(parts job.Parts) []*job.Job {
		collector.Pause()
		if program := parts.Program; program != nil && program.WithArguments != nil && parts.Launch != nil && len(parts.Launch.Arguments) > 0 {
			parts.Program = withArguments(program, parts.Launch.Arguments)
		}
		return job.Resolve(parts)
	})...)
}

// withArguments evaluates a program again, for one command line. As in reading, a bug must not end the run.
func withArguments(program *job.Program, arguments []job.Text) (specific *job.Program) {
	defer func() {
		if failure := recover(); failure != nil {
			specific = new(*program)
			reason := fmt.Sprintf("following these arguments met a bug in sparkvet (%v)", failure)
			specific.Gaps = append(slices.Clip(program.Gaps), job.Gap{At: arguments[0].Span(), Reason: reason})
		}
	}()
	return program.WithArguments(arguments)
}

func takesDefaults(launch *job.Launch) bool {
	return launch == nil || launch.Platform == "" && !launch.NoDefaults
}

func launcherPath(p pairing) string {
	if p.launch == nil {
		return ""
	}
	return p.launch.At.Path
}

func isTestJob(p pairing) bool { return job.IsTestCode(cmp.Or(launcherPath(p), p.application)) }

// siteFinder returns a function that tells where the job with the given files runs. The flag beats the
// configuration, which beats the project's requirements.
func (a *audit) siteFinder(l *library) func(paths ...string) job.Site {
	requirements := sync.OnceValue(func() config.Requirements { return config.ReadRequirements(l.files) })
	return func(paths ...string) job.Site {
		site := a.config.Site
		if a.SparkVersion.Known() {
			site.Versions = spark.Only(a.SparkVersion)
		}
		if site.Versions == (spark.Versions{}) {
			site.Versions = requirements().For(cmp.Or(paths...))
		}
		return site
	}
}
