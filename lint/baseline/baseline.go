// Package baseline stores the findings that a project has accepted, and tells new ones from those.
package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/sparkvet/sparkvet/spark"
)

// Version is the format that Marshal writes. Every later release must read every earlier format.
const Version = 1

// Entry identifies a finding by its rule, path and subject, so it survives moved lines.
type Entry struct {
	Path    string `json:"path"`
	Rule    string `json:"rule"`
	Subject string `json:"subject"`
	// Hint is a digest of the finding's line, taken after secrets are masked. It only decides which of
	// several findings with one rule, path and subject is the old one.
	Hint string `json:"hint"`
}

// Unmarshal reads a baseline file.
func Unmarshal(data []byte) ([]Entry, error) {
	var file struct {
		Version  int     `json:"version"`
		Findings []Entry `json:"findings"`
	}
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte(spark.ByteOrderMark)), &file); err != nil {
		return nil, fmt.Errorf("not a baseline file: %w", err)
	}
	switch {
	case file.Version < 1:
		return nil, errors.New("not a baseline file: it has no format version")
	case file.Version > Version:
		return nil, fmt.Errorf("format version %d needs a newer sparkvet; this one reads up to %d", file.Version, Version)
	}
	return file.Findings, nil
}

// Marshal writes entries in order, one to a line, so that changes are easy to review.
func Marshal(entries []Entry) []byte {
	entries = slices.SortedFunc(slices.Values(entries), func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Rule, b.Rule),
			cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Hint, b.Hint))
	})
	data := fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"findings\": [", Version)
	for i, entry := range entries {
		if i > 0 {
			data = append(data, ',')
		}
		line, _ := json.Marshal(entry) // strings always marshal
		data = append(append(data, "\n    "...), line...)
	}
	return append(data, "\n  ]\n}\n"...)
}
