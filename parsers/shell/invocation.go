package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sparkvet/sparkvet/job"
)

// An invocation is a simple command's words in some worlds.
type invocation struct {
	when  worlds
	words []job.Text
	// call is the command as written, if it is. Its word i made the fields from bounds[i] to bounds[i+1].
	call   *syntax.CallExpr
	bounds []int32
	// fields is the number of fields, with any that wrappers add. Wrappers leave the last of them in words.
	fields int
	// earlier is the number of mentions before the command.
	earlier int
}

// blurs reports whether the words are another's, but for some that are unknown.
func (in invocation) blurs(other invocation) bool {
	blurred := false
	return slices.EqualFunc(in.words, other.words, func(a, b job.Text) bool {
		blurred = blurred || a.String() != b.String()
		return a.String() == b.String() || a.IsHole()
	}) && blurred
}

// sourceOf returns the index of the written word that made one of words, or -1.
func (in invocation) sourceOf(word int) int {
	field := in.fields - len(in.words) + word
	next, _ := slices.BinarySearch(in.bounds, int32(field)+1)
	if next == len(in.bounds) {
		return -1
	}
	return next - 1
}

// invocations returns the ways in which a command's words may expand, and the worlds that none of them covers.
func (e *evaluator) invocations(c *syntax.CallExpr) (found []invocation, rest worlds) {
	// Most words of a long command involve no choice, and so are expanded only for the first invocation.
	choices := e.boundStack.Take(len(c.Args))
	found = e.invocationStack.Take(1)
	rest = e.explore(preferDefaults, func() {
		x := e.newExpansion(toFields)
		defer e.expansions.Put(x)
		bounds := append(e.boundStack.Take(len(c.Args)+1), 0)
		for i, word := range c.Args {
			if len(found) > 0 && choices[i] == 0 {
				first := &found[0]
				x.fields = append(x.fields, first.words[first.bounds[i]:first.bounds[i+1]]...)
			} else {
				before := e.choices
				e.expandWord(x, word, unquoted)
				if x.endField(); len(found) == 0 {
					choices = append(choices, int32(e.choices-before))
				}
			}
			bounds = append(bounds, int32(len(x.fields)))
		}
		e.steps -= len(x.fields) / wordsPerStep
		found = append(found, invocation{
			when: e.path, words: e.words.Of(x.fields...), call: c, bounds: bounds, fields: len(x.fields), earlier: e.mentions.count,
		})
	})
	return found, rest
}
