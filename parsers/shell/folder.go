package shell

import (
	"path"
	"strings"

	"github.com/sparkvet/sparkvet/internal/slashpath"
	"github.com/sparkvet/sparkvet/job"
)

// Where the project lies on disk is unknown, so a path built from $0 or $PWD starts with a hole. These
// origins, which are nowhere, tell the two holes from all others.
var (
	rootAnchor  = job.Span{Start: 1, End: 1} // the project's root
	startAnchor = job.Span{Start: 2, End: 2} // the folder that the script is started in
)

func anchored(anchor job.Span, relative string) job.Text {
	// The dot keeps the hole from ever standing alone, like a value of which nothing is known.
	rest := strings.TrimSuffix("/./"+path.Clean(relative), "/.")
	var text job.TextBuilder
	text.Grow(len(job.Hole)+len(rest), 2)
	text.Add(job.Hole, anchor)
	text.Add(rest, job.Span{})
	return text.Text()
}

// cutAnchor splits a path that is known from its anchor on.
func cutAnchor(text job.Text) (anchor job.Span, relative string, ok bool) {
	rest, found := strings.CutPrefix(text.String(), job.Hole+"/")
	if !found || strings.Contains(rest, job.Hole) {
		return job.Span{}, "", false
	}
	if anchor = text.FirstHole(); anchor != rootAnchor && anchor != startAnchor {
		return job.Span{}, "", false
	}
	return anchor, path.Clean(strings.TrimLeft(strings.TrimPrefix(rest, "./"), "/")), true
}

// FromRoot returns a path of the project, as text that a script can use like an absolute path.
func FromRoot(relative string) job.Text { return anchored(rootAnchor, relative) }

// Folder is a command's working directory.
type Folder struct {
	// Path is the folder of the project. Where that is Lost, it is the launcher's own.
	Path      string
	Certainty Certainty
	// Written is the folder as the script knows it.
	Written job.Text

	start string
}

// Certainty says how well a working directory is known.
type Certainty int

// The degrees of certainty.
const (
	Lost    Certainty = iota // the script has entered a folder that the project does not show
	Assumed                  // it depends on where the script is started
	Certain                  // the script has entered it from its own location
)

// Join returns the project's path for a word, unless it is unknown or leads elsewhere.
func (f Folder) Join(word job.Text) (string, bool) {
	anchor, relative, ok := cutAnchor(word)
	switch {
	case anchor == startAnchor:
		relative = path.Join(f.start, relative)
	case !ok && f.Certainty != Lost && isRelative(word) && word.Known():
		relative, ok = path.Join(f.Path, word.String()), true
	}
	return relative, ok && isInside(relative)
}

// IsExact reports whether a word means the same file wherever the script is started.
func (f Folder) IsExact(word job.Text) bool {
	anchor, _, ok := cutAnchor(word)
	return ok && anchor == rootAnchor || f.Certainty == Certain && isRelative(word)
}

// Findable respells a word so that Project.Find, from the folder's Path, has all that the script knows.
func (f Folder) Findable(project job.Project, word job.Text) job.Text {
	respelt := word.String()
	if anchor, relative, ok := cutAnchor(word); ok && anchor == rootAnchor {
		respelt = slashpath.RelativeTo(f.Path, relative)
	} else if ok {
		respelt = relative
	} else if f.Certainty == Lost && isRelative(word) {
		// The folder's own name may tell files of one name apart.
		joined := path.Join(f.Written.String(), respelt)
		if _, link := project.Find(f.Path, joined); link >= job.BySuffix {
			respelt = joined
		}
	}
	if respelt == word.String() {
		return word
	}
	return job.Literal(respelt, word.From(strings.LastIndex(word.String(), "/")+1).Span())
}

func isRelative(word job.Text) bool {
	text := word.String()
	return text != "" && text[0] != '/' && !strings.HasPrefix(text, job.Hole) && !strings.Contains(text, ":")
}

func isInside(relative string) bool { return relative != ".." && !strings.HasPrefix(relative, "../") }
