package project

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/marker"
	"github.com/sparkvet/sparkvet/spark"
)

// MaxFileSize is the size of the largest file that is read.
const MaxFileSize = 32 << 20

// ErrTooLarge refuses a file above MaxFileSize.
var ErrTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", MaxFileSize>>20)

var errSpecial = errors.New("it is a pipe, socket or device")

// A file holds its source once somebody has needed it.
type file struct {
	source atomic.Pointer[job.Source]
	// A special file is never opened.
	special bool
}

func fileWith(name, content string) *file {
	f := new(file)
	f.keep(name, content)
	return f
}

// keep stores a file's content. If goroutines race to do so, all get the same source.
func (f *file) keep(name, content string) *job.Source {
	f.source.CompareAndSwap(nil, &job.Source{Path: name, Data: content})
	return f.source.Load()
}

type fileSet struct{ sync.Map }

func (s *fileSet) get(name string) *file {
	f, _ := s.LoadOrStore(name, new(file))
	return f.(*file)
}

// Open returns a file, or nil if it is absent, unreadable or too large.
func (p *Project) Open(name string) *job.Source {
	source, _ := p.Read(name)
	return source
}

// Read is Open with the reason for a failure.
func (p *Project) Read(name string) (*job.Source, error) {
	return p.ReadIf(name, 0, func([]byte) bool { return true })
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// ReadIf returns a file if wanted accepts its bytes. A file that is not wanted takes up no memory, and one
// above maxWanted bytes, unless that is 0, is not even read.
func (p *Project) ReadIf(name string, maxWanted int64, wanted func(data []byte) bool) (*job.Source, error) {
	name, f := p.lookup(name)
	if f == nil {
		return nil, fs.ErrNotExist
	}
	if f.special {
		return nil, errSpecial
	}
	if source := f.source.Load(); source != nil {
		if wanted(marker.Bytes(source.Data)) {
			return source, nil
		}
		return nil, nil
	}
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	data, err := readFile(p.fsys, name, maxWanted, *buffer)
	if err != nil {
		return nil, Cause(err)
	}
	switch {
	case !wanted(data):
		*buffer = data
		return nil, nil
	case cap(data) > cap(*buffer):
		return f.keep(name, marker.View(data)), nil // the memory was made for this file
	}
	return f.keep(name, string(data)), nil
}

// Search lends a file's text to a function, which must not keep it. A file that cannot be read is passed over.
func (p *Project) Search(name string, search func(text string)) {
	_, _ = p.ReadIf(name, 0, func(data []byte) bool {
		search(marker.View(data))
		return false
	})
}

// Shebang returns a file's first line if that starts with #!, without reading the rest.
func (p *Project) Shebang(name string) string {
	var head [160]byte
	name, f := p.lookup(name)
	if f == nil || f.special {
		return ""
	}
	size := 0
	if source := f.source.Load(); source != nil {
		size = copy(head[:], source.Data)
	} else if opened, err := p.fsys.Open(name); err == nil {
		size, _ = opened.Read(head[:])
		opened.Close()
	}
	line, _, _ := bytes.Cut(bytes.TrimPrefix(head[:size], []byte(spark.ByteOrderMark)), []byte("\n"))
	if !bytes.HasPrefix(line, []byte("#!")) {
		return ""
	}
	return strings.TrimSpace(string(line))
}

// Opened lists the files that have been kept, in no order.
func (p *Project) Opened() []*job.Source {
	var sources []*job.Source
	add := func(f *file) {
		if source := f.source.Load(); source != nil {
			sources = append(sources, source)
		}
	}
	for _, f := range p.files {
		add(f)
	}
	for _, f := range p.undiscovered.Range {
		add(f.(*file))
	}
	return sources
}

// Forget frees what was parsed of the files, and keeps their text.
func (p *Project) Forget() {
	p.derivations.Clear()
	for _, source := range p.Opened() {
		p.files[source.Path] = fileWith(source.Path, source.Data)
	}
}

// readFile reads a whole file, into buffer if that is large enough. One above maxWanted bytes reads as empty.
func readFile(fsys fs.FS, name string, maxWanted int64, buffer []byte) ([]byte, error) {
	opened, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	info, err := opened.Stat()
	if err != nil {
		return nil, err
	}
	size := info.Size()
	if size > MaxFileSize {
		return nil, ErrTooLarge
	}
	if maxWanted > 0 && size > maxWanted {
		return buffer[:0], nil
	}
	if int64(cap(buffer)) < size {
		buffer = make([]byte, size)
	}
	buffer = buffer[:size]
	_, err = io.ReadFull(opened, buffer)
	return buffer, err
}

// Cause strips the operation and paths from a file system's error.
func Cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	if renameError, ok := errors.AsType[*os.LinkError](err); ok {
		return renameError.Err
	}
	return err
}
