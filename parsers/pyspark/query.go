package pyspark

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/sql"
)

func (e *evaluation) sql(kind family, c *pyeval.Call) pyeval.Value {
	e.startWork(c.At())
	return e.Each(c.Arg(0, "sqlQuery"), func(text pyeval.Value) pyeval.Value {
		return e.newFrame(kind, e.query(pyeval.TextOf(text, c.ArgNode(0, "sqlQuery")), c))
	})
}

// query runs a statement. The call, if there is one, may pass frames for its placeholders.
func (e *evaluation) query(text job.Text, c *pyeval.Call) job.Rows {
	e.Charge(text.Len())
	statement := sql.Read(text, func(name string) (job.Rows, bool) {
		if placeholder, ok := strings.CutPrefix(name, "{"); ok && c != nil {
			return e.asFrame(c.Arg(-1, strings.TrimSuffix(placeholder, "}")), dataFrame).rows, true
		}
		rows, ok := e.views[name]
		return rows, ok
	})
	if c != nil {
		for _, keyword := range c.Keywords {
			if f, ok := keyword.Value.(*frame); ok {
				e.expose(f)
			}
		}
	}
	e.program.Shuffles = e.program.Shuffles || sql.Shuffles(text.String())
	if statement.View != "" {
		e.views[statement.View] = statement.ViewRows
	}
	if !statement.Key.IsZero() {
		e.addLoneStep(job.SetAtRuntime, job.Code, job.NewSetting(statement.Key, statement.Value))
	}
	return statement.Rows
}

func (e *evaluation) table(c *pyeval.Call) *frame {
	name := sql.ViewName(pyeval.StringOf(c.Arg(0, "tableName")))
	rows, isView := e.views[name]
	if !isView {
		rows = sql.Table(name, c.At())
	}
	if rows.Bound == job.Unbounded && !isView && isNamedSmall(c.ArgNode(0, "tableName")) {
		rows = job.FewRowsFrom(job.NamedSmall, c.At())
	}
	return e.newFrame(dataFrame, rows)
}

func (e *evaluation) register(f *frame, name pyeval.Value) {
	e.expose(f)
	e.Each(name, func(name pyeval.Value) pyeval.Value {
		e.views[sql.ViewName(pyeval.StringOf(name))] = f.rows
		return nil
	})
}

// expose notes that queries may read a frame any number of times, and filter it.
func (e *evaluation) expose(f *frame) {
	e.Store(f)
	f.filter()
}
