package shell

// An exit gathers the worlds that jump out of a function or a loop, and those among them that succeed.
type exit struct {
	taken, succeeded worlds
	// open is set if there is something to jump out of, and tested if a condition depends on its success.
	open, tested bool
}

// leave ends the path at a jump. Outside anything to jump from, it does nothing.
func (e *evaluator) leave(to *exit, succeeds worlds) {
	if !to.open {
		return
	}
	if to.tested {
		to.succeeded = e.or(to.succeeded, e.and(e.path, succeeds))
	}
	to.taken, e.path = e.or(to.taken, e.path), never
}

// catch runs body with a new target for one kind of jump, and lets the worlds that jumped rejoin the path.
func (e *evaluator) catch(target *exit, body func() worlds) worlds {
	outer := *target
	*target = exit{open: true, tested: e.tested}
	succeeds := body()
	jumps := *target
	*target = outer
	e.path = e.or(e.path, jumps.taken)
	return e.status(jumps.taken, jumps.succeeded, succeeds)
}

func (e *evaluator) jump(in invocation) worlds {
	switch in.words[0].String() {
	case "exit":
		e.endShell()
	case "break":
		e.leave(&e.broken, always)
	case "continue":
		e.leave(&e.continued, always)
	default:
		succeeds := always
		if len(in.words) > 1 && in.words[1].Known() {
			succeeds = verdict(in.words[1].String() == "0")
		} else if e.returned.tested {
			succeeds = e.newTest()
		}
		e.leave(&e.returned, succeeds)
	}
	return always
}

// endShell takes the worlds on the path out of all that follows, unless that is too intricate to remember.
func (e *evaluator) endShell() {
	if alive := e.without(e.alive, e.path); !e.isIntricate(alive) {
		e.alive, e.path = alive, never
	}
}
