package lint

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/sparkvet/sparkvet/internal/collector"
	"github.com/sparkvet/sparkvet/internal/parallel"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/lint/project"
	"github.com/sparkvet/sparkvet/parsers/marker"
	"github.com/sparkvet/sparkvet/parsers/notebook"
)

// A reading is what one reader made of one file.
type reading struct {
	job.Facts
	path   string
	reader *job.Reader
	// refusal is why the file could not be opened.
	refusal error
	// usesSpark is judged before reconciling, which hands a module's steps over to its callers.
	usesSpark bool
}

// A library holds the readings of those files of a project that concern Spark.
type library struct {
	files    *project.Project
	readings map[string]*reading
	focus    *focus
}

func readProject(files *project.Project) *library {
	l := &library{files: files, readings: map[string]*reading{}}
	l.add(parallel.Map(files.Paths(), func(name string) *reading {
		return l.readIfConcerned(name, func(reader *job.Reader, data []byte) bool { return reader.Concerns(name, data) })
	})...)
	return l
}

func (l *library) readIfConcerned(name string, concerns func(*job.Reader, []byte) bool) *reading {
	reader := l.readerFor(name)
	if reader == nil {
		return nil
	}
	return l.read(name, reader, reader.MaxBytes, func(data []byte) bool { return concerns(reader, data) })
}

// require reads files that something names, even though their own text shows no sign of Spark.
func (l *library) require(names []string, readerFor func(name string) *job.Reader) {
	slices.Sort(names)
	l.add(parallel.Map(slices.Compact(names), func(name string) *reading {
		reader := readerFor(name)
		if known := l.readings[name]; reader == nil || known != nil && known.reader == reader {
			return nil
		}
		return l.read(name, reader, 0, func([]byte) bool { return true })
	})...)
}

func (l *library) add(readings ...*reading) {
	for _, r := range readings {
		if r != nil {
			l.readings[r.path] = r
		}
	}
}

func (l *library) inOrder() []*reading {
	readings := make([]*reading, 0, len(l.readings))
	for _, name := range slices.Sorted(maps.Keys(l.readings)) {
		readings = append(readings, l.readings[name])
	}
	return readings
}

func (l *library) read(name string, reader *job.Reader, maxWanted int64, wanted func([]byte) bool) (r *reading) {
	source, err := l.files.ReadIf(name, maxWanted, func(data []byte) bool {
		if isUTF16(marker.View(data)) {
			data, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(data) // it replaces what is invalid
		}
		return wanted(data)
	})
	if source == nil && err == nil {
		return nil
	}
	if source != nil && isUTF16(source.Data) && !reader.JudgesEncoding {
		source, err = nil, errUTF16
	}
	r = &reading{path: name, reader: reader, refusal: err}
	// One file that trips a parser must not cost the user the findings in all the others.
	defer func() {
		if failure := recover(); failure != nil {
			r.refusal = fmt.Errorf("it met a bug in sparkvet (%v)", failure)
		}
	}()
	if source != nil {
		collector.Pause()
		r.Facts = reader.Read(l.files, source)
		r.usesSpark = usesSpark(r.Program)
	}
	return r
}

// errUTF16 refuses what Windows PowerShell saves.
var errUTF16 = errors.New("it is saved as UTF-16, not UTF-8")

func isUTF16(text string) bool {
	return strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff")
}

// readerFor returns the reader for a file's kind, or nil.
func (l *library) readerFor(name string) *job.Reader {
	if known := l.readings[name]; known != nil {
		return known.reader
	}
	extension := path.Ext(name)
	for _, reader := range readers {
		if reader.Takes(name) {
			return reader
		}
	}
	// Only its extension, exactly as Jupyter spells it, makes a file a notebook.
	if lower := strings.ToLower(extension); lower != extension && lower != notebook.Extension {
		return l.readerFor(strings.TrimSuffix(name, extension) + lower)
	}
	if extension != "" {
		return nil
	}
	if shebang := l.files.Shebang(name); shebang != "" {
		for _, reader := range readers {
			if reader.Interprets != nil && reader.Interprets(shebang) {
				return reader
			}
		}
	}
	return nil
}

// syntaxErrors lists what could not be read. It is minor unless a job is known to depend on the file.
// Of the links that lead nowhere, only those that the user named are worth a word.
func (l *library) syntaxErrors(needed map[string]bool, named []string) []job.SyntaxError {
	var all []job.SyntaxError
	for _, name := range filter(named, l.files.LeadsNowhere) {
		all = append(all, unreadable(name, "link", errors.New("it leads to no file of the project"), true))
	}
	for _, r := range l.inOrder() {
		if r.refusal != nil {
			all = append(all, unreadable(r.path, "file", r.refusal, !needed[r.path]))
		}
		for _, err := range r.Errors {
			err.Minor = err.Minor || r.Program != nil && len(r.Launches) == 0 && !needed[r.path]
			if !err.IfNeeded || needed[r.path] {
				all = append(all, err)
			}
		}
	}
	for _, folder := range l.files.Unlisted {
		all = append(all, unreadable(folder.Path, "folder", folder.Err, true))
	}
	return all
}

func unreadable(name, kind string, cause error, minor bool) job.SyntaxError {
	return job.SyntaxError{At: job.Span{Path: name}, Message: fmt.Sprintf("this %s was not checked: %v", kind, cause), Minor: minor}
}
