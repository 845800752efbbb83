package pyeval

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// pendingImport is a name that an import has bound, and that nothing has read yet.
type pendingImport struct {
	importer *module
	// dotted is the module as it is written, and name what is taken from it, if anything.
	dotted, name string
	// top is set if only the first part of dotted is bound, as by "import a.b".
	top bool
	// found is the module, if it lies where Python would look without help.
	found *module
}

// boundBy returns the name that an alias in an import binds.
func boundBy(alias python.Node) string {
	if as := alias.Target(); !as.IsZero() {
		return as.Source()
	}
	name, _, _ := strings.Cut(alias.Name(), ".")
	return name
}

func (m *Machine) execImport(n python.Node) {
	importer := m.frame.scope.module
	from := pendingImport{importer: importer}
	if n.Kind() == python.ImportFrom {
		from.dotted = n.Name()
		from.found = m.locate(importer, from.dotted)
	}
	for alias := range n.Items() {
		pending := m.pendings.Hold(from)
		if n.Kind() == python.Import {
			pending.dotted, pending.top = alias.Name(), alias.Target().IsZero()
			pending.found = m.locate(importer, pending.dotted)
		} else if pending.name = alias.Name(); pending.name == "*" {
			pending.name = ""
			star := m.finishImport(pending)
			importer.stars = append(importer.stars, star)
			m.admit(pending)
			if mod, ok := star.(*module); ok && importer.loaded {
				m.open(mod)
				m.overrideBy(mod, importer)
			} else if !ok && !isObject(star) && m.frame.probing {
				m.doubtConstants(&importer.scope) // as by a file of local settings that is not committed
			}
			continue
		}
		m.admit(pending)
		m.bindName(boundBy(alias), pending)
	}
}

func (m *Machine) doubtConstants(s *scope) {
	m.steps += len(s.variables)
	for i := 0; i < len(s.variables) && !m.spent(); i++ {
		s.variables[i].value = Assume(s.variables[i].value)
	}
}

// admit records the files that an import loads, and runs those whose loading has an effect.
func (m *Machine) admit(pending *pendingImport) {
	mod := pending.found
	if mod == nil {
		return
	}
	m.noteImport(mod)
	if m.confined {
		return
	}
	m.open(mod)
	if folder, isPackage := mod.folder(); isPackage && pending.name != "" {
		if inner := m.moduleIn(folder, pending.name); inner != nil {
			m.noteImport(inner)
			m.open(inner)
		}
	}
}

// finishImport returns the value of an imported name. What the project lacks comes from outside it.
func (m *Machine) finishImport(pending *pendingImport) Value {
	if pending.found != nil {
		if v, ok := m.takeFrom(pending.found, pending); ok {
			return v
		}
	}
	if strings.HasPrefix(pending.dotted, ".") {
		return nil
	}
	if mod := m.guess(pending); mod != nil {
		if v, ok := m.takeFrom(mod, pending); ok {
			return v
		}
	}
	parts := pending.dotted
	if pending.top {
		parts, _, _ = strings.Cut(parts, ".")
	}
	v := m.outside(parts)
	if pending.name != "" {
		return m.outsideAttribute(v, pending.name, true)
	}
	return v
}

func (m *Machine) takeFrom(mod *module, pending *pendingImport) (Value, bool) {
	if pending.name != "" {
		return m.exported(mod, pending.name)
	}
	top, rest, dotted := strings.Cut(pending.dotted, ".")
	if !pending.top || !dotted {
		return mod, true
	}
	folder := strings.TrimSuffix(strings.TrimSuffix(mod.path, "/"+packageFile), ".py")
	outer := m.moduleIn(".", strings.TrimSuffix(folder, "/"+strings.ReplaceAll(rest, ".", "/")))
	if outer == nil {
		return nil, false
	}
	outer.name = top
	return outer, true
}

// importByName is importlib.import_module, for an absolute name.
func (m *Machine) importByName(name Value, c *Call) Value {
	dotted := StringOf(name)
	if strings.ContainsAny(dotted, job.Hole+"/") || dotted == "" || dotted[0] == '.' || len(dotted) > maxName || c.Has(1, "package") {
		return nil
	}
	pending := &pendingImport{importer: m.frame.scope.module, dotted: dotted}
	pending.found = m.locate(pending.importer, dotted)
	m.admit(pending)
	return m.finishImport(pending)
}
