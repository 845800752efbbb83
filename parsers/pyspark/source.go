package pyspark

import (
	"path"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/python"
	"github.com/sparkvet/sparkvet/parsers/sql"
)

// read returns a frame of all the data that a call names.
func (e *evaluation) read(kind family, c *pyeval.Call) *frame {
	return e.newFrame(kind, job.RowsFrom(job.Unbounded, c.At()))
}

// readPath is read for a call whose first argument may be a path.
func (e *evaluation) readPath(kind family, c *pyeval.Call) *frame {
	name := pyeval.StringOf(c.Arg(0, "path"))
	folder, base := path.Split(strings.TrimSuffix(name, "/"))
	switch {
	case e.isCommitted(name, c.At()):
		return e.newFrame(kind, job.FewRowsFrom(job.Committed, c.At()))
	case sql.NamesSmallData(base), sql.NamesSmallData(path.Base(folder)), isNamedSmall(c.ArgNode(0, "path")):
		return e.newFrame(kind, job.FewRowsFrom(job.NamedSmall, c.At()))
	}
	return e.read(kind, c)
}

// isCommitted reports whether a path is that of one of the project's files. The project may also hold a sample of
// data that lies elsewhere, so a URL, a test's file and a mere namesake of an absolute path do not count.
func (e *evaluation) isCommitted(name string, at job.Span) bool {
	if path.Ext(name) == "" || strings.Contains(strings.TrimPrefix(name, "file:"), ":/") {
		return false
	}
	file, link := e.project.Find(path.Dir(at.Path), name)
	return (link > job.ByBaseName || link == job.ByBaseName && !path.IsAbs(name)) && !job.IsTestCode(file)
}

// isNamedSmall reports whether an argument is a variable or an entry that is named for small data.
func isNamedSmall(argument python.Node) bool {
	if argument.Kind() == python.Name {
		return sql.NamesSmallData(argument.Name())
	}
	return sql.NamesSmallData(columnName(argument))
}

// readText returns a frame of the lines of the files that a call names.
func (e *evaluation) readText(kind family, c *pyeval.Call) *frame {
	f := e.readPath(kind, c)
	f.wholeText = namesOnePath(c)
	return f
}

// readWhole returns an RDD with a row for each file that a call names.
func (e *evaluation) readWhole(c *pyeval.Call) *frame {
	if namesOneFile(c) {
		return e.newFrame(rdd, job.FewRowsFrom(job.OneDocument, c.At()))
	}
	return e.readPath(rdd, c)
}

// namesOneFile reports whether a call's path ends in an extension, or may do so.
func namesOneFile(c *pyeval.Call) bool {
	name := pyeval.StringOf(c.Arg(0, "path"))
	return namesOnePath(c) && (path.Ext(name) != "" || strings.HasSuffix(name, job.Hole))
}

// namesOnePath reports whether a call is given no list, pattern or plain folder.
func namesOnePath(c *pyeval.Call) bool {
	path := c.Arg(0, "path")
	name := pyeval.StringOf(path)
	_, several := path.(*pyeval.List)
	return !several && !strings.ContainsAny(name, "*,") && !strings.HasSuffix(name, "/")
}

// unite returns the union of a list of frames.
func (e *evaluation) unite(kind family, frames pyeval.Value) *frame {
	list, ok := frames.(*pyeval.List)
	if !ok || len(list.Items) == 0 {
		return e.untraced(kind)
	}
	all := e.asFrame(list.Items[0], kind)
	for _, item := range list.Items[1:min(len(list.Items), maxListed)] {
		all = e.merged(all, e.asFrame(item, kind))
	}
	return all
}

// fromData returns a frame made of another, or of data that already fits in the driver.
func (e *evaluation) fromData(kind family, data pyeval.Value, c *pyeval.Call) pyeval.Value {
	return e.Each(data, func(data pyeval.Value) pyeval.Value {
		if f, ok := data.(*frame); ok {
			return e.derive(f, kind, c.Node)
		}
		bound := job.Bounded
		if numbers, ok := data.(pyeval.Range); ok {
			bound = job.RangeBound(numbers.Len)
		}
		return e.newFrame(kind, job.RowsFrom(bound, c.At()))
	})
}

// numbers is the range of a session, a context or pandas-on-Spark.
func (e *evaluation) numbers(kind family, c *pyeval.Call) *frame {
	var limits []pyeval.Value
	for i, name := range [...]string{"start", "end", "step"} {
		if c.Has(i, name) {
			limits = append(limits, c.Arg(i, name))
		}
	}
	bound := job.Untraced
	if _, _, length, known := pyeval.RangeOf(limits); known {
		bound = job.RangeBound(length)
	}
	return e.newFrame(kind, job.RowsFrom(bound, c.At()))
}
