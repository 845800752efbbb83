package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/internal/slashpath"
	"github.com/sparkvet/sparkvet/job"
)

// folders returns the working directory, then those that popd returns to.
func (e *evaluator) folders() []job.Text {
	if v := e.read(e.own.folders); len(v.words) > 0 {
		return v.words
	}
	return e.words.Of(job.Unknown(job.Span{}))
}

func (e *evaluator) workDir() job.Text { return e.folders()[0] }

// folder finds the working directory in the project.
func (e *evaluator) folder() Folder {
	if written := e.workDir(); written != e.lastFolder.Written {
		e.lastFolder = e.findFolder(written)
	}
	return e.lastFolder
}

// findFolder takes a script to be started in its own folder or in one above.
func (e *evaluator) findFolder(written job.Text) Folder {
	home := path.Clean(e.Dir)
	f := Folder{Path: home, Written: written, start: home}
	exists := func(folder string) bool { return folder == "." || isInside(folder) && e.Project.Exists(folder) }
	switch anchor, relative, ok := cutAnchor(written); {
	case ok && anchor == rootAnchor && exists(relative):
		f.Path, f.Certainty = relative, Certain
	case ok && anchor == startAnchor:
		for start := range slashpath.Upwards(home) {
			if folder := path.Join(start, relative); exists(folder) {
				return Folder{folder, Assumed, written, start}
			}
		}
	}
	return f
}

// absolute joins a path to the working directory.
func (e *evaluator) absolute(target job.Text) job.Text {
	if isRelative(target) {
		target = job.Concat(e.workDir(), job.Literal("/", job.Span{}), target)
	}
	if anchor, relative, ok := cutAnchor(target); ok {
		return anchored(anchor, relative)
	}
	return target
}

func (e *evaluator) enter(target job.Text) {
	folders, entered := e.folders(), e.absolute(target)
	e.assign(e.symbol("OLDPWD"), e.scalar(folders[0]))
	e.assign(e.own.folders, list(append(e.words.Of(entered), folders[1:]...)))
}

// enterStartFolder is how a shell begins, on this host or another.
func (e *evaluator) enterStartFolder() {
	e.assign(e.own.folders, e.scalar(anchored(startAnchor, ".")))
	e.markExported(e.own.folders)
}

func (e *evaluator) changeFolder(in invocation) worlds {
	at, folders := e.script.Span(in.call), e.folders()
	target := job.Unknown(at)
	if rest := operands(in.words); len(rest) > 0 {
		target = rest[0]
	}
	switch in.words[0].String() {
	case "popd":
		e.assign(e.own.folders, list(folders[min(1, len(folders)-1):]))
		return always
	case "pushd":
		e.assign(e.own.folders, list(slices.Concat(folders[:1], folders)))
	}
	if target.String() == "-" {
		target = job.Concat(e.named("OLDPWD", at).words...)
	}
	e.enter(target)
	return always
}

// openLocal returns the project's file at the very path that a word spells, or nil.
func (e *evaluator) openLocal(word job.Text) *job.Source {
	if file, ok := e.folder().Join(word); ok && !e.Remote {
		return e.Project.Open(file)
	}
	return nil
}

// findFile returns the project's file that a word most likely names, or nil.
func (e *evaluator) findFile(word job.Text) (*job.Source, job.Link) {
	if strings.Contains(path.Base(word.String()), job.Hole) {
		return nil, job.Unlinked
	}
	folder := e.folder()
	file, link := e.Project.Find(folder.Path, folder.Findable(e.Project, word).String())
	if link == job.Unlinked {
		return nil, link
	}
	return e.Project.Open(file), link
}

// findSourced returns the project's file that a script reads in, or nil. An absolute path is more likely the
// machine's own setup.sh than a namesake in some other folder of the project, unless that holds settings.
func (e *evaluator) findSourced(word job.Text) *job.Source {
	source, link := e.findFile(word)
	if source == nil || link > job.ByBaseName || !path.IsAbs(word.String()) {
		return source
	}
	if slices.Contains(slices.Collect(slashpath.Upwards(path.Clean(e.Dir))), path.Dir(source.Path)) || e.Interest.InCode(source.Data) {
		return source
	}
	return nil
}
