package jdk

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/herago/herago/classfile"
)

// A cache is a directory of compiled classes, or "" if there is none.
//
// Which sources javac pulls in is known only once it has run. So the key of the
// inputs names a file that lists the sources used, and a hash of that key and of
// those sources names the classes. Both appear by a rename, and classes never change.
type cache string

func userCache() cache {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return cache(filepath.Join(dir, "herago", "javac"))
}

// workDir makes a private directory, if possible one that is a rename away from the cache.
func (c cache) workDir() (string, error) {
	if c != "" && os.MkdirAll(string(c), 0o777) == nil {
		if dir, err := os.MkdirTemp(string(c), "work-"); err == nil {
			return dir, nil
		}
	}
	return os.MkdirTemp("", "herago-javac-")
}

func (c cache) sourceList(in *inputs) string { return filepath.Join(string(c), in.key+".sources") }

func (c cache) lookup(in *inputs) (dir string, ok bool) {
	if c == "" {
		return "", false
	}
	list, err := os.ReadFile(c.sourceList(in))
	if err != nil {
		return "", false
	}
	dir, _ = c.classesDir(in, strings.Split(string(list), "\n"))
	// These times are what trim goes by. A read-only cache serves all the same.
	now := time.Now()
	_, _ = os.Chtimes(c.sourceList(in), now, now), os.Chtimes(dir, now, now)
	return dir, exists(dir)
}

const keptUnused = 30 * 24 * time.Hour

// trim moves what has long gone unused into bin, which the caller removes. That way no lookup finds half of an entry.
func (c cache) trim(bin string) {
	entries, _ := os.ReadDir(string(c))
	for _, e := range entries {
		if info, err := e.Info(); err == nil && time.Since(info.ModTime()) > keptUnused {
			_ = os.Rename(filepath.Join(string(c), e.Name()), filepath.Join(bin, e.Name()))
		}
	}
}

// store moves the output of a javac that ran since started into the cache.
func (c cache) store(in *inputs, out string, started time.Time) (dir string, ok bool) {
	used, err := sourcesOf(out)
	if c == "" || err != nil {
		return "", false
	}
	dir, changed := c.classesDir(in, used)
	if slices.ContainsFunc(changed, func(t time.Time) bool { return t.After(started) && t.Before(time.Now()) }) {
		return "", false // javac may have seen another text than the one just hashed
	}
	list := out + ".sources"
	if os.WriteFile(list, []byte(strings.Join(used, "\n")), 0o666) != nil || os.Rename(list, c.sourceList(in)) != nil {
		return "", false
	}
	// The rename fails if another process got there first, with the same classes.
	return dir, os.Rename(out, dir) == nil || exists(dir)
}

// classesDir returns where the classes belong that come of today's text of the
// used sources, and when those and the given files were last changed.
func (c cache) classesDir(in *inputs, used []string) (dir string, changed []time.Time) {
	noteTime := func(file string) {
		if info, err := os.Stat(file); err == nil {
			changed = append(changed, info.ModTime())
		}
	}
	hash := sha256.New()
	describe := func(file string) {
		text, err := os.ReadFile(file)
		if err != nil {
			return
		}
		noteTime(file)
		fmt.Fprintf(hash, "%q %x\n", filepath.Base(file), sha256.Sum256(text))
		// A new neighbour can take over a name that meant an imported class before.
		neighbours, _ := os.ReadDir(filepath.Dir(file))
		for _, n := range neighbours {
			if class, ok := strings.CutSuffix(n.Name(), ".java"); ok && bytes.Contains(text, []byte(class)) {
				fmt.Fprintf(hash, "%q\n", class)
			}
		}
	}
	fmt.Fprintf(hash, "%s %q\n", in.key, used)
	for _, root := range in.roots {
		for _, name := range used {
			describe(filepath.Join(root, filepath.FromSlash(name)))
		}
	}
	for _, file := range in.Files {
		noteTime(file)
	}
	return filepath.Join(string(c), fmt.Sprintf("%x", hash.Sum(nil)[:16])), changed
}

// sourcesOf lists the files, relative to a source tree, that the classes in dir came from.
func sourcesOf(dir string) ([]string, error) {
	names, err := filesIn(os.DirFS(dir), ".class")
	if err != nil {
		return nil, err
	}
	for i, name := range names {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		class, err := classfile.Parse(data)
		if err != nil {
			return nil, err
		}
		source := classfile.Text(class.SourceFile())
		if source == "" {
			return nil, fmt.Errorf("%s does not name its source", name)
		}
		names[i] = path.Join(path.Dir(name), source)
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}
