package python

import (
	"slices"
	"testing"

	"github.com/sparkvet/sparkvet/job"
)

func TestEndsFindsTheParentOfEachLastPart(t *testing.T) {
	source := &job.Source{Path: "a.py", Data: `
@decorate(1)
def f(a, b=2) -> int:
    c = d = g(a, *b, key=(not a))
    if c:
        return [x for x in c if x] if len(d) > 1 else f"{a!r:{b}}"
    e: int = a[1:2].b + {a: b}
`}
	for parent := range Parse(source.Whole()).Root().All() {
		parts := slices.Collect(parent.Children())
		for i, part := range parts {
			if isLast := i == len(parts)-1; isLast && part.Ends() != parent || !isLast && !part.Ends().IsZero() {
				t.Errorf("%q ends %q, and is a part of %q", part.Source(), part.Ends().Source(), parent.Source())
			}
			if holder := part.ValueOf(); (holder == parent) != (part == parent.Value()) || holder != parent && !holder.IsZero() {
				t.Errorf("%q is the value of %q, and a part of %q", part.Source(), holder.Source(), parent.Source())
			}
			if part.IsCondition() != (part == parent.Test()) {
				t.Errorf("%q: IsCondition is %v", part.Source(), part.IsCondition())
			}
		}
	}
}
