package page_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/herago/herago/cli"
	"github.com/herago/herago/internal/oracle"
	"github.com/herago/herago/internal/report"
)

// The names of the first threads of Crowd.java.
const markup, formula = "</script><b>x", "=1+1"

func program(t testing.TB, name string) string {
	return filepath.Join(oracle.Root(t), "testdata", "reports", name+".java")
}

// herago runs a command line, which must exit with a code, and returns what it wrote to stderr.
func herago(t testing.TB, code int, args ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	app := cli.App{Stdout: &stdout, Stderr: &stderr}
	if got := app.Run(t.Context(), args); got != code {
		t.Fatalf("herago %q exited with %d, not %d:\n%s", args, got, code, &stderr)
	}
	return stderr.String()
}

// outputs are the files of one run.
type outputs struct{ report, page, trace, profile string }

func record(t testing.TB, command string, args ...string) outputs {
	t.Helper()
	dir := t.TempDir()
	o := outputs{filepath.Join(dir, "r.json"), filepath.Join(dir, "r.html"), filepath.Join(dir, "t.json"), filepath.Join(dir, "p.pb.gz")}
	herago(t, 0, append([]string{command, "--report", o.report, "--report", o.page, "--trace", o.trace, "--profile", o.profile}, args...)...)
	return o
}

func read(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func decode[T any](t testing.TB, path string) (value T) {
	t.Helper()
	if err := json.Unmarshal(read(t, path), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func busySeconds(r report.Report) (sum float64) {
	for _, c := range r.Cores {
		sum += c.BusySeconds
	}
	return sum
}
