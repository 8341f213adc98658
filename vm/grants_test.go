package vm_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/herago/herago/vm"
	"github.com/herago/herago/vm/vmtest"
)

// The methods of testdata/platform/Confined.java that take a path.
var (
	readers  = []string{"readStream", "readChannel", "readThroughOpenDirectory", "size", "realPath", "copy"}
	changers = []string{"writeStream", "writeChannel", "setTime", "setMode"}
	renamers = []string{"delete", "move", "hardLink"} // these act on a link, not on its target
)

// granted returns a directory, and a VM that may write to its work and read its data, and not see what is outside.
func granted(t *testing.T) (dir string, v *vm.VM) {
	t.Helper()
	dir = t.TempDir()
	link := func(target string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte(target), Mode: os.ModeSymlink}
	}
	err := os.CopyFS(dir, fstest.MapFS{
		"outside/file": {Data: []byte("outside")}, "data/file": {Data: []byte("data")}, "work/sub/file": {Data: []byte("work")},
		"work/relative": link("../outside/file"), "work/absolute": link(dir + "/outside/file"), "work/up": link(".."),
		"work/dangling": link("../outside/new"), "work/inside": link("sub/../sub/file"), "work/across": link("../data/file"),
	})
	if err != nil {
		t.Fatal(err)
	}
	return dir, vmtest.New(t, onPlatform(t, vm.Config{Dirs: []vm.Dir{
		{Path: dir + "/work", At: "/work", Writable: true}, {Path: dir + "/data", At: "/data"},
	}}))
}

// describeFiles returns all that an operation could change in a directory.
func describeFiles(t *testing.T, dir string) (text string) {
	t.Helper()
	names, _ := filepath.Glob(dir + "/*")
	for _, name := range names {
		info, err := os.Stat(name)
		if err != nil {
			t.Fatal(err)
		}
		text += fmt.Sprintln(name, info.Size(), info.Mode(), info.ModTime())
	}
	return text
}

func refuses(t *testing.T, v *vm.VM, methods []string, paths ...string) {
	t.Helper()
	for _, method := range methods {
		for _, path := range paths {
			got, err := v.Call(t.Context(), "Confined", method, path)
			if e, ok := errors.AsType[*vm.Exception](err); !ok || !strings.HasPrefix(e.Class, "java.io.") && !strings.HasPrefix(e.Class, "java.nio.file.") {
				t.Errorf("%s(%q) gave %v, %v", method, path, got, err)
			}
		}
	}
}

func TestNoPathLeadsOutOfAGrantedDirectory(t *testing.T) {
	dir, v := granted(t)
	before := describeFiles(t, dir+"/outside")
	if _, err := v.Call(t.Context(), "Confined", "symbolicLink", "own", dir+"/outside"); err != nil {
		t.Fatal(err)
	}
	refuses(t, v, slices.Concat(readers, changers, renamers),
		"../outside/file", "/work/sub/../../outside/file", "../../../../.."+dir+"/outside/file", dir+"/outside/file",
		"up/outside/file", "own/file", "../outside/new")
	refuses(t, v, slices.Concat(readers, changers), "relative", "absolute", "dangling")
	if after := describeFiles(t, dir+"/outside"); after != before {
		t.Errorf("the files outside were\n%sand are\n%s", before, after)
	}
	for _, path := range []string{"..", "up"} {
		if names := call[[]string](t, v, "Confined", "list", path); slices.Contains(names, "outside") || !slices.Contains(names, "data") {
			t.Errorf("%s lists %v", path, names)
		}
	}
}

func TestPathsWorkWithinAndBetweenGrants(t *testing.T) {
	_, v := granted(t)
	for path, want := range map[string]string{"sub/file": "work", "inside": "work", "/../work/sub/file": "work", "across": "data", "up/data/file": "data"} {
		for _, method := range readers[:3] {
			if got := call[string](t, v, "Confined", method, path); got != want {
				t.Errorf("%s(%q) gave %q", method, path, got)
			}
		}
	}
	for _, method := range slices.Concat(changers, []string{"hardLink", "move"}) {
		if _, err := v.Call(t.Context(), "Confined", method, "sub/file"); err != nil {
			t.Errorf("%s: %v", method, err)
		}
	}
}

func TestAReadOnlyGrantCannotBeChanged(t *testing.T) {
	dir, v := granted(t)
	before := describeFiles(t, dir+"/data")
	refuses(t, v, slices.Concat(changers, renamers), "/data/file", "/data/new", "/data")
	refuses(t, v, changers, "across")
	if after := describeFiles(t, dir+"/data"); after != before {
		t.Errorf("the files were\n%sand are\n%s", before, after)
	}
}

func TestAGrantThatCannotBeOpenedIsAnError(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "missing")
	if _, err := vm.New(vm.Config{Dirs: []vm.Dir{{Path: missing}}}); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}
