// Package properties reads spark-defaults.conf and other Java properties files exactly as Spark does.
package properties

import (
	"bytes"
	"path"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

// Reader reads defaults files, and other files that look as if they were made for --properties-file.
var Reader = job.Reader{Takes: takes, Concerns: concerns, JudgesEncoding: true, Read: Read, Directives: directives}

func takes(name string) bool {
	extension := path.Ext(name)
	return extension == ".conf" || extension == ".properties"
}

// concerns holds for a defaults file, and for a file in properties syntax whose keys are mostly Spark's.
func concerns(name string, data []byte) bool {
	if spark.IsDefaultsFile(name) {
		return true
	}
	if !bytes.Contains(data, []byte(spark.Prefix)) {
		return false
	}
	var keys, sparkKeys, quoted int
	for line := range logicalLines(&job.Source{Path: name, Data: string(data)}) {
		text := strings.TrimSpace(strings.TrimPrefix(line.text.String(), spark.ByteOrderMark))
		if line.comment || text == "" || text[0] == '#' {
			continue
		}
		if isINISection(text) || isHOCON(text) {
			return false
		}
		keys++
		if strings.HasPrefix(text, spark.Prefix) {
			sparkKeys++
		}
		if assignsQuotedValue(text) {
			quoted++
		}
	}
	// HOCON without braces shows only in its quotes, which it needs round most strings.
	mayBeHOCON := path.Ext(name) == ".conf" && quoted > 0 && 4*quoted >= keys
	return 2*sparkKeys > keys && !mayBeHOCON
}

// assignsQuotedValue holds for key = "value", but not for Java options such as -Dname="value".
func assignsQuotedValue(line string) bool {
	_, value, _ := strings.Cut(line, "=")
	return strings.HasPrefix(strings.TrimSpace(value), `"`) && !strings.Contains(line, " -")
}

func isINISection(line string) bool { return line[0] == '[' && strings.HasSuffix(line, "]") }

func isHOCON(line string) bool {
	return strings.HasSuffix(line, "{") || strings.HasSuffix(line, "[") || strings.Contains(line, "${?") ||
		strings.HasPrefix(line, "//") || strings.HasPrefix(line, "include ")
}

// Read returns a file's settings, whatever the file is called. Keys that Spark will drop are among them.
func Read(_ job.Project, source *job.Source) job.Facts {
	layer := &job.Layer{Origin: job.Defaults, Style: job.PropertiesLine, At: source.Span(0, 0)}
	facts := job.Facts{Defaults: layer}
	if nul := strings.IndexByte(source.Data, 0); nul >= 0 {
		at := source.Span(nul, nul+1)
		facts.Errors = []job.SyntaxError{{At: at, Message: "this is not UTF-8 text, so Spark finds no key in it"}}
		layer.Open = []job.Span{at}
		return facts
	}
	for line := range logicalLines(source) {
		if line.comment {
			continue
		}
		key, value, err := parse(line.text)
		name := strings.TrimPrefix(key.String(), spark.ByteOrderMark)
		switch {
		case err != nil:
			facts.Errors = append(facts.Errors, job.SyntaxError{At: line.at, Message: err.Error()})
			layer.Open = append(layer.Open, line.at)
		case name == "" || name[0] == '#' || name[0] == '!':
			// A byte-order mark makes a key of a blank line or a comment, and Spark drops that unharmed.
		case spark.IsPlaceholder(name) && !strings.HasPrefix(name, spark.Prefix):
			layer.Open = append(layer.Open, line.at)
		default:
			setting := job.NewSetting(key, value)
			setting.At = line.at
			// After a template's own statement, a line may lie in one arm of a branch.
			setting.Conditional = len(layer.Open) > len(facts.Errors)
			layer.Settings = append(layer.Settings, setting)
		}
	}
	return facts
}

func directives(source *job.Source) []job.Directive {
	var found []job.Directive
	waiting := 0
	for line := range logicalLines(source) {
		text := line.text.String()
		mark := strings.Index(text, job.DirectiveMark)
		hash := strings.LastIndexByte(text[:max(mark, 0)], '#')
		if hash >= 0 {
			found = append(found, job.Directive{Text: line.text.From(hash)})
		}
		if line.comment || strings.HasPrefix(text, spark.ByteOrderMark+"#") {
			continue
		}
		for ; waiting < len(found); waiting++ {
			found[waiting].Covers = line.at
		}
	}
	return found
}
