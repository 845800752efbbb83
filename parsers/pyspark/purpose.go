package pyspark

import (
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// purposeOf returns what becomes of the rows in an expression, and the name of the call that takes them, if any.
func purposeOf(rows python.Node) (job.Purpose, python.Node) {
	for next := rows; !next.IsZero(); next = repacked(rows) {
		rows = next
	}
	if user := rows.Ends(); user.Kind() == python.Call {
		switch method := user.Value().Label(); lastName(user) {
		case "join", "read_file", "DictReader": // str's, ConfigParser's and csv's
			return job.AsDocument, method
		case "Counter":
			return job.AsTally, method
		}
	}
	if slice := rows.ValueOf().Right(); slice.Kind() == python.Slice && !slice.Right().IsZero() && slice.Right().Op() != python.Sub {
		return job.AsSlice, python.Node{}
	}
	return 0, python.Node{}
}

var copiesItems = words("list set tuple sorted")

// repacked returns the expression that puts an item for each of some rows into another container, if there is one.
func repacked(rows python.Node) python.Node {
	switch holder := rows.ValueOf(); holder.Kind() {
	case python.Clause:
		if comprehension := holder.Ends(); comprehension.Kind() != python.DictComp {
			return comprehension
		}
	case python.Starred:
		return holder
	case python.Subscript: // a column of a pandas frame
		if holder.Right().Kind() == python.String {
			return holder
		}
	case python.Attribute:
		if keepsAllRows(holder.Name()) {
			return holder.ValueOf()
		}
	}
	if call := rows.Ends(); call.Kind() == python.Call && copiesItems(call.Value().Source()) {
		return call
	}
	return python.Node{}
}
