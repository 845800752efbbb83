package pyeval

import (
	"strconv"
	"strings"

	"github.com/sparkvet/sparkvet/parsers/python"
)

func (m *Machine) evalFString(n python.Node) Value {
	pieces := make([]piece, 0, fewPieces)
	for part := range n.Items() {
		if part.Kind() == python.Field {
			pieces = append(pieces, piece{value: m.evalField(part), at: part})
		} else {
			pieces = append(pieces, piece{value: m.literal(Str, part)})
		}
	}
	return m.assemble(n, pieces...)
}

func (m *Machine) evalField(n python.Node) Value {
	return formatted(m.eval(n.Value()), n.Conversion(), n.Right().Source())
}

// format is str.format. A field that selects an attribute or an item is unknown.
func (m *Machine) format(s *Scalar, c *Call) Value {
	pieces := make([]piece, 0, fewPieces)
	template, next := s.String(), 0
	for start := 0; ; {
		i := start + strings.IndexAny(template[start:], "{}")
		if i < start {
			return m.assemble(c.Node, append(pieces, s.part(start, len(template)))...)
		}
		if i+1 < len(template) && template[i+1] == template[i] {
			pieces, start = append(pieces, s.part(start, i+1)), i+2
			continue
		}
		field, _, closed := strings.Cut(template[i+1:], "}")
		if !closed || template[i] == '}' {
			return nil
		}
		if strings.Contains(field, "{") {
			return nil // a nested field takes arguments of its own
		}
		name, format, _ := strings.Cut(field, ":")
		name, conversion, _ := strings.Cut(name, "!")
		position := -1
		if name == "" || name[0] == '.' || name[0] == '[' {
			position, next = next, next+1
		} else if isDigits(name) {
			position, _ = strconv.Atoi(name)
		}
		var v Value
		if !strings.ContainsAny(name, ".[") {
			v = formatted(c.Arg(position, name), (conversion + "\x00")[0], format)
		}
		pieces = append(pieces, s.part(start, i), piece{value: v, at: c.Name()})
		start = i + len(field) + 2
	}
}

// percent is the % operator on a string. Only %s and %d are worked out.
func (m *Machine) percent(s *Scalar, operand Value, at python.Node) Value {
	if !m.affordsText(s, at) {
		return nil
	}
	arguments := []Value{operand}
	if l, ok := operand.(*List); ok && l.Exact() {
		arguments = l.Items
	}
	pieces := make([]piece, 0, fewPieces)
	template := s.String()
	for start := 0; ; {
		i := start + strings.IndexByte(template[start:], '%')
		if i < start {
			return m.assemble(at, append(pieces, s.part(start, len(template)))...)
		}
		var v Value
		rest := template[i+1:]
		if strings.HasPrefix(rest, "(") {
			name, after, _ := strings.Cut(rest, ")")
			if d, ok := operand.(*Dict); ok {
				v = m.lookup(d, name[1:], nil)
			}
			rest = after
		} else if len(arguments) > 0 && !strings.HasPrefix(rest, "%") {
			v, arguments = arguments[0], arguments[1:]
		}
		verb := strings.TrimLeft(rest, "0123456789.-+# ")
		if verb == "" {
			return nil
		}
		if len(verb) < len(rest) {
			v = nil
		} else if verb[0] != 's' {
			v = formatted(v, 0, verb[:1])
		}
		if verb[0] == '%' {
			pieces = append(pieces, s.part(start, i+1))
		} else {
			pieces = append(pieces, s.part(start, i), piece{value: v, at: at})
		}
		start = len(template) - len(verb) + 1
	}
}

// formatted returns a value under a conversion and a format, or unknown unless they leave it as str() gives it.
func formatted(v Value, conversion byte, format string) Value {
	s, _ := v.(*Scalar)
	if conversion != 0 && conversion != 's' && (conversion == '=' || s == nil || s.Kind == Str) {
		return nil
	}
	if format == "" || s != nil && (format == "s" && s.Kind == Str || (format == "d" || format == "i") && s.Kind == Int) {
		return v
	}
	return nil
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
