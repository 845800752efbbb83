package pyeval

import (
	"path"
	"strings"
	"unicode/utf8"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// scalarAttribute treats a scalar as the member of an Enum, or the Path, that it may stand for.
func scalarAttribute(s *Scalar, name string) Value {
	switch name {
	case "value":
		return s
	case "parent":
		return parentOf(s)
	}
	return nil
}

func parentOf(s *Scalar) Value {
	if i := strings.LastIndexByte(s.String(), '/'); i > 0 && path.Base(s.String()) != ".." {
		return s.with(s.Text().Slice(0, i))
	}
	return nil
}

func (m *Machine) joinPath(parts []piece, at python.Node) Value {
	pieces := make([]piece, 0, fewPieces)
	for i, part := range parts {
		if strings.HasPrefix(StringOf(part.value), "/") {
			pieces = pieces[:0]
		} else if i > 0 && !strings.HasSuffix(StringOf(parts[i-1].value), "/") {
			pieces = append(pieces, piece{value: m.computed(Str, "/", part.at)})
		}
		pieces = append(pieces, part)
	}
	return m.assemble(at, pieces...)
}

func argumentPieces(c *Call) []piece {
	pieces := make([]piece, len(c.Args))
	for i, arg := range c.Args {
		pieces[i] = piece{value: arg, at: c.ArgNode(i, "")}
	}
	return pieces
}

func (m *Machine) stringMethod(s *Scalar, c *Call) Value {
	if s.Kind != Str {
		return nil
	}
	switch c.Method {
	case "join":
		return m.Each(c.Arg(0, ""), func(v Value) Value { return m.join(s, v, c.Node) })
	case "joinpath":
		return m.joinPath(append([]piece{{value: s, at: c.Node}}, argumentPieces(c)...), c.Node)
	case "resolve", "absolute", "as_posix", "expanduser", "encode", "decode":
		return s
	}
	if !m.affordsText(s, c.Node) {
		return nil
	}
	switch c.Method {
	case "lower":
		return s.with(job.Literal(strings.ToLower(s.String()), s.Text().Span()))
	case "upper":
		return s.with(job.Literal(strings.ToUpper(s.String()), s.Text().Span()))
	case "strip", "lstrip", "rstrip":
		return m.strip(s, c)
	case "format":
		return m.format(s, c)
	case "splitlines":
		if lines := s.Text().Clean().Split("\n"); c.hasOnly(0) {
			if lines[len(lines)-1].Len() == 0 {
				lines = lines[:len(lines)-1]
			}
			return m.stringList(s, lines, c.Node)
		}
	case "split":
		if c.hasOnly(0) || c.hasOnly(1) && IsNone(c.Args[0]) {
			return m.stringList(s, s.Text().Fields(), c.Node)
		}
	}
	return m.searchMethod(s, c)
}

// searchMethod is a method of str that looks for its argument.
func (m *Machine) searchMethod(s *Scalar, c *Call) Value {
	text, needle := s.String(), StringOf(c.Arg(0, "sep"))
	if needle == "" || IsNone(c.Arg(0, "sep")) || strings.Contains(needle, job.Hole) {
		return nil
	}
	// An unknown part may hide what is looked for.
	found := func(holds bool) bool { return holds || s.known() }
	switch c.Method {
	case "split", "rsplit":
		return m.splitAt(s, needle, c)
	case "partition":
		before, after, cut := s.Text().Cut(needle)
		if cut && before.Known() {
			return m.NewList(c.Node, s.with(before), c.Arg(0, "sep"), s.with(after))
		}
	case "replace":
		if c.hasOnly(2) {
			return m.replace(s, needle, piece{value: c.Args[1], at: c.ArgNode(1, "")}, c.Node)
		}
	case "removeprefix":
		if rest, cut := strings.CutPrefix(text, needle); found(cut) {
			return m.assemble(c.Node, s.part(len(text)-len(rest), len(text)))
		}
	case "removesuffix":
		if rest, cut := strings.CutSuffix(text, needle); found(cut) {
			return m.assemble(c.Node, s.part(0, len(rest)))
		}
	case "startswith", "endswith":
		holds := strings.HasPrefix(text, needle)
		if c.Method == "endswith" {
			holds = strings.HasSuffix(text, needle)
		}
		if !s.Assumed && !isAssumed(c.Arg(0, "sep")) && len(c.Args) == 1 && found(holds) {
			return m.newBool(holds, c.Node)
		}
	}
	return nil
}

func (m *Machine) splitAt(s *Scalar, separator string, c *Call) Value {
	if !c.Has(1, "maxsplit") {
		return m.stringList(s, s.Text().Split(separator), c.Node)
	}
	if limit, _ := IntOf(c.Arg(1, "maxsplit")); limit != 1 {
		return nil
	}
	text, i := s.Text(), strings.Index(s.String(), separator)
	if c.Method == "rsplit" {
		i = strings.LastIndex(s.String(), separator)
	}
	if i < 0 {
		return m.stringList(s, []job.Text{text}, c.Node)
	}
	return m.stringList(s, []job.Text{text.Slice(0, i), text.From(i + len(separator))}, c.Node)
}

func (m *Machine) replace(s *Scalar, old string, replacement piece, at python.Node) Value {
	pieces := make([]piece, 0, fewPieces)
	start := 0
	for part := range strings.SplitSeq(s.String(), old) {
		pieces = append(pieces, replacement, s.part(start, start+len(part)))
		start += len(part) + len(old)
	}
	return m.assemble(at, pieces[1:]...)
}

// stringList returns the parts of a string. An unknown part may hide more separators.
func (m *Machine) stringList(whole *Scalar, parts []job.Text, at python.Node) Value {
	l := m.NewList(at)
	m.steps += len(parts)
	for _, part := range parts {
		m.push(l, whole.with(part), at)
	}
	l.sampled = !whole.known()
	return l
}

func (m *Machine) strip(s *Scalar, c *Call) Value {
	characters := " \t\n\r\f\v"
	if len(c.Args) > 0 && !IsNone(c.Args[0]) {
		characters = StringOf(c.Args[0])
	}
	if strings.Contains(characters, job.Hole) {
		return nil
	}
	text, start := s.String(), 0
	if c.Method != "lstrip" {
		text = strings.TrimRight(text, characters)
	}
	if c.Method != "rstrip" {
		start = len(text) - len(strings.TrimLeft(text, characters))
	}
	return m.assemble(c.Node, s.part(start, len(text)))
}

func (m *Machine) join(separator *Scalar, items Value, at python.Node) Value {
	l := m.sequence(items, at)
	if !m.affordsItems(l, at) {
		return nil
	}
	var from func(i int, pieces []piece, splits int) Value
	from = func(i int, pieces []piece, splits int) Value {
		for ; i < len(l.Items); i++ {
			item := m.settle(l.Items[i])
			if _, several := item.(*either); several && mayBeMissing(item) && splits > 0 && len(l.Items) <= shortList {
				return m.split(item, func(Value) Value { return from(i, pieces, splits-1) })
			}
			if item != missing {
				if mayBeMissing(item) {
					item = nil
				}
				pieces = append(pieces, piece{value: separator}, piece{value: item, at: at})
			}
		}
		if l.sampled || !l.Open.IsZero() {
			pieces = append(pieces, piece{value: separator}, piece{at: at})
		}
		return m.assemble(at, pieces[min(1, len(pieces)):]...)
	}
	return from(0, m.pieces.Room(2*len(l.Items)+2), maxSplits)
}

// substring is a slice of a string in which each character is one known byte.
func (m *Machine) substring(s *Scalar, start, end int64, at python.Node) Value {
	if s.Kind != Str || !m.affordsText(s, at) || utf8.RuneCountInString(s.String()) != len(s.String()) {
		return nil
	}
	return m.assemble(at, s.part(clamp(start, end, len(s.String()))))
}
