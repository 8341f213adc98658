package verify_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/herago/herago/classfile"
	"github.com/herago/herago/internal/jdk"
	"github.com/herago/herago/jit/verify"
)

func findJDK(t testing.TB) *jdk.JDK {
	t.Helper()
	j, err := jdk.Find("")
	if err != nil {
		t.Fatal(err)
	}
	return j
}

// compile returns the directory of the classes of a source file.
func compile(t testing.TB, file string, options ...string) string {
	t.Helper()
	classes, err := findJDK(t).Compile(t.Context(), jdk.Sources{Files: []string{file}, Options: options})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { classes.Close() })
	return classes.Dir
}

// javaVerdicts has one JVM load and link each class, among the others in dir.
// A verdict is "ok" or what was thrown.
func javaVerdicts(t *testing.T, dir string, classes [][]byte) []string {
	t.Helper()
	var input []byte
	for _, class := range classes {
		input = append(binary.BigEndian.AppendUint32(input, uint32(len(class))), class...)
	}
	java := exec.Command(findJDK(t).Tool("java"), "-Xverify:all", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
		"-XX:ErrorFile="+filepath.Join(t.TempDir(), "crash"), "-cp", compile(t, "testdata/Judge.java"), "Judge", dir)
	java.Stdin = bytes.NewReader(append(input, 0xFF, 0xFF, 0xFF, 0xFF))
	output, err := java.Output()
	verdicts := strings.Split(strings.TrimSpace(string(output)), "\n")
	if err != nil || len(verdicts) != len(classes) {
		t.Fatalf("java gave %d verdicts on %d classes: %v\n%s", len(verdicts), len(classes), err, output[max(0, len(output)-2000):])
	}
	return verdicts
}

var errMissing = errors.New("java.lang.NoClassDefFoundError")

// library finds classes in dir and in the JDK, of which it unpacks the part that matches a pattern.
func library(t *testing.T, dir, pattern string) verify.OneLoader {
	t.Helper()
	j, unpacked := findJDK(t), t.TempDir()
	extract := exec.Command(j.Tool("jimage"), "extract", "--dir", unpacked, "--include", "regex:"+pattern, j.Modules())
	if output, err := extract.CombinedOutput(); err != nil {
		t.Fatalf("jimage: %v\n%s", err, output)
	}
	modules, _ := filepath.Glob(filepath.Join(unpacked, "*"))
	parsed := map[string]*classfile.Class{}
	return func(name string) (*classfile.Class, error) {
		for _, root := range append(modules, dir) {
			if parsed[name] != nil {
				break
			}
			if data, err := os.ReadFile(filepath.Join(root, name+".class")); err == nil {
				parsed[name], _ = classfile.Parse(data)
			}
		}
		if parsed[name] == nil {
			return nil, fmt.Errorf("%w: %s", errMissing, name)
		}
		return parsed[name], nil
	}
}

// judge does with a class file what a VM of the given release does, up to verifying it.
func judge(data []byte, release int, others verify.OneLoader) error {
	class, err := classfile.Parse(data)
	if err != nil {
		return err
	}
	if err := errors.Join(class.CheckRelease(release), class.Check()); err != nil {
		return err
	}
	loader := verify.OneLoader(func(name string) (*classfile.Class, error) {
		if name == class.Name {
			return class, nil
		}
		return others(name)
	})
	for _, name := range append([]string{class.Name}, class.Interfaces...) {
		if _, err := loader.Load(name); err != nil {
			return err
		}
	}
	return verify.Class(class, loader)
}
