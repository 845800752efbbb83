package pyeval

import (
	"path"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/internal/slashpath"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// module is a file or a package of the project, as one program sees it. Unless importing it has an effect,
// only the statements behind the names that are asked for ever run.
type module struct {
	// path is the file, or the folder of a package without an __init__.py.
	path   string
	source *job.Source
	scope  scope
	// name is the absolute name that it was imported by, which may turn out to mean an outside package.
	name string
	// stars are the modules that it imports everything from.
	stars []Value

	opened, noted bool
	// loaded is set once all its statements have run, or begun to.
	loaded bool
	// searched is the last search through star imports that came by.
	searched Moment
	roots    []string
}

const packageFile = "__init__.py"

// folder returns where a package's modules are, and whether it is a package.
func (mod *module) folder() (string, bool) {
	if !strings.HasSuffix(mod.path, ".py") {
		return mod.path, true
	}
	return slashpath.Dir(mod.path), mod.path == packageFile || strings.HasSuffix(mod.path, "/"+packageFile)
}

func (m *Machine) moduleAt(file string) *module {
	mod := m.modules[file]
	if mod == nil {
		mod = m.seen.Hold(module{path: file})
		mod.scope.module = mod
		m.modules[file] = mod
	}
	return mod
}

// mayAct and usesHost are what a byte search says of a file.
type (
	mayAct   bool
	usesHost bool
)

func (m *Machine) uses(source *job.Source) bool {
	return bool(job.Parsed(source, func(source *job.Source) usesHost { return usesHost(m.host.Uses(source.Data)) }))
}

// concerns reports whether a module that has code is the entry file, or may use the host.
func (m *Machine) concerns(mod *module) bool { return mod == m.entry || m.uses(mod.source) }

// open reads a module, and runs it if importing it has an effect.
func (m *Machine) open(mod *module) {
	if mod.opened || mod.loaded {
		return
	}
	if mod.opened = true; strings.HasSuffix(mod.path, ".py") {
		mod.source = m.project.Open(mod.path)
	}
	if mod.source == nil {
		mod.loaded = true
		return
	}
	search := func(source *job.Source) mayAct { return mayAct(m.host.Acts(source.Data)) }
	if !m.confined && bool(job.Parsed(mod.source, search)) && m.bodyOf(mod).acts {
		m.runWhole(mod)
	}
}

func (m *Machine) noteImport(mod *module) {
	if !mod.noted && mod != m.entry && path.Ext(mod.path) != "" {
		mod.noted = true
		m.imports = append(m.imports, mod.path)
	}
}

// global returns a name that a module binds, itself or by a star import.
func (m *Machine) global(mod *module, name string) (Value, bool) {
	m.prepare(mod)
	if v, ok := m.get(&mod.scope, name); ok {
		return v, true
	}
	return m.starred(mod, name, m.Now(), true)
}

// starred searches a module's star imports, the last one first. Unless sure is set, a guess will do.
func (m *Machine) starred(mod *module, name string, search Moment, sure bool) (Value, bool) {
	m.runBindings(&mod.scope, "*")
	mod.searched = search
	for _, star := range slices.Backward(mod.stars) {
		if m.steps++; len(mod.stars) > shortList && !m.affords(python.Node{}) {
			break
		}
		switch star := star.(type) {
		case *module:
			if star.searched == search {
				continue
			}
			m.open(star)
			if m.prepare(star); !m.offers(star, name) {
				continue
			}
			if v, ok := m.get(&star.scope, name); ok {
				return v, true
			}
			if v, ok := m.starred(star, name, search, sure); ok {
				return v, true
			}
		case Object:
			if v, certain := m.host.Export(star, name); v != nil && (certain || !sure) {
				return v, true
			}
		}
	}
	return nil, false
}

// offers reports whether a star import of a module may bind a name.
func (m *Machine) offers(mod *module, name string) bool {
	if listed, ok := m.get(&mod.scope, "__all__"); ok {
		holds, known := m.contains(listed, m.computed(Str, name, python.Node{}))
		return holds || !known
	}
	return !strings.HasPrefix(name, "_")
}

// overrideBy lets a star import replace the names that its importer has bound already.
func (m *Machine) overrideBy(star, importer *module) {
	for i := range len(importer.scope.variables) {
		bound := importer.scope.variables[i]
		if _, imported := bound.value.(*pendingImport); imported || !m.affords(python.Node{}) {
			continue
		}
		if m.steps++; star.source != nil && strings.Contains(star.source.Data, bound.name) {
			if v, ok := m.global(star, bound.name); ok && m.offers(star, bound.name) {
				m.set(&importer.scope, bound.name, v)
			}
		}
	}
}

func (m *Machine) moduleAttribute(mod *module, name string) Value {
	v, ok := m.exported(mod, name)
	if !ok && mod.name != "" && mod.source == nil {
		return m.outsideAttribute(m.outside(mod.name), name, true)
	}
	return v
}

// exported returns a name of a module, or a module of a package.
func (m *Machine) exported(mod *module, name string) (v Value, ok bool) {
	m.open(mod)
	// A byte search spares parsing a package's __init__.py only to find that the name is a module.
	if mod.source != nil && (mod.loaded || mod.scope.body != nil || strings.Contains(mod.source.Data, name) || strings.Contains(mod.source.Data, "import *")) {
		v, ok = m.global(mod, name)
	} else {
		v, ok = m.get(&mod.scope, name)
	}
	if ok {
		m.noteImport(mod)
	}
	if folder, isPackage := mod.folder(); v == nil && isPackage {
		if inner := m.moduleIn(folder, name); inner != nil {
			if inner.name == "" && mod.name != "" {
				inner.name = mod.name + "." + name
			}
			m.noteImport(inner)
			return inner, true
		}
	}
	return v, ok
}
