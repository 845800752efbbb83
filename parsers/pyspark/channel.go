package pyspark

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/python"
	"github.com/sparkvet/sparkvet/parsers/sql"
)

// channel is a reader or a writer: something that gathers options.
type channel struct {
	pyeval.Handle
	at   python.Node
	born pyeval.Moment
	// layer is nil until the first option.
	layer *job.Layer
	// query is what a reader asks a database to run, if anything.
	query job.Text
	// format is a reader's, and wholeFiles is set if it gives a row or a document for each file.
	format     string
	wholeFiles bool
	// capped is set for a stream whose micro-batches are of a limited size.
	capped bool
	// written is the frame of a writer.
	written *frame
}

func (e *evaluation) newReader(at python.Node) *channel { return &channel{at: at, born: e.Now()} }

func (e *evaluation) newWriter(f *frame, at python.Node) *channel {
	return &channel{at: at, born: e.Now(), written: f}
}

func (ch *channel) options(e *evaluation) *job.Layer {
	if ch.layer == nil {
		layer := codeLayer(ch.at.Label())
		ch.layer = &layer
		e.options = append(e.options, ch.layer)
	}
	return ch.layer
}

func (ch *channel) set(e *evaluation, key, value pyeval.Value, c *pyeval.Call) {
	layer := ch.options(e)
	before := len(layer.Settings)
	e.addSetting(layer, ch.born, key, value, c)
	for _, option := range layer.Settings[before:] {
		switch strings.ToLower(option.Key) {
		case "query":
			ch.query = option.Value
		case "dbtable":
			ch.query = job.Concat(job.Literal("SELECT * FROM ", option.At), option.Value)
		case "maxoffsetspertrigger", "maxfilespertrigger", "maxbytespertrigger", "cloudfiles.maxfilespertrigger":
			ch.capped = true
		case "multiline", "wholetext":
			ch.wholeFiles = strings.EqualFold(option.Value.String(), "true")
		}
	}
}

func (ch *channel) call(e *evaluation, c *pyeval.Call) pyeval.Value {
	switch c.Method {
	case "option":
		ch.set(e, c.Arg(0, "key"), c.Arg(1, "value"), c)
	case "jdbc":
		ch.addJDBC(e, c)
	case "format":
		ch.format = strings.ToLower(pyeval.StringOf(c.Arg(0, "source")))
	case "options", "load", "save", "json", "text":
		for _, keyword := range c.Keywords {
			ch.set(e, keyword.Key, keyword.Value, c)
		}
	case "foreachBatch":
		if ch.written != nil {
			e.eachBatch(c.Arg(0, "func"), ch.written, c)
		}
	case "foreach":
		e.ship(c.Arg(0, "f"), c.Name())
	}
	switch {
	case ch.written == nil && !configuresReader(c.Method):
		return ch.load(e, c)
	case ch.written != nil && writesData(c.Method):
		e.compute(ch.written, c)
		if ch.at.Name() == "writeStream" {
			e.Store(ch.written) // each micro-batch computes it again
		}
		return nil
	}
	return ch
}

func (ch *channel) addJDBC(e *evaluation, c *pyeval.Call) {
	for position, parameter := range [...]struct{ name, option string }{{"url", "url"}, {"table", "dbtable"}} {
		if value := c.Arg(position, parameter.name); value != nil {
			ch.set(e, pyeval.NewScalar(pyeval.Str, job.Literal(parameter.option, c.At())), value, c)
		}
	}
	// A reader takes the bounds of its partitions before the properties, and a writer its mode alone.
	position := 7
	if ch.written != nil {
		position = 3
	}
	if c.Has(position, "properties") {
		e.addPairs(ch.options(e), ch.born, c.Arg(position, "properties"), c)
	}
}

// load returns the frame that a reader reads. A database may be given a query in the place of a table.
func (ch *channel) load(e *evaluation, c *pyeval.Call) *frame {
	if ch.capped {
		return e.newFrame(dataFrame, job.FewRowsFrom(job.CappedBatch, c.At()))
	}
	if c.Method == "table" {
		return e.table(c)
	}
	if lines, ok := c.Arg(0, "path").(*frame); ok {
		return e.derive(lines, dataFrame, c.Node)
	}
	if ch.readsOneDocument(c) {
		return e.newFrame(dataFrame, job.FewRowsFrom(job.OneDocument, c.At()))
	}
	if c.Method == "text" || ch.format == "text" {
		return e.readText(dataFrame, c)
	}
	query := ch.query
	if path, ok := c.Arg(0, "path").(*pyeval.Scalar); ok && sql.IsQuery(path.String()) {
		query = path.Text() // BigQuery's connector takes it there
	}
	if !query.IsZero() {
		if rows := sql.ReadForeign(query); rows.Bound != job.Unbounded {
			return e.newFrame(dataFrame, rows)
		}
		return e.read(dataFrame, c)
	}
	return e.readPath(dataFrame, c)
}

// readsOneDocument reports whether a reader is given what may be a single file, and does not split it.
func (ch *channel) readsOneDocument(c *pyeval.Call) bool {
	is := func(format string) bool { return c.Method == format || ch.format == format }
	return (ch.wholeFiles && (is("json") || is("text")) || is("binaryfile")) && ch.at.Name() != "readStream" && namesOneFile(c)
}
