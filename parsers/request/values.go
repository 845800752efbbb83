package request

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell"
	"github.com/sparkvet/sparkvet/parsers/tree"
)

// valueOf returns the text of a node that should be a string. It is absent for null, and unknown for a
// structure or for a <placeholder> that the reader of an example is meant to fill in.
func valueOf(n *tree.Node) job.Text {
	text := n.String()
	switch {
	case n.Is(tree.Map), n.Is(tree.List), strings.HasPrefix(text, "<") && strings.Contains(text, ">"):
		return job.Unknown(n.At)
	}
	return n.Value()
}

// Words returns a list of strings as the words of a command, with a hole for what it may hide.
func Words(list *tree.Node) []job.Text {
	var words []job.Text
	for _, item := range list.Elements() {
		if word := valueOf(item); !word.IsZero() {
			words = append(words, word)
		}
	}
	if list.Is(tree.List) && len(list.Open) > 0 && !slices.ContainsFunc(words, job.Text.IsHole) {
		words = append(words, job.Unknown(list.Open[0]))
	}
	return words
}

// Pairs reads a flag's list of key=value, separated by commas or by what a leading ^separator^ names.
func Pairs(flag job.Span, list job.Text) *tree.Node {
	properties := &tree.Node{Kind: tree.Map, At: flag}
	separator := ","
	if rest, ok := list.CutPrefix("^"); ok {
		if custom, pairs, ok := rest.Cut("^"); ok && custom.Len() > 0 {
			separator, list = custom.String(), pairs
		}
	}
	for _, pair := range list.Split(separator) {
		if key, value, ok := pair.Cut("="); ok {
			properties.Entries = append(properties.Entries, tree.Entry{Key: key.TrimSpace(), Value: tree.Leaf(value), Group: flag})
		} else {
			properties.Open = append(properties.Open, tree.Leaf(pair).Hidden()...)
		}
	}
	return properties
}

// Environment returns the variables of a container's env, which is a list of names and values, a list of
// NAME=value strings or a map. A variable whose value comes from elsewhere is unknown.
func Environment(env *tree.Node) []shell.Variable {
	var variables []shell.Variable
	add := func(name, value job.Text) {
		if value.IsZero() {
			value = job.Unknown(name.Span())
		}
		if name.Known() {
			variables = append(variables, shell.Variable{Name: name, Value: value})
		}
	}
	if env.Is(tree.List) {
		for _, item := range env.Items {
			if item.Is(tree.Map) {
				add(item.Field("name").Value(), valueOf(item.Field("value")))
			} else {
				name, value, _ := item.Text.Cut("=")
				add(name, value)
			}
		}
	}
	for _, entry := range env.Pairs() {
		add(entry.Key, valueOf(entry.Value))
	}
	return variables
}
