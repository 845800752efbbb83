package shell

import (
	"github.com/sparkvet/sparkvet/job"

	"github.com/sparkvet/sparkvet/internal/reuse"
)

// A pile holds the short lists that values and commands are made of. What a statement adds is released unless it
// has set a variable, so whatever else outlives a statement must be copied.
type pile struct {
	words        reuse.Stack[job.Text]
	alternatives reuse.Stack[alternative]
}

type pileMark struct{ words, alternatives int }

func (p *pile) mark() pileMark { return pileMark{p.words.Mark(), p.alternatives.Mark()} }

func (p *pile) release(to pileMark) {
	p.words.Release(to.words)
	p.alternatives.Release(to.alternatives)
}
