package publish

import (
	"crypto/rand"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// File writes one file, making its folder if need be. Any earlier file of that
// name stays as it was until the new one is whole.
func File(name string, data []byte) error {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		// A device or a pipe, such as /dev/stdout, is written to and never replaced.
		return named(os.WriteFile(name, data, 0o666), name)
	}
	temp := filepath.Join(filepath.Dir(name), stagePrefix+rand.Text())
	err := os.MkdirAll(filepath.Dir(name), 0o777)
	if err == nil {
		err = os.WriteFile(temp, data, 0o666)
	}
	if err == nil {
		err = os.Rename(temp, name)
	}
	if err != nil {
		_ = os.Remove(temp)
	}
	return named(err, name)
}

// Create adds files, by their slash-separated paths, to a folder: all of them or
// none. It never replaces anything.
func Create(dir string, files map[string][]byte) error {
	s, err := Begin(dir)
	if err != nil {
		return err
	}
	defer s.Close()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if exists(filepath.Join(dir, name)) {
			return fmt.Errorf("%s already exists", filepath.Join(dir, name))
		}
		if err := s.Put("", name, files[name]); err != nil {
			return err
		}
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	moves, err := s.plan(root, ".", nil)
	if err != nil {
		return err
	}
	return s.move(root, moves)
}
