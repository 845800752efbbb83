package shell

import (
	"encoding/binary"
	"strings"

	"github.com/sparkvet/sparkvet/job"
)

// A hole is an unknown value, which is told from others by its origin.
type hole struct {
	text job.Text
	trait
}

type trait struct {
	// symbol names the variable or argument that the script was given, so that two reads of it agree.
	symbol string
	// spread is set if the hole stands for any number of words, and filled if it is not empty.
	spread, filled bool
}

// A subject is an unknown string that has been compared with some texts.
type subject struct {
	number int32
	// other holds the worlds in which it equals none of them.
	other worlds
}

// An equality says that a subject equals a text.
type equality struct {
	subject int32
	text    string
}

func (e *evaluator) hole(at job.Span, t trait) job.Text {
	h, seen := e.holes[at]
	if !seen {
		h.text = job.Unknown(at)
	}
	if !seen || h.trait != t {
		e.holes[at] = hole{h.text, t}
	}
	return h.text
}

func (e *evaluator) spread(at job.Span) job.Text { return e.hole(at, trait{spread: true}) }

// filled returns an unknown like the given one, but not empty, with the origin at.
func (e *evaluator) filled(unknown job.Text, at job.Span) job.Text {
	t := e.traitOf(unknown)
	if at.IsZero() || t.spread {
		return unknown
	}
	t.filled = true
	return e.hole(at, t)
}

// traitOf returns the trait of a text that is one hole.
func (e *evaluator) traitOf(text job.Text) trait {
	if !text.IsHole() {
		return trait{}
	}
	return e.holes[text.Span()].trait
}

// appendIdentity appends the same for two texts that are equal in every run.
func (e *evaluator) appendIdentity(id []byte, text job.Text) []byte {
	for {
		before, after, found := text.Cut(job.Hole)
		if id = append(id, before.String()...); !found {
			return id
		}
		at := text.FirstHole()
		if id = append(id, job.Hole...); e.holes[at].symbol != "" {
			id = append(id, e.holes[at].symbol...)
		} else {
			id = appendSpan(id, at)
		}
		e.steps -= 1 + after.Len()/bytesPerStep
		text = after
	}
}

func appendSpan(key []byte, at job.Span) []byte {
	return binary.AppendUvarint(binary.AppendUvarint(append(append(key, at.Path...), 0), uint64(at.Start)), uint64(at.End))
}

// equals returns the worlds in which a subject has a value. No world has two values for one subject.
func (e *evaluator) equals(id []byte, text string) worlds {
	s, known := e.subjects[string(id)]
	if !known {
		s = subject{int32(len(e.subjects)), always}
	}
	when, ok := e.equalities[equality{s.number, text}]
	if !ok {
		when = e.and(s.other, e.newTest())
		e.equalities[equality{s.number, text}], e.subjects[string(id)] = when, subject{s.number, e.without(s.other, when)}
	}
	return when
}

// fact returns the worlds in which a test holds that only its words tell from others.
func (e *evaluator) fact(operator string, operands ...job.Text) worlds {
	e.key = append(e.key[:0], operator...)
	for _, operand := range operands {
		e.key = e.appendIdentity(append(e.key, 0), operand)
	}
	return e.equals(e.key, "")
}

// same returns the worlds in which two texts are equal.
func (e *evaluator) same(a, b job.Text) worlds {
	if !strings.Contains(a.String(), job.Hole) {
		a, b = b, a
	}
	prefix, _, unknown := strings.Cut(a.String(), job.Hole)
	if !unknown {
		return verdict(a.String() == b.String())
	}
	if strings.Contains(b.String(), job.Hole) {
		return e.fact("=", a, b)
	}
	rest, ok := strings.CutPrefix(b.String(), prefix)
	a = a.From(len(prefix))
	if !ok || rest == "" && (strings.ReplaceAll(a.String(), job.Hole, "") != "" || e.traitOf(a).filled) {
		return never
	}
	e.key = e.appendIdentity(e.key[:0], a)
	return e.equals(e.key, rest)
}

func (e *evaluator) isEmpty(text job.Text) worlds { return e.same(text, job.Text{}) }

// isTestedAsSet reports whether the script has found a variable of its environment not to be empty in all of
// some worlds, as in those that `[ -z "$X" ] && X=8g` leaves alone.
func (e *evaluator) isTestedAsSet(name string, when worlds) bool {
	s, known := e.subjects[job.Hole+name]
	if !known {
		return false
	}
	empty, tested := e.equalities[equality{s.number, ""}]
	return tested && !e.overlap(when, empty)
}
