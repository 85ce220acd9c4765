package publish

import (
	"os"
	"path/filepath"
)

// looseOwner owns each file that was written by itself. No build takes those for stale.
const looseOwner = "file"

// Write writes one file, making its folder if need be.
func Write(name string, data []byte, policy Policy) error {
	if info, err := os.Stat(name); err == nil && (!info.Mode().IsRegular() || isOutputStream(name, info)) {
		// A device or a pipe, such as /dev/stdout, is written to and never replaced.
		return named(os.WriteFile(name, data, 0o666), name)
	}
	return Files(filepath.Dir(name), map[string][]byte{filepath.Base(name): data}, policy)
}

// isOutputStream reports whether name is a link to the file that standard output goes to.
func isOutputStream(name string, info os.FileInfo) bool {
	link, linkErr := os.Lstat(name)
	out, outErr := os.Stdout.Stat()
	return linkErr == nil && outErr == nil && !link.Mode().IsRegular() && os.SameFile(info, out)
}

// Create adds files, by their slash-separated paths, to a book's folder: all of
// them or none. It replaces nothing that it would change.
func Create(dir string, files map[string][]byte) error {
	return Files(dir, files, Policy{NoLedger: true})
}

// Files writes files, by their slash-separated paths, in a folder: all of them or none.
func Files(dir string, files map[string][]byte, policy Policy) error {
	s, err := Begin(dir)
	if err != nil {
		return err
	}
	defer s.Close()
	for name, data := range files {
		if err := s.Put(looseOwner, name, data); err != nil {
			return err
		}
	}
	return s.Commit(policy)
}
