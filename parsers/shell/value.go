package shell

import (
	"slices"

	"github.com/sparkvet/sparkvet/job"
)

// A value is a string or an array. Without words it is unset, or an empty array.
type value struct {
	words []job.Text
	// keys is not nil for an associative array.
	keys []string
	// inherited is set for whatever the environment had when the script started.
	inherited bool
	// sparse is set for an array whose words may lie elsewhere than at the indices that they were given.
	sparse bool
	// midLine is set for captured output whose last line has not ended.
	midLine bool
	// at is the variable's name in the assignment.
	at job.Span
}

func (p *pile) scalar(text job.Text) value { return value{words: p.words.Of(text)} }

func list(words []job.Text) value { return value{words: words} }

func (v *value) isUnknown() bool { return len(v.words) == 1 && v.words[0].IsHole() }

func (v *value) isEmpty() bool {
	return !v.inherited && (len(v.words) == 0 || len(v.words) == 1 && v.words[0].Len() == 0)
}

// size is what a value costs to copy, in bytes.
func (v *value) size() int {
	size := len(v.words) * bytesPerStep / wordsPerStep
	for _, word := range v.words {
		size += word.Len()
	}
	return size
}

func (v *value) equal(other *value) bool {
	sameWord := func(a, b job.Text) bool { return a == b || a.String() == b.String() && a.Span() == b.Span() }
	return v.inherited == other.inherited && v.sparse == other.sparse && v.midLine == other.midLine && v.at == other.at &&
		slices.Equal(v.keys, other.keys) && slices.EqualFunc(v.words, other.words, sameWord)
}

// An alternative is a variable's value in some worlds.
type alternative struct {
	when  worlds
	value value
	// override marks an unknown value that stands in for the others, as an argument does for a default.
	override bool
}

// restrict returns the values that a variable has in some worlds, with room for more.
func (e *evaluator) restrict(alternatives []alternative, to worlds, room int) []alternative {
	if len(alternatives) == 0 {
		alternatives = []alternative{{when: always, value: inherited}}
	}
	restricted := e.alternatives.Take(len(alternatives) + room)
	for _, a := range alternatives {
		if a.when = e.and(a.when, to); a.when != never {
			restricted = append(restricted, a)
		}
	}
	return restricted
}

// merge adds an alternative. An unknown one takes in those that say no more than it does: a placeholder
// that an option fills is unknown.
func (e *evaluator) merge(alternatives []alternative, added alternative) []alternative {
	if len(alternatives) == 0 {
		return append(alternatives, added)
	}
	unknown := added.value.isUnknown()
	filled := unknown
	alternatives = slices.DeleteFunc(alternatives, func(a alternative) bool {
		blank := a.value.isEmpty() || a.value.inherited
		filled = filled && !blank
		if a.value.equal(&added.value) || unknown && (blank || a.value.isPlaceholder() || a.value.isUnknown()) {
			added.when = e.or(added.when, a.when)
			return true
		}
		return false
	})
	if filled && len(alternatives) > 0 {
		added.value.words = e.words.Of(e.filled(added.value.words[0], added.value.at))
	}
	return append(alternatives, added)
}
