package project

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// Disk is the files below a folder. Unlike os.DirFS it takes names that are not UTF-8, and it trusts the
// Project to pass none that leaves the folder.
type Disk string

func (d Disk) path(name string) string { return string(d) + string(filepath.Separator) + name }

// Open asks for a file that does not block, which spares the system calls that would make it so and undo that.
func (d Disk) Open(name string) (fs.File, error) {
	return os.OpenFile(d.path(name), os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// ReadDir implements fs.ReadDirFS.
func (d Disk) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(d.path(name)) }

// Lstat implements fs.ReadLinkFS.
func (d Disk) Lstat(name string) (fs.FileInfo, error) { return os.Lstat(d.path(name)) }

// ReadLink implements fs.ReadLinkFS.
func (d Disk) ReadLink(name string) (string, error) {
	target, err := os.Readlink(d.path(name))
	return filepath.ToSlash(target), err
}
