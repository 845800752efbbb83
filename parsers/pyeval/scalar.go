package pyeval

import (
	"strconv"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// Kind is a scalar's type.
type Kind uint8

// The kinds of scalar.
const (
	Str Kind = iota
	Int
	Float
	Bool
	None
)

// Scalar is a string, a number, a truth value or None. It is immutable. Most are never looked at, so
// their text is worked out on first use: from a rope, or else from the node that spells them.
type Scalar struct {
	Kind Kind
	// Assumed is set for a default that the user may replace: it counts as a value, but decides no condition.
	Assumed bool
	// whole is set once its text has been found to have no hole.
	whole bool

	node python.Node
	// plain is the text without its origins, or empty if that has not been asked for.
	plain string
	text  *job.Text
	rope  *rope
	group *python.Node
}

// NewScalar returns the scalar that str() would turn into a text.
func NewScalar(kind Kind, text job.Text) *Scalar { return &Scalar{Kind: kind, text: &text} }

// Text returns what str() gives, with the place where it was written.
func (s *Scalar) Text() job.Text {
	switch {
	case s.text != nil:
	case s.rope != nil:
		s.text = s.rope.join()
	case s.isQuoted():
		s.text = new(s.node.Text())
	default:
		s.text = new(job.Literal(s.String(), s.node.Span()))
	}
	return *s.text
}

// isQuoted reports whether the scalar is a string that its node spells.
func (s *Scalar) isQuoted() bool {
	return s.Kind == Str && (s.node.Kind() == python.String || s.node.Kind() == python.Bytes)
}

// spelling returns str() of a literal that is not a string.
func (s *Scalar) spelling() string {
	switch s.Kind {
	case Int:
		if number, ok := s.node.Int(); ok {
			return strconv.FormatInt(number, 10)
		}
		return job.Hole
	case Float:
		if number, err := strconv.ParseFloat(s.node.Source(), 64); err == nil {
			return formatFloat(number)
		}
		return job.Hole
	case None:
		return "None"
	}
	return s.node.Source()
}

func formatFloat(number float64) string {
	text := strconv.FormatFloat(number, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

// String returns what str() gives, with a hole for each unknown part.
func (s *Scalar) String() string {
	if s.plain != "" {
		return s.plain
	}
	if s.text == nil && s.rope == nil {
		verbatim := true
		if s.isQuoted() {
			s.plain, verbatim = s.node.Verbatim()
		} else {
			s.plain = s.spelling()
		}
		if verbatim {
			return s.plain
		}
	}
	s.plain = s.Text().String()
	return s.plain
}

// length returns at least the length of the scalar's text, without working that out.
func (s *Scalar) length() int {
	switch {
	case s.rope != nil:
		return s.rope.length
	case s.text != nil:
		return s.text.Len()
	}
	return max(len(s.plain), len(s.node.Source()))
}

// Group returns the dict or list literal in which the scalar is a key, or nowhere.
func (s *Scalar) Group() job.Span {
	if s.group == nil {
		return job.Span{}
	}
	return s.group.Span()
}

func (s *Scalar) known() bool {
	s.whole = s.whole || !strings.Contains(s.String(), job.Hole)
	return s.whole
}

// certain reports whether the scalar can decide a condition.
func (s *Scalar) certain() bool { return !s.Assumed && s.known() }

func (s *Scalar) number() (float64, bool) {
	if s.Kind != Int && s.Kind != Float {
		return 0, false
	}
	number, err := strconv.ParseFloat(s.String(), 64)
	return number, err == nil
}

// with returns a string made from s.
func (s *Scalar) with(text job.Text) *Scalar { return &Scalar{Assumed: s.Assumed, text: &text} }

// Assume returns a value as a default that the user may replace.
func Assume(v Value) Value {
	if s, ok := v.(*Scalar); ok && !s.Assumed {
		assumed := *s
		assumed.Assumed = true
		return &assumed
	}
	return v
}

// IsNone reports whether a value is certainly None.
func IsNone(v Value) bool {
	s, ok := v.(*Scalar)
	return ok && s.Kind == None && !s.Assumed
}

// IntOf returns a value that is an integer.
func IntOf(v Value) (int64, bool) {
	if s, ok := v.(*Scalar); ok && s.Kind == Int {
		number, err := strconv.ParseInt(s.String(), 10, 64)
		return number, err == nil
	}
	return 0, false
}

// StringOf returns str() of a scalar, and a hole for anything else.
func StringOf(v Value) string {
	if s, ok := v.(*Scalar); ok {
		return s.String()
	}
	return job.Hole
}

// TextOf returns str() of a scalar, and for anything else a hole at the expression that gave it.
func TextOf(v Value, at python.Node) job.Text {
	if s, ok := v.(*Scalar); ok {
		return s.Text()
	}
	return job.Unknown(at.Span())
}

func isAssumed(v Value) bool {
	s, ok := v.(*Scalar)
	return ok && s.Assumed
}

// literal returns the scalar that a node spells.
func (m *Machine) literal(kind Kind, n python.Node) *Scalar {
	return m.scalars.Hold(Scalar{Kind: kind, node: n})
}

// computed returns a scalar whose text, which is not empty, results from the code at a node.
func (m *Machine) computed(kind Kind, text string, at python.Node) *Scalar {
	s := m.literal(kind, at)
	if s.plain = text; s.isQuoted() {
		s.text = new(job.Literal(text, at.Span()))
	}
	return s
}

func (m *Machine) newInt(number int64, at python.Node) *Scalar {
	return m.computed(Int, strconv.FormatInt(number, 10), at)
}

func (m *Machine) newBool(holds bool, at python.Node) *Scalar {
	if holds {
		return m.computed(Bool, "True", at)
	}
	return m.computed(Bool, "False", at)
}
