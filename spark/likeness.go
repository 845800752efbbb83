package spark

import (
	"slices"
	"strings"
	"unicode"
)

// likeness ranks the ways in which a written key can miss a real one, the closest first.
type likeness int

const (
	sameLetters likeness = iota // only case and punctuation differ
	oneLetter
	oneSegment // and what is left says plainly which key is meant
	twoLetters
	looseSegment // as spark.worker.memory is to spark.python.worker.memory
	unlike
)

// A spelling is a key's name after Prefix, beside its letters alone: in lower case, with no punctuation.
type spelling struct{ name, letters string }

func spell(name string) spelling {
	return spelling{name, strings.Map(func(r rune) rune {
		if r == '.' || r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)}
}

func (s spelling) likeness(known spelling, ownNamespace bool) likeness {
	// Shorter keys resemble each other by chance.
	const shortestForOne, shortestForTwo = 7, 14
	switch length := len(s.letters); {
	case s.letters == known.letters:
		return sameLetters
	case length >= shortestForOne && withinEdits(s.letters, known.letters, 1):
		return oneLetter
	case ownNamespace && strings.TrimSuffix(s.name, ".enabled") == known.name:
		return oneLetter
	case length >= shortestForTwo && withinEdits(s.letters, known.letters, 2) && !areOpposites(s.letters, known.letters):
		return twoLetters
	}
	if at := extraSegment(known.name, s.name); at >= 0 {
		return droppedSegment(s.name, known.name, at, ownNamespace)
	}
	// Outside Spark's namespaces a longer key is an application's own variant, like spark.billing.executor.memory.
	if at := extraSegment(s.name, known.name); at >= 0 && ownNamespace {
		return addedSegment(s.name, known.name, at)
	}
	return unlike
}

// droppedSegment judges a key that lacks the segment which a known one has at an offset.
func droppedSegment(written, known string, at int, ownNamespace bool) likeness {
	first, last := at == 0, at == len(written)
	switch {
	case isGeneric(written):
		return unlike
	case !last && isDistinctive(written):
		return oneSegment
	case first && (!ownNamespace || strings.HasPrefix(known, "sql.")):
		return oneSegment
	}
	return looseSegment
}

// addedSegment judges a key that has a segment too many at an offset. Many keys end in a plain word like "enabled",
// and then only a wrong namespace is a slip: spark.ui.progress.enabled is no spark.ui.enabled.
func addedSegment(written, known string, at int) likeness {
	first, last := at == 0, at == len(known)
	isFeatureSwitch := strings.HasSuffix(known, ".enabled") && strings.Count(known, ".") == 1
	switch {
	case isGeneric(known):
		return unlike
	case last && isDistinctive(known), first && isFeatureSwitch:
		return looseSegment
	case isDistinctive(known):
		return oneSegment
	case first && (InOwnNamespace(Prefix+known) || startsWithAny(written, "sql.", Prefix)):
		return oneSegment
	}
	return unlike
}

// extraSegment returns where long has the one segment that short lacks, or -1 if they differ otherwise.
func extraSegment(long, short string) int {
	if len(long) <= len(short)+1 {
		return -1
	}
	for at := 0; strings.HasPrefix(short, long[:at]); {
		segment, rest, more := strings.Cut(long[at:], ".")
		switch {
		case more && rest == short[at:]:
			return at
		case !more:
			return -1
		case long[:at+len(segment)] == short && !strings.Contains(rest, "."):
			return len(short)
		}
		at += len(segment) + 1
	}
	return -1
}

func lastSegment(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// isDistinctive reports whether a key ends in a compound word, like memoryOverhead.
func isDistinctive(name string) bool {
	last := lastSegment(name)
	return last != strings.ToLower(last)
}

// isGeneric reports whether a key is so plain that it resembles another by chance, as spark.master.host does.
func isGeneric(name string) bool {
	_, rest, _ := strings.Cut(name, ".")
	return !isDistinctive(name) && slices.Contains([]string{"", "host", "port", "address", "name", "id", "path", "user", "version"}, rest)
}

// areOpposites reports whether two keys differ as min does from max, which is no slip.
func areOpposites(a, b string) bool {
	return strings.ReplaceAll(a, "max", "min") == strings.ReplaceAll(b, "max", "min")
}

// withinEdits reports whether so many letters added, dropped, changed or swapped with a neighbour turn a into b.
func withinEdits(a, b string, edits int) bool {
	if len(a) > len(b)+edits || len(b) > len(a)+edits {
		return false
	}
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch {
	case a == "" || b == "":
		return true
	case edits == 0:
		return false
	}
	edits--
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0]
	if swapped && withinEdits(a[2:], b[2:], edits) {
		return true
	}
	return withinEdits(a[1:], b[1:], edits) || withinEdits(a[1:], b, edits) || withinEdits(a, b[1:], edits)
}

// IsMisspelling reports whether a name is another with a letter or two wrong.
func IsMisspelling(written, name string) bool {
	return withinEdits(strings.ToLower(written), strings.ToLower(name), min(len(name)/6, 2))
}

// ResemblesPrefix reports whether a key's first segment is "spark", give or take case and one slip.
func ResemblesPrefix(segment string) bool { return withinEdits(strings.ToLower(segment), "spark", 1) }
