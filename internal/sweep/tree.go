package sweep

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// A tree is a file, or a directory and what is under it, with links followed.
type tree struct {
	root    string
	entries []entry // the root first, and each directory before what it holds
	bytes   int64
}

type entry struct {
	name string // from the root
	info fs.FileInfo
}

// copyTime is the time of every copy, so that a program cannot tell when it was made.
var copyTime = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// scan lists a tree, without the files in omit, Git's own, and the results of sweeps.
func scan(root string, omit []fs.FileInfo) (*tree, error) {
	info, err := os.Stat(root)
	if err != nil {
		return nil, err
	} else if !info.IsDir() && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is neither a file nor a directory", root)
	}
	t := &tree{root: root}
	return t, t.visit(entry{".", info}, slices.Clip(omit))
}

func (t *tree) visit(e entry, omit []fs.FileInfo) error {
	t.entries = append(t.entries, e)
	if t.bytes += e.info.Size(); t.bytes > MaxInputBytes || len(t.entries) > MaxInputFiles {
		return fmt.Errorf("%s holds more than the limit of %d GiB or %d files; name a directory with less in it", t.root, MaxInputBytes>>30, MaxInputFiles)
	} else if !e.info.IsDir() {
		return nil
	}
	children, err := os.ReadDir(filepath.Join(t.root, e.name))
	if err != nil {
		return err
	}
	omit = append(omit, e.info) // a link may lead back to it
	for _, child := range children {
		name := filepath.Join(e.name, child.Name())
		info, err := os.Stat(filepath.Join(t.root, name))
		switch {
		case err != nil, slices.ContainsFunc(omit, func(o fs.FileInfo) bool { return os.SameFile(o, info) }):
		case info.Mode().IsRegular(), info.IsDir() && child.Name() != ".git" && !isStore(filepath.Join(t.root, name)):
			if err := t.visit(entry{name, info}, omit); err != nil {
				return err
			}
		}
	}
	return nil
}

// digest hashes the names and contents of the files.
func (t *tree) digest() (string, error) {
	hash := sha256.New()
	for _, e := range t.entries {
		if e.info.IsDir() {
			continue
		}
		fmt.Fprintf(hash, "%q %d\n", e.name, e.info.Size())
		if err := readInto(hash, filepath.Join(t.root, e.name)); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:keyBytes]), nil
}

func (t *tree) copyTo(root string) error {
	if err := os.MkdirAll(filepath.Dir(root), 0o777); err != nil {
		return err
	}
	for _, e := range t.entries {
		if err := e.copy(filepath.Join(t.root, e.name), filepath.Join(root, e.name)); err != nil {
			return err
		}
	}
	return nil
}

func (e entry) copy(from, to string) error {
	if e.info.IsDir() {
		return os.MkdirAll(to, 0o777)
	}
	f, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, e.info.Mode().Perm()|0o600)
	if err != nil {
		return err
	}
	return errors.Join(readInto(f, from), f.Close(), os.Chtimes(to, copyTime, copyTime))
}

// prune removes the copies under path that nothing wrote to, and then the empty directories.
func prune(path string) {
	children, _ := os.ReadDir(path)
	for _, child := range children {
		if name := filepath.Join(path, child.Name()); child.IsDir() {
			prune(name)
		} else if info, err := child.Info(); err == nil && info.ModTime().Equal(copyTime) {
			os.Remove(name)
		}
	}
	os.Remove(path)
}
