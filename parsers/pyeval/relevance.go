package pyeval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/notebook"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// relevance tells, from names alone, which functions of the entry file may lead to something that the host
// records. It errs toward too many.
type relevance struct {
	*Machine
	// named lists the functions that a name may call. A class's name calls its special methods.
	named map[string][]python.Node
	// relevant and reaching remember the answers of matters and reachesOut.
	relevant, reaching map[python.Node]bool
}

func (m *Machine) newRelevance() *relevance {
	r := &relevance{m, map[string][]python.Node{}, map[python.Node]bool{}, map[python.Node]bool{}}
	for _, f := range m.defined {
		name := f.node.Name()
		if f.owner != nil && strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__") {
			name = f.owner.node.Name()
		}
		r.named[name] = append(r.named[name], f.node)
	}
	return r
}

// usesHost reports whether the entry file may use the host itself. If not, its like-named methods are others'.
func (r *relevance) usesHost() bool { return r.uses(r.entry.source) }

// worthRunning reports whether a function without a caller may lead to anything.
func (r *relevance) worthRunning(f *Function) bool {
	// What a closure or a watched call will meet cannot be told from names.
	if r.watch != nil || f.closure.parent != nil {
		return true
	}
	return r.matters(f.node) || f.owner != nil && r.classReachesOut(f.owner.node)
}

func (r *relevance) matters(definition python.Node) bool {
	answer, known := r.relevant[definition]
	if !known {
		r.relevant[definition] = true // in a cycle of calls
		answer = r.scan(definition)
		r.relevant[definition] = answer
	}
	return answer
}

func (r *relevance) scan(definition python.Node) bool {
	for n := range definition.All() {
		switch n.Kind() {
		case python.Attribute:
			if r.heeds(n) && r.usesHost() || r.mayCall(n.Name(), definition) {
				return true
			}
		case python.Name:
			if r.leadsOut(n.Source()) || r.mayCall(n.Source(), definition) {
				return true
			}
		case python.ImportFrom, python.Import:
			for alias := range n.Items() {
				if r.heeds(alias) || !r.isReserved(cmp.Or(n.Name(), alias.Name())) {
					return true
				}
			}
		}
	}
	return false
}

// heeds reports whether an Attribute or an imported Alias has a name that the host heeds.
func (r *relevance) heeds(n python.Node) bool {
	return n.Value().Kind() != python.String && r.host.Heeds(n.Name())
}

// mayCall reports whether a name may lead to another function that matters.
func (r *relevance) mayCall(name string, from python.Node) bool {
	return slices.ContainsFunc(r.named[name], func(other python.Node) bool { return other != from && r.matters(other) })
}

// classReachesOut reports whether a class may inherit, or keep in its attributes, something that matters.
func (r *relevance) classReachesOut(class python.Node) bool {
	answer, known := r.reaching[class]
	if !known {
		for n := range class.All() {
			if answer = n.Kind() == python.Name && r.leadsOut(n.Source()); answer {
				break
			}
		}
		r.reaching[class] = answer
	}
	return answer
}

// leadsOut reports whether a global name is the host's, or may lead to code that names do not show.
func (r *relevance) leadsOut(name string) bool {
	found := r.entry.scope.find(name)
	if found == nil {
		return slices.ContainsFunc(r.entry.stars, func(star Value) bool {
			mod, ok := star.(*module)
			return ok && r.isHeeded(mod) || r.host.Heeds(name)
		})
	}
	switch v := found.value.(type) {
	case nil, *Scalar, *Outside:
		return false
	case *pendingImport:
		mod := v.found
		if mod == nil && !strings.HasPrefix(v.dotted, ".") {
			mod = r.guess(v)
		}
		if mod != nil && v.name != "" {
			if folder, isPackage := mod.folder(); isPackage {
				mod = cmp.Or(r.moduleIn(folder, v.name), mod)
			}
		}
		return r.host.Heeds(v.name) && r.usesHost() || mod != nil && r.isHeeded(mod)
	case *Function:
		return v.node.Name() != name || v.closure.module != r.entry && r.isHeeded(v.closure.module)
	case *class:
		return v.node.Name() != name || v.closure.module != r.entry && r.isHeeded(v.closure.module)
	case *module:
		return r.isHeeded(v)
	}
	return !isData(found.value) || r.host.Heeds(name)
}

// heeded is whether a module uses any name that the host heeds.
type heeded bool

func (r *relevance) isHeeded(mod *module) bool {
	if _, isPackage := mod.folder(); isPackage {
		return true // it may hand on any of its modules
	}
	source := r.project.Open(mod.path)
	return source != nil && bool(job.Parsed(source, func(source *job.Source) heeded {
		return heeded(r.uses(source) && slices.ContainsFunc(notebook.Load(source).Cells, r.usesHeededName))
	}))
}

func (r *relevance) usesHeededName(cell notebook.Cell) bool {
	if cell.Code == nil {
		return false
	}
	for n := range cell.Code.Root().All() {
		if (n.Kind() == python.Attribute || n.Kind() == python.Alias) && r.heeds(n) {
			return true
		}
	}
	return false
}
