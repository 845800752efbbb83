package shell

import (
	"iter"
	"path"
	"strings"

	"github.com/sparkvet/sparkvet/job"
)

// mentions holds the words that a script has used, in order, and finds the files that they name. Few scripts are
// ever asked, so only a Thorough evaluation keeps them.
type mentions struct {
	// missed is set once they have been asked for in vain.
	missed bool
	// first holds, for each name, the number of the first word with it. It is nil unless they are kept.
	first map[string]int
	count int
}

func (e *evaluator) mention(words ...job.Text) {
	if !e.Thorough {
		return
	}
	m := e.mentions
	for _, word := range words {
		for name := range BaseNames(word.String()) {
			if _, seen := m.first[name]; !seen {
				m.first[name] = m.count
			}
		}
		m.count++
	}
}

// before reports whether one of the first n words may hold a name.
func (m *mentions) before(n int, name string) bool {
	m.missed = m.first == nil
	i, seen := m.first[name]
	return m.missed || seen && i < n
}

// BaseNames yields the last part of each path in a text, with and without its extension, since a file is
// often made from a template of its name.
func BaseNames(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word := range strings.FieldsFuncSeq(text, endsPath) {
			name := path.Base(word)
			stem := strings.TrimSuffix(name, path.Ext(name))
			if !yield(name) || path.Ext(stem) != "" && !yield(stem) {
				return
			}
		}
	}
}

func endsPath(c rune) bool {
	return c <= ' ' || c == '\uFEFF' || strings.ContainsRune(`"'#(),:;<=>[]`, c)
}
