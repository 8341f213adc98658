package report

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFile replaces a file with what write writes, atomically: a reader, or a
// crash, finds all of the old content or all of the new.
func WriteFile(path string, write func(io.Writer) error) error {
	f, final, err := create(path)
	if err != nil {
		return err
	}
	err = errors.Join(write(f), f.Close())
	if final == "" {
		return err
	}
	if err == nil {
		err = os.Rename(f.Name(), final)
	}
	if err != nil {
		os.Remove(f.Name())
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// CheckFile reports whether WriteFile could start, so that a long run is not lost at its end.
func CheckFile(path string) error {
	if isStream(path) {
		return nil
	}
	f, _, err := create(path)
	if err != nil {
		return err
	}
	return errors.Join(f.Close(), os.Remove(f.Name()))
}

// SameFile reports whether writing to one path would replace what was written to the other.
func SameFile(a, b string) bool {
	resolve := func(path string) string {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			path = target
		}
		path, _ = filepath.Abs(path)
		return path
	}
	return !isStream(a) && resolve(a) == resolve(b)
}

// isStream reports whether path is a device or a pipe, which cannot be replaced.
func isStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// create opens a temporary file that is to be renamed to final, or else the stream itself.
func create(path string) (f *os.File, final string, err error) {
	if isStream(path) {
		f, err = os.OpenFile(path, os.O_WRONLY, 0)
		return f, "", err
	}
	final, mode := path, fs.FileMode(0o666)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		final = target
	}
	if info, err := os.Stat(final); err == nil {
		if mode = info.Mode().Perm(); info.IsDir() {
			return nil, "", fmt.Errorf("cannot write %s: it is a directory", path)
		}
	}
	f, err = os.OpenFile(filepath.Join(filepath.Dir(final), ".herago-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, "", fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	return f, final, nil
}
