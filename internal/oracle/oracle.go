// Package oracle gives tests the JDK's own java to compare with, and the repository's Java programs.
package oracle

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/herago/herago/internal/jdk"
	"github.com/herago/herago/vm/vmtest"
)

// An Outcome is what a program did.
type Outcome struct {
	Stdout   string
	ExitCode int
}

// JDK returns the JDK under test: that of JAVA_HOME, or else of the java on PATH.
func JDK(t testing.TB) *jdk.JDK {
	t.Helper()
	java, err := jdk.Find("")
	if err != nil {
		t.Fatal(err)
	}
	return java
}

// Java runs java with some arguments.
func Java(t testing.TB, args ...string) Outcome {
	t.Helper()
	quick := []string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8"}
	return Run(t, exec.CommandContext(t.Context(), JDK(t).Tool("java"), append(quick, args...)...))
}

// Run runs a command. What it prints on stderr goes to the test's log.
func Run(t testing.TB, command *exec.Cmd) Outcome {
	t.Helper()
	var stdout bytes.Buffer
	command.Stdout, command.Stderr = &stdout, t.Output()
	if err := command.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return Outcome{stdout.String(), command.ProcessState.ExitCode()}
}

// Root returns the directory of the repository.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatalf("cannot find the repository: %v", err)
	return ""
}

// A Program is one of the test programs, compiled.
type Program struct {
	Class, ClassPath string
}

// Programs returns the test programs that the JDK under test can run; a fifth of them with -short.
func Programs(t testing.TB) (programs []Program) {
	t.Helper()
	dirs := []string{"programs"}
	if JDK(t).Release >= 21 {
		dirs = append(dirs, "programs21")
	}
	for _, dir := range dirs {
		dir = filepath.Join(Root(t), "testdata", dir)
		classes := vmtest.Compile(t, os.DirFS(dir))
		files, _ := filepath.Glob(filepath.Join(dir, "*.java"))
		for i, file := range files {
			if !testing.Short() || i%5 == 0 || len(files) < 5 {
				programs = append(programs, Program{strings.TrimSuffix(filepath.Base(file), ".java"), classes})
			}
		}
	}
	return programs
}
