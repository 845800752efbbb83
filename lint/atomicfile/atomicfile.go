// Package atomicfile writes files so that a failure never leaves half of one.
package atomicfile

import (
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
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(name); err == nil {
		if !info.Mode().IsRegular() {
			return os.WriteFile(name, data, mode)
		}
		mode = info.Mode()
		if name, err = filepath.EvalSymlinks(name); err != nil {
			return err
		}
	}
	temporary, err := os.CreateTemp(filepath.Dir(name), ".sparkvet-*")
	if err != nil {
		return err
	}
	defer os.Remove(temporary.Name())
	_, err = temporary.Write(data)
	for _, err := range []error{err, temporary.Chmod(mode), temporary.Close()} {
		if err != nil {
			return err
		}
	}
	return os.Rename(temporary.Name(), name)
}
