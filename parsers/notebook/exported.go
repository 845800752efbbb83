package notebook

import (
	"strings"

	"github.com/sparkvet/sparkvet/internal/match"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

// A dialect is a way to save a notebook as a Python file.
type dialect struct {
	platform spark.Platform
	header   string
	// separators start the lines that end a cell.
	separators []string
}

var dialects = []dialect{
	{spark.Databricks, "# Databricks notebook source", []string{"# COMMAND ----------"}},
	{spark.Fabric, "# Fabric notebook source", []string{"# CELL ****", "# PARAMETERS CELL ****", "# MARKDOWN ****", "# METADATA ****"}},
}

// isConverted recognises what nbconvert makes of a notebook: a plain script, in which "# In[3]:" starts each cell.
// People edit it freely, so it is not cut at those lines.
func isConverted(text string) bool {
	before, after, found := strings.Cut(text, "# In[")
	return found && (before == "" || strings.HasSuffix(before, "\n")) && strings.HasPrefix(strings.TrimLeft(after, " 0123456789"), "]:")
}

// magicMark starts each line of a cell that is not plain Python.
const magicMark = "# MAGIC"

func (d dialect) read(source *job.Source) *Notebook {
	book := &Notebook{Format: Exported, Platform: d.platform}
	start, offset := 0, 0
	for line := range strings.Lines(source.Data) {
		if match.AnyPrefix(line, d.separators...) {
			book.add(uncomment(source.Text(start, offset)), true)
			start = offset + len(line)
		}
		offset += len(line)
	}
	book.add(uncomment(source.Text(start, offset)), true)
	return book
}

// uncomment returns the lines behind the marks of a cell that holds nothing else, and otherwise the cell.
func uncomment(cell job.Text) job.Text {
	var lines []job.Text
	offset := 0
	for line := range strings.Lines(cell.String()) {
		offset += len(line)
		if code, marked := strings.CutPrefix(line, magicMark); marked {
			lines = append(lines, cell.Slice(offset-len(strings.TrimPrefix(code, " ")), offset))
		} else if code := strings.Trim(line, " \t\r\n"+spark.ByteOrderMark); code != "" && code[0] != '#' {
			return cell
		}
	}
	if lines == nil {
		return cell
	}
	return job.Concat(lines...)
}
