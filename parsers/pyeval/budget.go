package pyeval

import (
	"cmp"
	"hash/maphash"
	"slices"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// The hard limits. What lies past one is unknown, and the program gets a gap that says so.
const (
	// A program may take baseSteps, and stepsPerByte more for each byte of its own file. A step is about one
	// expression. Once they are spent, no call is followed and no loop unrolled, so what remains is linear.
	baseSteps    = 400_000
	stepsPerByte = 4
	// maxLoopSteps is what one loop may spend on its known items.
	maxLoopSteps = 50_000
	// maxDepth is how deeply calls are followed.
	maxDepth = 64
	// maxKeywords is how many keyword arguments a call that is followed may have.
	maxKeywords = 256
	// maxHeight is how deeply expressions and statements may nest, through all calls and imports together.
	maxHeight = 50_000
	// maxText is the length in bytes of the longest string that is built.
	maxText = 1 << 20
	// maxItems is how many items a list or dict keeps.
	maxItems = 10_000

	// Strings and containers up to these sizes are worked with even when the steps are spent.
	shortText = 1024
	shortList = 64
)

// effort is what a machine has spent, and what it got for that.
type effort struct {
	steps int
	// activity counts what may matter to the host, and progress what certainly does: something was
	// configured, a watched call was made, or an object was used or put aside.
	activity, progress int
	// news counts the progress that was no repetition.
	news int
}

type budget struct {
	effort
	limit, height int
	lastKept      Object
	seed          maphash.Seed
	// confined is set for test code, of which only its own mistakes count.
	confined bool
	gaps     []job.Gap
}

func newBudget(source *job.Source) budget {
	return budget{limit: baseSteps + stepsPerByte*len(source.Data), confined: job.IsTestCode(source.Path), seed: maphash.MakeSeed()}
}

// Charge spends the steps that reading some bytes of text is worth.
func (m *Machine) Charge(bytes int) { m.steps += bytes / 16 }

func (m *Machine) spent() bool { return m.steps > m.limit }

// affords reports whether steps remain, and records the first place where none did.
func (m *Machine) affords(at python.Node) bool {
	if m.spent() {
		m.giveUp(at, "the evaluation budget is spent, so calls and loops from here on are not followed")
	}
	return !m.spent()
}

// descend spends a step on a node and counts a level, which the caller takes back, unless that is too deep.
func (m *Machine) descend(n python.Node) bool {
	if m.steps++; m.height >= maxHeight {
		m.giveUp(n, "code nests too deeply to follow")
		return false
	}
	m.height++
	return true
}

// affordsCall reports whether a call is within the limits.
func (m *Machine) affordsCall(c *Call) bool {
	switch {
	case m.frame.depth >= maxDepth:
		m.giveUp(c.Name(), "calls nest too deeply to follow")
	case len(c.Keywords) > maxKeywords:
		m.giveUp(c.Name(), "a call has too many arguments to follow")
	default:
		return m.affords(c.Name())
	}
	return false
}

// affordsText charges for a pass over a string, and reports whether to make it.
func (m *Machine) affordsText(s *Scalar, at python.Node) bool {
	m.steps += s.length() / 64
	return s.length() <= shortText || m.affords(at)
}

// affordsItems is the same for a pass over a list.
func (m *Machine) affordsItems(l *List, at python.Node) bool {
	m.steps += len(l.Items)
	return len(l.Items) <= shortList || m.affords(at)
}

func (m *Machine) giveUp(at python.Node, reason string) {
	if !slices.ContainsFunc(m.gaps, func(gap job.Gap) bool { return gap.Reason == reason }) {
		m.gaps = append(m.gaps, job.Gap{At: cmp.Or(at.Span(), m.entry.source.Span(0, 0)), Reason: reason})
	}
}
