package pyeval

import "github.com/sparkvet/sparkvet/parsers/python"

// The limits on work that shows no sign of mattering. Most code in a project has nothing to do with the
// host, and these keep it from being run again and again.
const (
	// loopPatience is what the rest of a loop may be expected to cost once its rounds make no progress.
	// Past that, the remaining items count as one unknown item.
	// Where calls are watched, any late item may be the one that makes one, and watchPatience holds instead.
	loopPatience  = 400
	watchPatience = 4000
	// maxIdle is how often a function may be followed to no effect at all before plain calls are skipped.
	maxIdle = 2
	// callPatience is what the calls to one function may cost without news, and objectPatience the same
	// for calls that take or return the host's objects. Calls of up to cheapCall steps are not counted.
	callPatience   = 500
	objectPatience = 5000
	cheapCall      = 60
	// maxTable is how many items a display in an imported module may have before it counts as mere data.
	maxTable = 100
	// maxDetours is how deeply calls are followed through modules that do not concern the host, when
	// no argument does either. Such calls can only supply constants.
	maxDetours = 3
)

// isMereData reports whether a display of some items is a long table that a program imports, and that holds
// nothing of the host's. What a watched call needs cannot be told from its text.
func (m *Machine) isMereData(display python.Node, count int) bool {
	return count > maxTable && m.frame.scope.body != nil && m.watch == nil && !m.host.Concerns(display.Source())
}

// pace decides, round by round, whether a loop is still worth unrolling.
type pace struct {
	began, roundBegan int
	progress          int
	// fruitless counts the rounds since the last that made progress.
	fruitless int
	// promising is set once an item is known to mention the host, or to be code.
	promising bool
}

func (m *Machine) newPace() pace {
	return pace{began: m.steps, roundBegan: m.steps, progress: m.progress}
}

// keepsUp is asked after each round, with the items that remain.
func (m *Machine) keepsUp(p *pace, rest []Value) bool {
	cost, patience := m.steps-p.roundBegan, loopPatience
	if m.watch != nil {
		patience = watchPatience
	}
	if p.fruitless++; m.progress > p.progress {
		p.fruitless = 0
	}
	p.roundBegan, p.progress = m.steps, m.progress
	switch {
	case len(rest) == 0:
		return true
	case !m.affords(m.loop.At):
		return false
	case m.steps-p.began > maxLoopSteps:
		m.giveUp(m.loop.At, "a loop is too long to follow to its end")
		return false
	case p.promising || p.fruitless < 2 || len(rest) < 2 || cost*len(rest) <= patience:
		return true
	}
	p.promising = isOwnCode(rest[0]) || m.mentionsHost(&List{Items: rest})
	return p.promising
}

// isOwnCode reports whether an item is one of the project's functions, as the stages of a pipeline are.
func isOwnCode(item Value) bool {
	switch item.(type) {
	case *Function, *method, *partial:
		return true
	}
	return false
}

// usage is what is known of all the calls to one definition.
type usage struct {
	// entered is set once it has begun to run, called once a call has told something of its parameters, and
	// followed once a call has returned.
	entered, called, followed bool
	// idle counts the calls that had no effect at all, until one has.
	idle   int
	active bool
	// wasted is what the calls since the last news have cost.
	wasted int
	// last is the last call's result. Steady is set if it is the same object as the one before.
	last   Value
	steady bool
}

// A cargo is the most that the arguments of a call are.
type cargo uint8

const (
	constants cargo = iota
	structures
	objects
)

func cargoOf(c *Call) cargo {
	most := constants
	for v := range c.Values {
		switch v.(type) {
		case nil, *Scalar, *Outside:
		default:
			if most = structures; holdsObject(v) {
				return objects
			}
		}
	}
	return most
}

// worthFollowing reports whether a call may tell something that the calls before it did not.
func (m *Machine) worthFollowing(f *Function, c *Call, load cargo) bool {
	if (!m.confined || f.closure.module == m.entry) && !m.isTiredOf(f.usage, load) {
		return true
	}
	for v := range c.Values {
		if m.mentionsHost(v) {
			return true
		}
	}
	return false
}

func (m *Machine) isTiredOf(u *usage, load cargo) bool {
	if load == constants && u.idle >= maxIdle && !u.active {
		return true
	}
	// Code that runs for the first time gets its answers, however many it asks for. Without a caller it
	// has mostly unknowns to ask about, so only new objects are worth that.
	makesObjects := holdsObject(u.last) && !u.steady
	answers := makesObjects || m.uncalled == nil && (load == objects || u.last != nil)
	switch {
	case answers && !m.frame.repeated && m.frame.loop == nil:
		return false
	case makesObjects || load == objects:
		return u.wasted > objectPatience
	}
	return u.wasted > callPatience
}

// account notes what came of a call that began with the effort at some level.
func (m *Machine) account(u *usage, before effort, result Value) {
	if m.activity == before.activity && (result == nil || IsNone(result)) {
		u.idle++
	} else {
		u.active = true
	}
	// The first call also pays for loading what the function needs.
	if cost := m.steps - before.steps; m.news > before.news {
		u.wasted = 0
	} else if cost > cheapCall && u.followed {
		u.wasted += cost
	}
	u.followed, u.last, u.steady = true, result, result == u.last && isObject(result)
}
