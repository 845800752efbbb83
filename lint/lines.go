package lint

import (
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

// lineStarts holds the offset of each line of a file. The first starts after any byte-order mark.
type lineStarts []int

func findLineStarts(source *job.Source) lineStarts {
	data := source.Data
	end := "\n"
	if !strings.Contains(data, end) {
		end = "\r"
	}
	starts := make(lineStarts, 1, strings.Count(data, end)+1)
	starts[0] = len(data) - len(strings.TrimPrefix(data, spark.ByteOrderMark))
	for offset := 0; ; {
		length := strings.Index(data[offset:], end)
		if length < 0 {
			return starts
		}
		offset += length + 1
		starts = append(starts, offset)
	}
}

// clamp moves a span into the text of its file.
func (starts lineStarts) clamp(source *job.Source, at job.Span) job.Span {
	start := min(max(at.Start, starts[0]), len(source.Data))
	return source.Span(start, min(max(at.End, start), len(source.Data)))
}

func (starts lineStarts) position(source *job.Source, offset int) (line, column int) {
	line = sort.SearchInts(starts, offset+1)
	return line, characters(source, starts[line-1], offset) + 1
}

func (starts lineStarts) line(source *job.Source, number int) job.Text {
	start, end := starts[number-1], len(source.Data)
	if number < len(starts) {
		end = starts[number]
	}
	return source.Text(start, start+len(strings.TrimRight(source.Data[start:end], "\r\n")))
}

// characterCounts holds how many characters a file has before each of its blocks. A minified file is one line,
// and counting that from its start for each finding would take quadratic time.
type characterCounts []int

const blockSize = 1 << 10

func countCharacters(source *job.Source) characterCounts {
	counts := make(characterCounts, len(source.Data)/blockSize+1)
	for block := 1; block < len(counts); block++ {
		counts[block] = counts.from(source.Data, block-1, runeStart(source.Data, block*blockSize))
	}
	return counts
}

// from returns how many characters come before an offset, counting on from the start of a block.
func (counts characterCounts) from(data string, block, offset int) int {
	return counts[block] + utf8.RuneCountInString(data[runeStart(data, block*blockSize):offset])
}

// characters counts those of Data[start:end].
func characters(source *job.Source, start, end int) int {
	if end-start <= blockSize {
		return utf8.RuneCountInString(source.Data[start:end])
	}
	counts := job.Parsed(source, countCharacters)
	return counts.from(source.Data, end/blockSize, end) - counts.from(source.Data, start/blockSize, start)
}

// runeStart moves an offset into a text, and back to the start of the character that it lies in.
func runeStart(text string, offset int) int {
	offset = min(max(offset, 0), len(text))
	for start := offset; start < len(text) && start >= max(offset-utf8.UTFMax+1, 0); start-- {
		if utf8.RuneStart(text[start]) {
			return start
		}
	}
	return offset
}
