package shell

import (
	"cmp"
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// maxCombinations is how many combinations of values are tried for one command. More runs are made only to
// see every value once. A command of a called script gets only those, since that script is also evaluated by itself.
const maxCombinations = 8

// A policy says what to do about the unknown values that may replace a default.
type policy bool

const (
	preferDefaults policy = false // a default counts as the value
	tryEverything  policy = true  // for tests, so that the branches for other values are reached
)

// A search runs an expansion in one world after another. Alternatives are known by their worlds.
type search struct {
	policy policy
	// start is the path before any choice.
	start worlds
	taken []worlds
	// wanted are the alternatives that were passed over, and overrides those in whose worlds no default counts.
	wanted, overrides []worlds
	// outputs holds what each command substitution may print.
	outputs map[*syntax.CmdSubst][]alternative
}

// newSearch lends a search until it is put back among the spares.
func (e *evaluator) newSearch(policy policy) *search {
	s := e.searches.Take()
	clear(s.outputs)
	*s = search{policy: policy, start: e.path, taken: s.taken[:0], wanted: s.wanted[:0], overrides: s.overrides[:0], outputs: s.outputs}
	return s
}

// explore calls run for different choices among the values that it reads, each time with the path narrowed
// to those choices. It returns the worlds that no run covered.
func (e *evaluator) explore(policy policy, run func()) (rest worlds) {
	path, outer := e.path, e.search
	s := e.newSearch(policy)
	defer e.searches.Put(s)
	rest = path
	for runs := 1; e.path != never && e.steps > 0; runs++ {
		e.steps--
		e.search = s
		run()
		rest = e.without(rest, e.path)
		e.path = e.nextWorlds(s, rest, runs)
	}
	e.path, e.search = path, outer
	return rest
}

// nextWorlds returns where the next run starts: at an alternative that none has taken, or else anywhere left.
func (e *evaluator) nextWorlds(s *search, rest worlds, runs int) worlds {
	for len(s.wanted) > 0 && rest != never {
		when := s.wanted[0]
		s.wanted = slices.Delete(s.wanted, 0, 1)
		if !slices.Contains(s.taken, when) && e.overlap(rest, when) {
			s.taken = append(s.taken, when)
			next := e.and(rest, when)
			return cmp.Or(e.withDefaults(s, next), next)
		}
	}
	if runs >= maxCombinations || e.called && s.policy == preferDefaults {
		return never
	}
	return e.withDefaults(s, rest)
}

// withDefaults returns those of some worlds in which nothing overrides a default.
func (e *evaluator) withDefaults(s *search, set worlds) worlds {
	for _, override := range s.overrides {
		set = e.without(set, override)
	}
	return set
}

// once calls run for the first choice among the values that it reads.
func (e *evaluator) once(run func()) {
	path, outer := e.path, e.search
	e.search = e.newSearch(preferDefaults)
	defer e.searches.Put(e.search)
	run()
	e.path, e.search = path, outer
}

// The ranks of alternatives, of which choose prefers the later.
const (
	unranked = iota
	overriding
	takenBefore
	untaken
)

// choose picks one of the alternatives that the path allows, and narrows the path to it. It returns nil if there is none.
func (e *evaluator) choose(alternatives []alternative) *value {
	if len(alternatives) == 1 && alternatives[0].when == always {
		return &alternatives[0].value
	}
	e.choices++
	s := e.search
	best, bestRank := -1, unranked
	for i := range alternatives {
		a := &alternatives[i]
		e.steps--
		rank := takenBefore
		switch {
		case a.override && s.policy == preferDefaults:
			rank, s.overrides = overriding, appendNew(s.overrides, a.when)
		case !slices.Contains(s.taken, a.when):
			rank, s.wanted = untaken, appendNew(s.wanted, a.when)
		}
		if rank > bestRank && e.overlap(e.path, a.when) {
			best, bestRank = i, rank
		}
	}
	if best < 0 {
		return nil
	}
	chosen := &alternatives[best]
	if bestRank == untaken {
		s.taken = append(s.taken, chosen.when)
	}
	e.path = e.and(e.path, chosen.when)
	return &chosen.value
}

func appendNew(list []worlds, set worlds) []worlds {
	if slices.Contains(list, set) {
		return list
	}
	return append(list, set)
}

// collect returns the values that an expression may have. In the worlds left unexplored it has the value
// of otherwise.
func (e *evaluator) collect(expression, otherwise func() value) []alternative {
	alternatives := e.alternatives.Take(1)
	rest := e.explore(preferDefaults, func() {
		v := expression()
		alternatives = append(alternatives, alternative{when: e.path, value: v, override: v.isUnknown()})
	})
	if rest != never {
		alternatives = append(alternatives, alternative{when: rest, value: otherwise(), override: true})
	}
	return alternatives
}
