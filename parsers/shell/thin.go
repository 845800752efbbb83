package shell

import (
	"cmp"
	"slices"

	"github.com/sparkvet/sparkvet/job"
)

const (
	// maxAlternatives is the most values that a variable keeps, even if each is written in a place of its own.
	maxAlternatives = 256
	// greedyRounds is how many alternatives thin picks with care. Branches seldom have more arms.
	greedyRounds = 4
)

// thin keeps the shortest alternative, and enough others to show every piece of source once. The rest become
// unknown. That keeps a list of options that many branches append to from doubling with each.
func (e *evaluator) thin(alternatives []alternative) []alternative {
	slices.SortStableFunc(alternatives, func(a, b alternative) int { return cmp.Compare(a.value.size(), b.value.size()) })
	shortest := slices.IndexFunc(alternatives, func(a alternative) bool { return !a.value.isUnknown() })
	c := e.newCover(alternatives)
	for range greedyRounds {
		c.choose(c.best())
	}
	kept := alternatives[:0]
	others := alternative{override: true}
	for i, a := range alternatives {
		c.choose(i)
		if (c.chosen[i] || i == shortest) && len(kept) < maxAlternatives {
			kept = append(kept, a)
		} else {
			others.when, others.value.at = e.or(others.when, a.when), cmp.Or(others.value.at, a.value.at)
		}
	}
	if others.when != never {
		others.value.words = e.words.Of(e.spread(others.value.at))
		kept = append(kept, others)
	}
	return kept
}

// A cover chooses alternatives until every piece of source is shown by one of them.
type cover struct {
	// pieces holds, for each alternative, indices into shown.
	pieces        [][]int32
	shown, chosen []bool
}

func (e *evaluator) newCover(alternatives []alternative) cover {
	c := cover{pieces: make([][]int32, len(alternatives)), chosen: make([]bool, len(alternatives))}
	numbers := map[job.Span]int32{}
	for i, a := range alternatives {
		if a.override {
			continue
		}
		for _, word := range a.value.words {
			for at := range word.EachSpan {
				if _, numbered := numbers[at]; !numbered {
					numbers[at] = int32(len(numbers))
				}
				c.pieces[i] = append(c.pieces[i], numbers[at])
			}
		}
		e.steps -= 1 + len(c.pieces[i])/wordsPerStep
	}
	c.shown = make([]bool, len(numbers))
	return c
}

// best returns the alternative that shows the most new pieces.
func (c cover) best() int {
	best, bestGain := 0, 0
	for i, pieces := range c.pieces {
		gain := 0
		for _, piece := range pieces {
			if !c.shown[piece] {
				gain++
			}
		}
		if gain > bestGain {
			best, bestGain = i, gain
		}
	}
	return best
}

// choose takes an alternative if it shows anything new.
func (c cover) choose(i int) {
	for _, piece := range c.pieces[i] {
		if !c.shown[piece] {
			c.shown[piece], c.chosen[i] = true, true
		}
	}
}
