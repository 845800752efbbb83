package pyeval

import (
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// A rope is a string that has been built but not yet read. Building costs the same however long the
// pieces are, and most strings, such as messages and paths, are never read.
type rope struct {
	machine *Machine
	pieces  []piece
	at      python.Node
	// length is at least that of the text, and at least the number of pieces in it.
	length int
	joined *job.Text
}

// piece is a part of a string that is being built: a value to pass through str(), written at a node.
type piece struct {
	value Value
	at    python.Node
	// start and end select some bytes of the value, if cut is set.
	start, end int32
	cut        bool
}

const (
	// fewPieces is the room that is made on the stack for those of one string.
	fewPieces = 16
	// maxCombined is how many pieces all alternatives of one string may have, so a long report has fewer than a command.
	maxCombined = 2048
)

// part returns the piece that is some bytes of a string.
func (s *Scalar) part(start, end int) piece {
	return piece{value: s, start: int32(start), end: int32(end), cut: true}
}

// assemble joins pieces into a string, with an alternative for each combination of theirs.
func (m *Machine) assemble(at python.Node, pieces ...piece) Value {
	return m.combine(at, m.pieces.Clone(pieces), 0, 1)
}

// combine takes apart the alternatives of the pieces from one on, while the ways stay few enough.
func (m *Machine) combine(at python.Node, pieces []piece, from int, ways int32) Value {
	m.steps += len(pieces) / 2
	for i := from; i < len(pieces); i++ {
		if count := size(pieces[i].value); count > 1 && ways*count <= maxAlternatives && int(ways*count)*len(pieces) <= maxCombined {
			return m.Each(pieces[i].value, func(v Value) Value {
				chosen := m.pieces.Clone(pieces)
				chosen[i].value = v
				return m.combine(at, chosen, i+1, ways*count)
			})
		}
	}
	s := m.literal(Str, python.Node{})
	s.rope = m.ropes.Hold(rope{machine: m, pieces: pieces, at: at, length: len(pieces)})
	for _, p := range pieces {
		if part, ok := p.value.(*Scalar); ok {
			if s.Assumed = s.Assumed || part.Assumed; p.cut {
				s.rope.length += int(p.end - p.start)
			} else {
				s.rope.length += part.length()
			}
		}
	}
	if s.rope.length > maxText {
		m.giveUp(at, "a string grows too long to follow")
		return nil
	}
	return s
}

func (r *rope) join() *job.Text {
	if r.joined != nil {
		return r.joined
	}
	// Short strings are joined whatever the budget says, which keeps the cost linear all the same.
	if r.length > shortText && !r.machine.affords(r.at) {
		r.joined = new(job.Unknown(r.at.Span()))
		return r.joined
	}
	// A piece may be joined on the way, and must not find the room in use.
	room := r.machine.spareTexts
	r.machine.spareTexts = nil
	texts := r.appendTexts(room[:0])
	r.machine.spareTexts = texts
	if r.joined = new(job.Concat(texts...)); r.joined.IsZero() {
		*r.joined = job.Literal("", r.at.Span())
	}
	r.machine.Charge(r.joined.Len())
	r.machine.steps += len(texts)
	return r.joined
}

func (r *rope) appendTexts(texts []job.Text) []job.Text {
	for _, p := range r.pieces {
		switch s, ok := p.value.(*Scalar); {
		case !ok:
			texts = append(texts, job.Unknown(p.at.Span()))
		case p.cut:
			texts = append(texts, s.Text().Slice(int(p.start), int(p.end)))
		case s.rope != nil && s.rope.joined == nil:
			texts = s.rope.appendTexts(texts)
		default:
			texts = append(texts, s.Text())
		}
	}
	return texts
}
