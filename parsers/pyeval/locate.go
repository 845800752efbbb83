package pyeval

import (
	"path"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/internal/slashpath"
	"github.com/sparkvet/sparkvet/job"
)

// moduleIn returns the module or package with a name, which may hold slashes, in a folder.
func (m *Machine) moduleIn(folder, name string) *module {
	if found := m.pathIn(folder, name); found != "" {
		return m.moduleAt(found)
	}
	return nil
}

// pathIn returns the path of the module that moduleIn finds, or "".
func (m *Machine) pathIn(folder, name string) string {
	file := slashpath.Join(folder, name+".py")
	name = strings.TrimSuffix(file, ".py")
	isFolder := m.project.HasName(path.Base(name)) && m.project.Exists(name)
	switch {
	case isFolder && m.project.Exists(slashpath.Join(name, packageFile)):
		return slashpath.Join(name, packageFile)
	case m.project.HasName(path.Base(file)) && m.project.Exists(file):
		return file
	case isFolder:
		return name
	}
	return ""
}

// locate returns the module that an import names, if it lies where Python would look without help.
func (m *Machine) locate(importer *module, dotted string) *module {
	if !m.mayBeOurs(dotted) {
		return nil
	}
	type whereabouts string
	file := job.Derived(m.project, importer.path+" "+dotted, func() whereabouts { return whereabouts(m.search(importer, dotted)) })
	if file == "" {
		return nil
	}
	mod := m.moduleAt(string(file))
	if !strings.HasPrefix(dotted, ".") {
		mod.name = dotted
	}
	return mod
}

// search looks for a module beside the importer, in a folder above it, or in the src folder of one of those.
func (m *Machine) search(importer *module, dotted string) string {
	if relative := strings.TrimLeft(dotted, "."); len(relative) < len(dotted) {
		folder := importer.path
		for range len(dotted) - len(relative) {
			if folder == "." {
				return "" // it lies above the project
			}
			folder = slashpath.Dir(folder)
		}
		if relative == "" {
			return m.pathIn(".", folder)
		}
		return m.pathIn(folder, strings.ReplaceAll(relative, ".", "/"))
	}
	name, namespace := strings.ReplaceAll(dotted, ".", "/"), ""
	for _, root := range m.rootsOf(importer) {
		switch found := m.pathIn(root, name); {
		case found == importer.path:
		case strings.HasSuffix(found, ".py"):
			return found
		case namespace == "":
			namespace = found
		}
	}
	return namespace
}

// mayBeOurs rules out at little cost most of the modules that are not the project's.
func (m *Machine) mayBeOurs(dotted string) bool {
	last := dotted[strings.LastIndexByte(dotted, '.')+1:]
	return !m.isReserved(dotted) && (last == "" || m.project.HasName(last) || m.project.HasName(last+".py"))
}

// isReserved reports whether a module belongs to Python or to the host, whatever files the project has.
func (m *Machine) isReserved(dotted string) bool {
	top, _, _ := strings.Cut(dotted, ".")
	return isStandard(top) || m.host.Import(top) != nil
}

func (m *Machine) rootsOf(mod *module) []string {
	if mod.roots == nil {
		for folder := mod.path; folder != "."; {
			folder = slashpath.Dir(folder)
			mod.roots = append(mod.roots, folder)
			if src := slashpath.Join(folder, "src"); m.project.Exists(src) {
				mod.roots = append(mod.roots, src)
			}
		}
	}
	return mod.roots
}

// guess finds a module that --py-files or a change to sys.path may supply: the nearest whose path ends
// like its name. Where nothing will confirm the guess, as in "import name", it must lie outside any package.
func (m *Machine) guess(pending *pendingImport) *module {
	if !m.mayBeOurs(pending.dotted) {
		return nil
	}
	name, folder := strings.ReplaceAll(pending.dotted, ".", "/"), path.Dir(pending.importer.path)
	endings := []string{name + ".py"}
	if m.project.HasName(path.Base(name)) {
		endings = append(endings, name+"/"+packageFile, name+"/"+pending.name+".py")
	}
	for _, ending := range endings {
		if !slices.ContainsFunc(m.project.Named(path.Base(ending)), func(file string) bool { return strings.HasSuffix(file, ending) }) {
			continue
		}
		found, link := m.project.Find(folder, ending)
		root, matches := strings.CutSuffix("/"+found, "/"+ending)
		if link == job.Unlinked || !matches || found == pending.importer.path {
			continue
		}
		root = path.Join(".", root)
		if !strings.Contains(pending.dotted, ".") && m.project.Exists(path.Join(root, packageFile)) && pending.name == "" {
			continue
		}
		if mod := m.moduleIn(root, name); mod != nil && mod != pending.found {
			return mod
		}
	}
	return nil
}
