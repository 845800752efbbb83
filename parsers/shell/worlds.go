package shell

import (
	"math/bits"
	"slices"

	"github.com/sparkvet/sparkvet/internal/reuse"
)

// worlds is a set of outcomes of a script's undecided tests. It is a node of a binary decision diagram, so
// equal sets are equal numbers.
type worlds int32

const (
	never worlds = iota
	always
)

func verdict(holds bool) worlds {
	if holds {
		return always
	}
	return never
}

// A decision splits worlds by one test. Later tests lie nearer the root, where adding them is cheap.
type decision struct {
	test    int32
	yes, no worlds
}

// A diagram holds all the sets of one evaluation. Its hash tables are far cheaper than maps.
type diagram struct {
	decisions []decision
	// numbers finds a decision, by open addressing. It is at most half full.
	numbers []worlds
	// memo holds the latest result of either for each hash.
	memo  []outcome
	tests int32
	// visited holds, for each decision, the number of the latest visit to it.
	visited []int32
	visit   int32
	// steps is what remains of the evaluation's budget. Once it is spent, sets are meaningless.
	steps int
}

// maxMemo keeps the memo in the processor's cache. Only recent results are asked for again.
const maxMemo = 1 << 12

type outcome struct{ condition, yes, no, result worlds }

// reset empties a diagram and gives it a budget.
func (d *diagram) reset(steps int) {
	d.decisions, d.tests, d.steps = reuse.Zeroed(d.decisions, int(always)+1), 0, steps
	d.resize(256)
}

// resize takes a power of two.
func (d *diagram) resize(size int) {
	d.decisions = slices.Grow(d.decisions, size/2-len(d.decisions))
	d.visited = reuse.Zeroed(d.visited, size/2)
	d.numbers, d.memo = reuse.Zeroed(d.numbers, size), reuse.Zeroed(d.memo, min(size, maxMemo))
	for number := always + 1; int(number) < len(d.decisions); number++ {
		*d.slot(d.decisions[number]) = number
	}
}

// hash returns an index into a table whose size is a power of two.
func hash(a, b, c worlds, size int) int {
	const goldenRatio = 0x9E3779B97F4A7C15
	packed, indexBits := uint64(a)<<42^uint64(b)<<21^uint64(c), bits.TrailingZeros(uint(size))
	return int(packed * goldenRatio >> (64 - indexBits))
}

// slot returns where a decision's number is, or belongs.
func (d *diagram) slot(n decision) *worlds {
	i := hash(worlds(n.test), n.yes, n.no, len(d.numbers))
	for d.numbers[i] != never && d.decisions[d.numbers[i]] != n {
		i = (i + 1) & (len(d.numbers) - 1)
	}
	return &d.numbers[i]
}

// newTest returns the worlds in which a test succeeds that has nothing to do with any other.
func (d *diagram) newTest() worlds {
	d.tests++
	d.steps--
	return d.node(decision{d.tests, always, never})
}

func (d *diagram) and(a, b worlds) worlds     { return d.either(a, b, never) }
func (d *diagram) or(a, b worlds) worlds      { return d.either(a, always, b) }
func (d *diagram) not(a worlds) worlds        { return d.either(a, never, always) }
func (d *diagram) without(a, b worlds) worlds { return d.either(b, never, a) }

// either returns the worlds of yes inside condition, and those of no outside it.
func (d *diagram) either(condition, yes, no worlds) worlds {
	if yes == condition {
		yes = always
	}
	if no == condition {
		no = never
	}
	switch {
	case condition == always || yes == no:
		return yes
	case condition == never:
		return no
	case yes == always && no == never:
		return condition
	case d.steps <= 0:
		return never
	}
	if m := d.memo[hash(condition, yes, no, len(d.memo))]; m.condition == condition && m.yes == yes && m.no == no {
		return m.result
	}
	d.steps--
	test := max(d.decisions[condition].test, d.decisions[yes].test, d.decisions[no].test)
	c, y, n := d.split(condition, test), d.split(yes, test), d.split(no, test)
	result := d.node(decision{test, d.either(c.yes, y.yes, n.yes), d.either(c.no, y.no, n.no)})
	d.memo[hash(condition, yes, no, len(d.memo))] = outcome{condition, yes, no, result}
	return result
}

// overlap reports whether two sets share a world, which is cheaper than finding those that they share.
func (d *diagram) overlap(a, b worlds) bool {
	switch {
	case a == never || b == never:
		return false
	case a == always || b == always || a == b:
		return true
	case d.steps <= 0:
		return false
	}
	memo := &d.memo[hash(a, b, never, len(d.memo))]
	if memo.condition == a && memo.yes == b && memo.no == never {
		return memo.result != never
	}
	d.steps--
	test := max(d.decisions[a].test, d.decisions[b].test)
	x, y := d.split(a, test), d.split(b, test)
	if d.overlap(x.yes, y.yes) || d.overlap(x.no, y.no) {
		return true
	}
	*memo = outcome{a, b, never, never}
	return false
}

// maxDecisions bounds the sets that narrow the path. Each step on a path pays for its decisions, and they can double
// with each check of a long script.
const maxDecisions = 64

// isIntricate reports whether a set takes more than maxDecisions.
func (d *diagram) isIntricate(set worlds) bool {
	d.visit++
	return d.visitAll(set, maxDecisions) < 0
}

// visitAll returns what is left of a budget after one for each decision that has not been visited.
func (d *diagram) visitAll(set worlds, budget int) int {
	if set <= always || budget < 0 || d.visited[set] == d.visit {
		return budget
	}
	d.visited[set] = d.visit
	return d.visitAll(d.decisions[set].no, d.visitAll(d.decisions[set].yes, budget-1))
}

func (d *diagram) split(set worlds, test int32) decision {
	if d.decisions[set].test == test {
		return d.decisions[set]
	}
	return decision{test, set, set}
}

func (d *diagram) node(n decision) worlds {
	if n.yes == n.no {
		return n.yes
	}
	if 2*len(d.decisions) >= len(d.numbers) {
		d.resize(2 * len(d.numbers))
	}
	number := d.slot(n)
	if *number == never {
		*number, d.decisions = worlds(len(d.decisions)), append(d.decisions, n)
	}
	return *number
}
