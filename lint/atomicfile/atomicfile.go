// Package atomicfile writes files so that a failure never leaves half of one.
package atomicfile

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sparkvet/sparkvet/lint/project"
)

// Write replaces a file's content, and keeps its mode. A link is followed, and a device such as
// /dev/stdout is written in place.
func Write(name string, data []byte) error {
	if err := write(name, data); err != nil {
		return fmt.Errorf("cannot write %s: %w", name, project.Cause(err))
	}
	return nil
}

func write(name string, data []byte) error {
	info, err := os.Stat(name)
	if err != nil {
		return replace(name, data, nil)
	}
	if !info.Mode().IsRegular() {
		return os.WriteFile(name, data, newMode)
	}
	if name, err = filepath.EvalSymlinks(name); err != nil {
		return err
	}
	return replace(name, data, info)
}

// newMode is that of a new file, less the umask.
const newMode fs.FileMode = 0o666

// replace renames a new file over the old one, which may be nil.
func replace(name string, data []byte, old fs.FileInfo) error {
	mode := newMode
	if old != nil {
		mode = old.Mode()
	}
	temporary, err := os.OpenFile(filepath.Join(filepath.Dir(name), ".sparkvet-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(temporary.Name())
	if _, err = temporary.Write(data); err == nil && old != nil {
		err = temporary.Chmod(mode)
	}
	if err := cmp.Or(err, temporary.Close()); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), name)
}
