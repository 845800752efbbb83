package manifest

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/request"
	"github.com/sparkvet/sparkvet/parsers/shell"
	"github.com/sparkvet/sparkvet/parsers/tree"
	"github.com/sparkvet/sparkvet/spark"
)

func isCompose(text string) bool { return hasTopKey(text, "services") }

// hasSparksEnvFile reports whether the settings of a service that runs Spark may all be in another file.
func hasSparksEnvFile(text string) bool {
	return strings.Contains(text, "env_file") && namesSpark(text)
}

func (f *file) compose(root *tree.Node) {
	lookup := valueIn(f.envFile(".env"))
	expand := func(text job.Text) job.Text { return tree.Variables(text, lookup) }
	services := tree.Rewrite(root.Get("services"), func(n *tree.Node) *tree.Node { return n.Fill(expand) })
	for _, service := range services.Pairs() {
		f.service(service.Key, service.Value)
	}
}

func (f *file) service(name job.Text, service *tree.Node) {
	c := container{
		at: name.Span(), via: "compose service", workDir: service.Get("working_dir").Value(),
		words: slices.Concat(commandWords(service.Get("entrypoint")), commandWords(service.Get("command"))),
	}
	if service.Get("command") == nil && len(c.words) > 0 {
		// `docker compose run` adds the arguments.
		c.words = append(c.words, job.Unknown(name.Span()))
	}
	for _, named := range service.Get("env_file").Elements() {
		c.environment = append(c.environment, f.envFile(cmp.Or(named.Get("path"), named).String())...)
	}
	c.environment = append(c.environment, request.Environment(service.Get("environment"))...)
	for _, volume := range service.Get("volumes").Elements() {
		if mount, ok := composeMount(volume); ok {
			c.mounts = append(c.mounts, mount)
		}
	}
	launches := f.run(c)
	for i := range launches {
		f.followMounts(&launches[i], c.mounts)
	}
}

// commandWords splits a command that is one string. Compose starts no shell for it.
func commandWords(command *tree.Node) []job.Text {
	if command.Is(tree.Scalar) {
		return shell.Split(command.Text)
	}
	return request.Words(command)
}

// composeMount reads "source:target:mode", a bare target, or the long form. A tmpfs is no disk, so it is left out.
func composeMount(volume *tree.Node) (job.Mount, bool) {
	if volume.Is(tree.Map) {
		return job.Mount{Name: volume.Get("source").Value(), Path: volume.Get("target").Value()}, volume.Get("type").String() != "tmpfs"
	}
	parts := volume.Text.Split(":")
	if len(parts) == 1 {
		return job.Mount{Path: parts[0]}, volume.Is(tree.Scalar)
	}
	return job.Mount{Name: parts[0], Path: parts[1]}, true
}

// followMounts tells a launch which of the project's files its application and its conf folder are.
func (f *file) followMounts(launch *job.Launch, mounts []job.Mount) {
	for _, mount := range mounts {
		if !strings.HasPrefix(mount.Name.String(), ".") {
			continue
		}
		local, target := path.Join(f.dir, mount.Name.String()), strings.TrimSuffix(mount.Path.String(), "/")
		if rest, ok := launch.Application.CutPrefix(target + "/"); ok && f.project.Exists(path.Join(local, rest.String())) {
			launch.Application = job.Concat(job.Literal(local+"/", launch.Application.Span()), rest)
			launch.Dir = "."
		}
		if path.Base(local) == spark.DefaultsFile && path.Base(target) == spark.DefaultsFile {
			local, target = path.Dir(local), path.Dir(target)
		}
		if launch.ConfDir.IsZero() && strings.HasSuffix(target, "/conf") && f.project.Exists(path.Join(local, spark.DefaultsFile)) {
			launch.ConfDir = job.Literal(local, mount.Name.Span())
		}
	}
}
