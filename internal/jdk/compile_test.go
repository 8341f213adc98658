package jdk

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/fstest"
	"time"
)

// withEmptyCache returns the real JDK, and gives the test a cache of its own.
func withEmptyCache(t *testing.T) *JDK {
	t.Helper()
	j, err := Find("")
	if err != nil {
		t.Fatal(err)
	}
	setCacheDir(t, t.TempDir())
	return j
}

func setCacheDir(t *testing.T, dir string) {
	t.Setenv("XDG_CACHE_HOME", dir)
	t.Setenv("HOME", dir)
}

// withoutJavac can only give what is cached.
func withoutJavac(j *JDK) *JDK { return &JDK{Home: os.DevNull + "-jdk", Identity: j.Identity} }

// wantText compiles, and checks that a class holds some text.
func wantText(t *testing.T, j *JDK, sources Sources, class, text string) *Classes {
	t.Helper()
	classes, err := j.Compile(t.Context(), sources)
	if err != nil {
		t.Errorf("compiling for %q: %v", text, err)
		return &Classes{}
	}
	if data, err := os.ReadFile(filepath.Join(classes.Dir, class+".class")); !bytes.Contains(data, []byte(text)) {
		t.Errorf("%s lacks %q (%v)", class, text, err)
	}
	return classes
}

func TestCacheFollowsSiblings(t *testing.T) {
	j, root := withEmptyCache(t), t.TempDir()
	main := write(t, filepath.Join(root, "a", "Main.java"), "package a; import java.util.*; class Main { List l; String s = b.Words.WORD; }")
	setWord := func(word string) {
		write(t, filepath.Join(root, "b", "Words.java"), `package b; public interface Words { String WORD = "`+word+`"; }`)
	}
	sources := Sources{Files: []string{main}}
	setWord("first")
	wantText(t, j, sources, "a/Main", "first")
	write(t, filepath.Join(root, "a", "Unrelated.java"), "not even Java")
	wantText(t, withoutJavac(j), sources, "a/Main", "first")
	setWord("other")
	wantText(t, j, sources, "a/Main", "other")
	write(t, filepath.Join(root, "a", "List.java"), "package a; class List {}")
	wantText(t, j, sources, "a/Main", "La/List;")

	if class, err := ClassOfSource(main); class != "a/Main" {
		t.Errorf("got the class %q, %v", class, err)
	}
}

func TestCacheDropsWhatIsLongUnused(t *testing.T) {
	j := withEmptyCache(t)
	source := func(name string) Sources {
		return Sources{Files: []string{write(t, filepath.Join(t.TempDir(), name+".java"), "class "+name+" {}")}}
	}
	used := source("Used")
	wantText(t, j, used, "Used", "Used")
	unused := wantText(t, j, source("Unused"), "Unused", "Unused")
	entries, _ := filepath.Glob(filepath.Join(string(userCache()), "*"))
	for _, entry := range entries {
		if err := os.Chtimes(entry, time.Time{}, time.Now().Add(-2*keptUnused)); err != nil {
			t.Fatal(err)
		}
	}
	wantText(t, withoutJavac(j), used, "Used", "Used")
	wantText(t, j, source("New"), "New", "New")
	wantText(t, withoutJavac(j), used, "Used", "Used")
	if exists(unused.Dir) {
		t.Error("the unused classes are still there")
	}
}

func TestKeyFollowsClassPathAndJDK(t *testing.T) {
	dir := t.TempDir()
	sources := Sources{FS: fstest.MapFS{"A.java": {}}, ClassPath: []string{dir}}
	seen := map[string]bool{}
	wantNewKey := func(identity string) {
		t.Helper()
		in, err := (&JDK{Identity: identity}).readInputs(sources)
		if err != nil || seen[in.key] {
			t.Fatalf("the key is not new (%v)", err)
		}
		seen[in.key] = true
	}
	wantNewKey("one")
	wantNewKey("two")
	write(t, filepath.Join(dir, "b", "B.class"), "1")
	wantNewKey("two")
	write(t, filepath.Join(dir, "b", "B.class"), "22")
	wantNewKey("two")
}

var embedded = Sources{FS: fstest.MapFS{"src/A.java": {Data: []byte(`class A { String s = "é"; }`)}}}

func TestTwoAtOnce(t *testing.T) {
	j := withEmptyCache(t)
	var both sync.WaitGroup
	for range 2 {
		both.Go(func() { wantText(t, j, embedded, "A", "é").Close() })
	}
	both.Wait()
	wantText(t, withoutJavac(j), embedded, "A", "é")
	if entries, _ := os.ReadDir(string(userCache())); len(entries) != 2 {
		t.Errorf("the cache holds %v, want one list and one directory", entries)
	}
}

func TestUnwritableCache(t *testing.T) {
	j := withEmptyCache(t)
	setCacheDir(t, write(t, filepath.Join(t.TempDir(), "file"), ""))
	classes := wantText(t, j, embedded, "A", "é")
	if err := classes.Close(); err != nil || exists(classes.Dir) {
		t.Errorf("%s is left behind (%v)", classes.Dir, err)
	}
}

func TestCompileErrors(t *testing.T) {
	j := withEmptyCache(t)
	sources := Sources{Files: []string{write(t, filepath.Join(t.TempDir(), "Bad.java"), "\ufeffclass Bad {}")}}
	_, err := j.Compile(t.Context(), sources)
	if _, ok := errors.AsType[*CompileError](err); !ok {
		t.Errorf("got a %T", err)
	}
	wantError(t, err, "Bad.java:1")
	wantError(t, err, "byte order mark")
	_, err = withoutJavac(j).Compile(t.Context(), sources)
	wantError(t, err, "has no javac")
}
