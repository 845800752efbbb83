package manifest

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/internal/match"
	"github.com/sparkvet/sparkvet/parsers/marker"
	"github.com/sparkvet/sparkvet/parsers/request"
	"github.com/sparkvet/sparkvet/spark"
)

var allMarkers = marker.Lazy(func() []string {
	return slices.Concat(request.Markers(), defaultsKeys, []string{"spark-submit", "spark2-submit", "spark3-submit", spark.LocalDirsVariable})
})

// hasMarker reports whether a text may hold a request, a spark-submit command, a defaults file or a container's
// scratch folders. One search turns most texts away.
func hasMarker(text string) bool {
	if !allMarkers().In(text) {
		return false
	}
	return request.Marked(text) || strings.Contains(text, spark.LocalDirsVariable) || match.Any(text, defaultsKeys...) ||
		callsSubmit(text)
}

// callsSubmit tells a spark-submit command from prose, from names such as spark-submitter, and from a URL.
func callsSubmit(text string) bool {
	for {
		before, after, found := strings.Cut(text, "-submit")
		if !found {
			return false
		}
		word := before[strings.LastIndexAny(before, " \t\n\"',")+1:]
		if startsArguments(after) && !strings.Contains(word, "http://") && !strings.Contains(word, "https://") {
			return true
		}
		text = after
	}
}

// startsArguments reports whether a text goes on with an option, a path or a variable.
func startsArguments(rest string) bool {
	next := strings.TrimLeft(rest, " \t\r\n,\"'\\]")
	first, _, _ := strings.Cut(head(next, 200), " ")
	return len(next) < len(rest) && (next == "" || strings.ContainsAny(first, "-$/.:{}"))
}

// runsPython reports whether a text may hold a pod that runs a Python file.
func runsPython(text string) bool {
	return strings.Contains(text, "containers:") &&
		followedBy(text, ".py", func(rest string) bool { return rest == "" || rest[0] < 'a' || rest[0] > 'z' })
}

// followedBy reports whether what follows some occurrence of a word passes a test.
func followedBy(text, word string, test func(rest string) bool) bool {
	for found := true; found; {
		if _, text, found = strings.Cut(text, word); found && test(text) {
			return true
		}
	}
	return false
}

// hasTopKey looks for a key of the outermost map, where only comments and shared fragments come before it.
func hasTopKey(text, key string) bool {
	text = strings.TrimPrefix(head(text, 32<<10), spark.ByteOrderMark)
	// The search is for the key alone, since one that starts with a line break stops at every line.
	for from := 0; ; from++ {
		i := strings.Index(text[from:], key+":")
		if i < 0 {
			return false
		}
		if from += i; from == 0 || text[from-1] == '\n' {
			return true
		}
	}
}

func head(text string, size int) string { return text[:min(len(text), size)] }

const definitionKind = "kind: CustomResourceDefinition"

// isDefinition reports whether a document defines a kind of Kubernetes resource. The operators' own are
// megabytes of schema that mention every marker.
func isDefinition(document string) bool {
	return strings.Contains(head(document, 2000), definitionKind)
}

// isDefinitionOnly reports whether a file is one such document.
func isDefinitionOnly(text string) bool {
	if !isDefinition(text) {
		return false
	}
	_, rest, _ := strings.Cut(text, definitionKind)
	endsLine := func(after string) bool { return strings.IndexAny(head(after, 1), "\r\n") == 0 }
	return !followedBy(rest, "---", endsLine)
}
