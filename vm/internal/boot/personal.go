package boot

import (
	"maps"
	"slices"
	"strings"

	"github.com/herago/herago/vm/internal/exec"
	"github.com/herago/herago/vm/internal/heap"
)

// A Run is what a VM is told after the boot.
type Run struct {
	Dir        string   // the working directory
	ClassPath  []string // real, absolute paths
	Embedded   []string // directories that follow them, and are not to be touched yet
	Properties map[string]string
	Seed       uint64
	MaxHeap    int64
	Stress     int64 // see heap.Heap.Seal
}

// hostProperties are those that vary with the host, with the fields of StaticProperty that the JDK copies them to.
var hostProperties = map[string]string{
	"user.dir": "USER_DIR", "user.home": "USER_HOME", "user.name": "USER_NAME", "java.class.path": "", "sun.java.command": "",
}

func fromHost(key string) bool {
	_, ok := hostProperties[key]
	return ok
}

// Personalise tells a restored VM about its run, and returns the slot of the
// thread group named main. What this allocates varies with the host, so it joins
// the boot's objects, where it cannot shift the program's.
func Personalise(t *exec.Thread, run Run) (group heap.Addr, err error) {
	defer t.VMWork()()
	s := &script{Thread: t}
	s.personalise(run)
	group = t.NewSlot(s.call("java/lang/Thread", "getThreadGroup", "", exec.Value(t.Object)).Ref())
	if _, set := run.Properties["sun.nio.MaxDirectMemorySize"]; !set {
		s.setStatic("jdk/internal/misc/VM", "directMemory", exec.Value(run.MaxHeap))
	}
	if s.err == nil {
		t.Promote()
		t.Heap.Seal(run.MaxHeap, run.Stress)
		t.Seed(run.Seed)
	}
	return group, s.failure()
}

// personalise changes everything in which the JDK has noted the class path, the
// user or the working directory. The boot runs it too, so that it loads no class later.
func (s *script) personalise(run Run) {
	path := s.Hold(s.construct("jdk/internal/loader/URLClassPath", "(Ljava/lang/String;Z)V", s.text(strings.Join(run.ClassPath, ":")), exec.Bool(true)).Ref())
	for _, dir := range run.Embedded {
		url := s.construct("java/net/URL", "(Ljava/lang/String;)V", s.text("file:"+dir+"/"))
		s.call("jdk/internal/loader/URLClassPath", "addURL", "", exec.Value(*path), url)
	}
	if loader := s.appLoader(); s.err == nil {
		s.Set(loader.Ref(), "ucp", exec.Value(*path))
	}
	properties := map[string]string{"user.dir": run.Dir}
	maps.Copy(properties, run.Properties)
	s.setProperties(properties, func(key string) bool { return !AffectsBoot(key) && !fromHost(key) })
	s.Promote() // so that all this is placed before what varies with the host

	s.setProperties(properties, fromHost)
	dir := properties["user.dir"]
	if io := s.static("java/io/File", s.Version.FileSystemField()); s.err == nil {
		s.Set(io.Ref(), "userDir", s.text(dir))
	}
	if nio := s.call("java/nio/file/FileSystems", "getDefault", ""); s.err == nil {
		s.Set(nio.Ref(), "defaultDirectory", exec.Value(s.NewBytes([]byte(dir))))
		s.Set(nio.Ref(), "needToResolveAgainstDefaultDirectory", exec.Bool(dir != run.Dir))
	}
}

func (s *script) setProperties(properties map[string]string, wanted func(key string) bool) {
	for _, key := range slices.Sorted(maps.Keys(properties)) {
		if wanted(key) {
			s.call("java/lang/System", "setProperty", "", s.text(key), s.text(properties[key]))
			if field := hostProperties[key]; field != "" {
				s.setStatic("jdk/internal/util/StaticProperty", field, s.text(properties[key]))
			}
		}
	}
}
