package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFilesOnDiskAreReadWholeAndDoNotShareMemory(t *testing.T) {
	dir := t.TempDir()
	contents := map[string]string{"a": strings.Repeat("a", 1<<20), "b": "", "c": "#!/bin/sh\n", "d": strings.Repeat("d", 2<<20), "gone": "x"}
	for name, content := range contents {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	files := Discover(Disk(dir), Options{})
	if err := os.Remove(filepath.Join(dir, "gone")); err != nil {
		t.Fatal(err)
	}
	if _, err := files.Read("gone"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a file that is gone gives %v", err)
	}
	if files.Shebang("b") != "" || files.Shebang("c") != "#!/bin/sh" {
		t.Error("the first lines are misread")
	}
	names := []string{"a", "b", "c", "d"}
	for _, name := range names {
		files.Open(name)
		files.Search("d", func(string) {})
	}
	for _, name := range names {
		if got := files.Open(name).Data; got != contents[name] {
			t.Errorf("%s reads as %.20q, of %d bytes", name, got, len(got))
		}
	}
}
