package shell

import (
	"iter"
	"path"
	"strings"

	"github.com/sparkvet/sparkvet/job"
)

// mentions holds the words that a script has used, in order, and finds the files that they name.
type mentions struct {
	words []string
	// first holds, for each name in words[:indexed], the index of the first with it. Few scripts are
	// ever asked, so it is filled on demand.
	first   map[string]int
	indexed int
}

func (m *mentions) add(words ...job.Text) {
	for _, word := range words {
		if text := word.String(); text != job.Hole {
			m.words = append(m.words, text)
		}
	}
}

func (m *mentions) count() int { return len(m.words) }

// before reports whether one of the first n words holds a name.
func (m *mentions) before(n int, name string) bool {
	if m.first == nil {
		m.first = map[string]int{}
	}
	for ; m.indexed < n; m.indexed++ {
		for name := range BaseNames(m.words[m.indexed]) {
			if _, seen := m.first[name]; !seen {
				m.first[name] = m.indexed
			}
		}
	}
	i, seen := m.first[name]
	return seen && i < n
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
