package herago

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/herago/herago/internal/oracle"
)

// pages returns the text of the README and of each page of the manual, by path.
func pages(t *testing.T) map[string]string {
	paths, _ := filepath.Glob("docs/*.md")
	texts := map[string]string{}
	for _, path := range append(paths, "README.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(text)
	}
	return texts
}

func blocks(text, language string) (found []string) {
	for _, match := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```$").FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func write(t *testing.T, path, content string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestGoExamplesRunInAModuleOfTheirOwn(t *testing.T) {
	dir, root := t.TempDir(), oracle.Root(t)
	outputs := map[string]string{}
	for page, text := range pages(t) {
		for i, block := range blocks(text, "go") {
			name := fmt.Sprint(strings.TrimSuffix(filepath.Base(page), ".md"), i)
			switch {
			case regexp.MustCompile(`(?m)^package main$`).MatchString(block):
				write(t, filepath.Join(dir, name, "main.go"), block)
				if _, output, ok := strings.Cut(block, "// Output:\n"); ok {
					outputs[name] = strings.ReplaceAll(output, "// ", "")
				}
			case strings.HasPrefix(block, "package "):
				write(t, filepath.Join(dir, name, "example_test.go"), block)
			default:
				t.Errorf("%s has Go code that is not a whole file:\n%s", page, block)
			}
		}
	}
	// The checkout's sums spare the network, which go mod tidy would use.
	shell(t, dir, `
		go mod init example.com/docs
		go mod edit -require github.com/herago/herago@v0.0.0 -replace "github.com/herago/herago=$ROOT"
		cp "$ROOT/go.sum" .
		go test -mod=mod -trimpath ./...`, "ROOT="+root, "CGO_ENABLED=0")
	for name, want := range outputs {
		if got := shell(t, dir, "go run -trimpath ./"+name, "CGO_ENABLED=0"); got != want {
			t.Errorf("%s printed %q, want %q", name, got, want)
		}
	}
}

// A command is run if all that it needs is in the repository and it is quick; else only its flags are checked.
func TestCommandsInTheDocsWork(t *testing.T) {
	dir := t.TempDir()
	shell(t, ".", `go build -trimpath -o "$DIR/bin/herago" ./cmd/herago; cp -R examples "$DIR"`, "DIR="+dir, "CGO_ENABLED=0")
	path := "PATH=" + filepath.Join(dir, "bin") + ":" + os.Getenv("PATH")
	for page, text := range pages(t) {
		for _, block := range blocks(text, "sh") {
			for _, command := range regexp.MustCompile(`(?m)^herago (\S+(?: verify| sim)?).*`).FindAllStringSubmatch(strings.ReplaceAll(block, "\\\n", ""), -1) {
				line, _, _ := strings.Cut(command[0], " #")
				if (strings.Contains(line, "examples/") || command[1] == "list") && !strings.Contains(line, "--slurm") {
					shell(t, dir, line, path)
					continue
				}
				help := shell(t, dir, "herago "+command[1]+" --help", path)
				for _, flag := range regexp.MustCompile(` (--[a-z-]+)`).FindAllStringSubmatch(line, -1) {
					if !strings.Contains(help, flag[1]) {
						t.Errorf("%s: there is no flag %s in: %s", page, flag[1], line)
					}
				}
			}
		}
	}
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	for page, text := range pages(t) {
		for _, link := range regexp.MustCompile(`\]\(([^)#:]+)(#[^)]*)?\)`).FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
