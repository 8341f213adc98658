package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/herago/herago/internal/oracle"
)

func TestReportsRepeatFromAnyDirectoryAndEnvironment(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "herago")
	if built := oracle.Run(t, exec.Command("go", "build", "-o", binary, ".")); built.ExitCode != 0 {
		t.Fatal("cannot build herago")
	}
	near, far := t.TempDir(), filepath.Join(t.TempDir(), strings.Repeat("far away/", 9))
	if err := os.MkdirAll(far, 0o777); err != nil {
		t.Fatal(err)
	}
	for _, p := range oracle.Programs(t) {
		t.Run(p.Class, func(t *testing.T) {
			t.Parallel()
			report := func(dir, classPath string, env ...string) (figures map[string]any) {
				file := filepath.Join(t.TempDir(), "report.json")
				command := exec.Command(binary, "run", "--jdk", oracle.JDK(t).Home, "--report", file, "-cp", classPath, p.Class)
				command.Dir, command.Env = dir, env
				oracle.Run(t, command)
				data, err := os.ReadFile(file)
				if err == nil {
					err = json.Unmarshal(data, &figures)
				}
				if err != nil {
					t.Fatal(err)
				}
				if delete(figures, "host"); figures["secure_random"] == true {
					t.Skip("it uses SecureRandom, and its report says so")
				}
				return figures
			}
			relative, err := filepath.Rel(far, p.ClassPath)
			if err != nil {
				t.Fatal(err)
			}
			first := report(near, p.ClassPath, "HOME="+near, "USER=a")
			second := report(far, relative, "HOME="+far, "USER=someone else", "LANG=de_DE.UTF-8", "TZ=Asia/Tokyo", "PADDING="+strings.Repeat("x", 5000))
			if diff := cmp.Diff(first, second); diff != "" {
				t.Error(diff)
			}
		})
	}
}
