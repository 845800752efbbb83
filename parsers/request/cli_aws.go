package request

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/tree"
)

// awsCommand reads a call of the AWS CLI, whose options are the fields of the request.
func (r *reader) awsCommand(words []job.Text) {
	service := indexOf(words, "emr", "emr-serverless", "emr-containers", "glue")
	action := indexOf(words, "create-cluster", "add-steps", "create-application", "update-application",
		"start-job-run", "create-job-template", "create-job", "update-job")
	if service < 0 || action < service {
		return
	}
	options := tree.MapAt(r.At)
	var base *tree.Node
	for words = words[action+1:]; len(words) > 0; {
		name, values, rest := cutOption(words)
		words = rest
		var items []*tree.Node
		for i, value := range values {
			if value.IsHole() && (i > 0 || name.IsZero()) {
				options.Open = append(options.Open, value.Span())
			} else {
				items = append(items, r.awsValue(value))
			}
		}
		switch {
		case name.IsZero() || items == nil:
		case strings.HasPrefix(name.String(), "cli-input-"):
			base = items[0]
		case len(items) == 1:
			options.Entries = append(options.Entries, tree.Entry{Key: name, Value: items[0]})
		default:
			options.Entries = append(options.Entries, tree.Entry{Key: name, Value: tree.ListAt(name.Span(), items...)})
		}
	}
	r.search(tree.Overlay(base, options))
}

// cutOption takes an option's name, without dashes, and all the values up to the next option.
func cutOption(words []job.Text) (name job.Text, values, rest []job.Text) {
	if option, ok := words[0].CutPrefix("--"); ok {
		var value job.Text
		if name, value, ok = option.Cut("="); ok {
			values = append(values, value)
		}
		words = words[1:]
	}
	for len(words) > 0 && !strings.HasPrefix(words[0].String(), "--") {
		values, words = append(values, words[0]), words[1:]
	}
	return name, values, words
}

func (r *reader) awsValue(value job.Text) *tree.Node {
	if p := (shorthand{text: value}); p.atKey() {
		return p.pairs(0)
	}
	return r.decode(tree.Leaf(value))
}
