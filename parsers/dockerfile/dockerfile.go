// Package dockerfile reads the commands that an image runs, with the environment that it gives them.
package dockerfile

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/internal/slashpath"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/command"
	"github.com/sparkvet/sparkvet/parsers/shell/code"
	"github.com/sparkvet/sparkvet/spark"
)

// Reader takes Dockerfile, Dockerfile.NAME, NAME.Dockerfile and the same for Containerfile.
var Reader = job.Reader{
	Takes:      isDockerfile,
	Concerns:   command.Concerns,
	Read:       read,
	Directives: code.LineDirectives,
}

func isDockerfile(name string) bool {
	base, extension := path.Base(name), path.Ext(name)
	if strings.EqualFold(extension, ".dockerfile") || strings.EqualFold(extension, ".containerfile") {
		return true
	}
	return (strings.HasPrefix(base, "Dockerfile") || strings.HasPrefix(base, "Containerfile") || base == "dockerfile") &&
		!slices.Contains([]string{".dockerignore", ".md", ".py", ".yml", ".yaml"}, extension)
}

type builder struct {
	project job.Project
	dir     string
	// global holds what is declared before the first FROM.
	global *stage
	*stage
	stages []*stage
	named  map[string]*stage
	facts  job.Facts
}

func read(project job.Project, source *job.Source) job.Facts {
	if !command.MayLaunch(project, source.Data) {
		return job.Facts{}
	}
	b := builder{project: project, dir: path.Dir(source.Path), global: &stage{}, named: map[string]*stage{}}
	b.stage = b.global
	for _, in := range parse(source) {
		b.apply(in)
	}
	for _, s := range b.stages {
		if !s.extended {
			b.stage = s
			b.start()
		}
	}
	return b.facts
}

func (b *builder) apply(in instruction) {
	switch in.name {
	case "FROM":
		b.from(in)
	case "ARG":
		for _, word := range b.expand(in) {
			name, value, found := word.Cut("=")
			if !found {
				value = b.global.lookup(name.String())
			}
			// Without a default, the value is the builder's to give.
			if value.Len() > 0 {
				b.arguments = with(b.arguments, name, value)
			}
		}
	case "ENV":
		b.setEnvironment(b.expand(in))
	case "WORKDIR":
		b.workDir = job.Literal(b.inImage(job.Concat(b.expand(in)...).String()), in.text.Span())
	case "COPY", "ADD":
		b.copy(b.expand(in))
	case "RUN":
		if command.MayLaunch(b.project, in.text.String()) {
			b.add(b.context(slices.Concat(b.arguments, b.environment)).Words(in.words()))
		}
	case "ENTRYPOINT":
		b.entrypoint = in
		// The arguments of the base image were meant for its own entry point.
		if b.cmd.at.Start < b.at.Start {
			b.cmd = instruction{}
		}
	case "CMD":
		b.cmd = in
	}
}

func (b *builder) from(in instruction) {
	b.stage = b.global
	words := b.expand(in)
	b.stage = &stage{}
	if len(words) > 0 {
		if base := b.named[strings.ToLower(words[0].String())]; base != nil {
			*b.stage = *base
			b.arguments, b.copies, b.extended = nil, slices.Clip(b.copies), false
			base.extended = true
		} else if image, tag, _ := strings.Cut(path.Base(words[0].String()), ":"); image == "spark" || image == "spark-py" {
			b.version, _ = spark.ParseVersion(strings.TrimPrefix(tag, "v"))
		}
	}
	if len(words) == 3 {
		b.named[strings.ToLower(words[2].String())] = b.stage
	}
	b.at, b.stages = in.at, append(b.stages, b.stage)
}

func (b *builder) context(environment []command.Variable) command.Context {
	return command.Context{Project: b.project, Dir: b.dir, Environment: environment, Remote: true}
}

// start reads the command that a container of the image runs.
func (b *builder) start() {
	if len(b.environment) > maxKept {
		b.facts.Gaps = append(b.facts.Gaps, job.Gap{At: b.at, Reason: fmt.Sprintf("only the image's last %d variables are read", maxKept)})
	}
	context := b.context(b.environment)
	words, arguments := b.entrypoint.words(), b.cmd.words()
	_, isList := b.entrypoint.list()
	// Whoever starts the container may give the entry point other arguments.
	context.Partial = isList
	if isList && arguments == nil && words != nil {
		arguments = []job.Text{job.Unknown(b.entrypoint.text.Span())}
	} else if !isList && words != nil {
		arguments = nil
	}
	facts := context.Words(slices.Concat(words, arguments))
	if len(facts.Launches) == 0 && words != nil {
		// An entry point that cannot be followed usually ends by running its arguments.
		facts = context.Words(arguments)
	}
	if !slices.ContainsFunc(facts.Launches, func(launch job.Launch) bool { return launch.Start != job.Interpreted }) {
		facts.Add(context.Provision(b.at, "Dockerfile"))
	}
	b.add(facts)
}

// add takes over the facts of a command, with the paths of the image led back to the project.
func (b *builder) add(facts job.Facts) {
	for i := range facts.Launches {
		launch := &facts.Launches[i]
		if launch.Platform == "" {
			launch.Version = b.version
		}
		if !launch.Module {
			launch.Application = b.source(launch.Dir, launch.Application)
		}
		launch.PropertiesFile = b.source(launch.Dir, launch.PropertiesFile)
	}
	b.facts.Add(facts)
}

// source returns the path, from dir, of the project's file that was copied to a path in the image. The
// build context is the Dockerfile's folder or one above.
func (b *builder) source(dir string, name job.Text) job.Text {
	target := b.inImage(name.String())
	for _, c := range slices.Backward(b.copies[max(len(b.copies)-2*maxKept, 0):]) {
		below, ok := strings.CutPrefix(target, strings.TrimSuffix(c.to, "/"))
		if !name.Known() || !ok || below != "" && below[0] != '/' {
			continue
		}
		for context := range slashpath.Upwards(b.dir) {
			if file := path.Join(context, c.from, below); b.project.Open(file) != nil {
				return job.Literal(slashpath.RelativeTo(dir, file), name.Span())
			}
		}
	}
	return name
}
