package classpath

import (
	"errors"
	"flag"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/herago/herago/classfile"
	"github.com/herago/herago/internal/jdk"
	"github.com/herago/herago/jit/verify"
)

var stride = flag.Int("stride", 10, "check and verify every n-th class of the JDK and of /usr/share/java")

func findJDK(t testing.TB) *jdk.JDK {
	t.Helper()
	j, err := jdk.Find("")
	if err != nil {
		t.Fatal(err)
	}
	return j
}

func openImage(t testing.TB, path string) *Image {
	t.Helper()
	image, err := OpenImage(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { image.Close() })
	return image
}

// library loads classes from the image, or else from the path.
func library(image *Image, path *Path) verify.OneLoader {
	parsed := map[string]*classfile.Class{}
	return func(name string) (*classfile.Class, error) {
		if class := parsed[name]; class != nil {
			return class, nil
		}
		data, _, err := image.Class(name)
		if err != nil {
			if data, _, err = path.Find(name); err != nil {
				return nil, err
			}
		}
		parsed[name], err = classfile.Parse(data)
		return parsed[name], err
	}
}

func accept(load verify.OneLoader, name string) error {
	class, err := load(name)
	if err != nil {
		return err
	}
	if err := class.Check(); err != nil {
		return err
	}
	return verify.Class(class, load)
}

func TestJDKClassesVerify(t *testing.T) {
	image := openImage(t, findJDK(t).Modules())
	load := library(image, &Path{})
	seen := 0
	for _, name := range image.Classes() {
		if seen++; seen%*stride != 0 {
			continue
		}
		if err := accept(load, name); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if t.Logf("verified %d classes", seen / *stride); seen < 5000 {
		t.Errorf("the image lists only %d classes", seen)
	}
}

func TestInstalledJarsVerify(t *testing.T) {
	j := findJDK(t)
	path := Open(Expand(filepath.Join("/usr/share/java", "*")), j.Release)
	defer path.Close()
	if len(path.Entries) == 0 {
		t.Skip("no jars are installed")
	}
	image := openImage(t, j.Modules())
	seen, verified, incomplete := 0, 0, 0
	for _, jar := range path.Entries {
		load := library(image, &Path{Entries: append([]*Entry{jar}, path.Entries...)})
		for _, file := range slices.Sorted(maps.Keys(jar.files)) {
			name, ok := strings.CutSuffix(file, ".class")
			if !ok || name == "module-info" || strings.HasPrefix(name, "META-INF/") {
				continue
			}
			if seen++; seen%*stride != 0 {
				continue
			}
			switch err := accept(load, name); {
			case err == nil:
				verified++
			case errors.Is(err, ErrNotFound):
				incomplete++
			default:
				t.Errorf("%s in %s: %v", name, jar.Name, err)
			}
		}
	}
	t.Logf("verified %d classes in %d jars; %d more need a class that is not installed", verified, len(path.Entries), incomplete)
}

func BenchmarkFindAndParse(b *testing.B) {
	image := openImage(b, findJDK(b).Modules())
	var names []string
	for _, name := range image.Classes() {
		if strings.HasPrefix(name, "java/lang/") || strings.HasPrefix(name, "java/util/") {
			names = append(names, name)
		}
	}
	for i := 0; b.Loop(); i++ {
		data, _, _ := image.Class(names[i%len(names)])
		if _, err := classfile.Parse(data); err != nil {
			b.Fatal(err)
		}
	}
}
