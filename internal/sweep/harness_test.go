package sweep_test

import (
	"bytes"
	"encoding/csv"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/herago/herago/cli"
	"github.com/herago/herago/scheduler"
)

var self, _ = os.Executable()

type own struct{ scheduler.Base }

func (own) Name() string { return "own" }

// crash takes its process down, as a user's faulty policy might.
type crash struct{ scheduler.Base }

func (crash) Name() string { return "crash" }

func (crash) Place(*scheduler.Thread) scheduler.Decision {
	go panic("a faulty policy")
	select {}
}

// TestMain makes the test binary a user's own build of herago, when it is given a command.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && !strings.HasPrefix(os.Args[1], "-") {
		os.Exit(cli.Main(scheduler.Plain(own{}, "stays put"), scheduler.Plain(crash{}, "crashes")))
	}
	os.Exit(m.Run())
}

// A desk is a directory with a plan and Probe.java. Commands run elsewhere.
type desk struct {
	testing.TB
	dir, out, executable string
	env                  []string
}

func newDesk(t testing.TB, plan string) *desk {
	d := &desk{TB: t, executable: self, dir: filepath.Join(t.TempDir(), "a 'b' $c %j")}
	d.out = d.path("out")
	d.write("Probe.java", d.read("testdata/Probe.java"))
	d.write("plan.toml", plan)
	return d
}

func (d *desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d *desk) path(name string) string { return filepath.Join(d.dir, name) }

func (d *desk) write(name, text string) {
	d.Helper()
	d.must(os.MkdirAll(filepath.Dir(d.path(name)), 0o777))
	d.must(os.WriteFile(d.path(name), []byte(text), 0o666))
}

func (d *desk) read(path ...string) string {
	d.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	d.must(err)
	return string(text)
}

type process struct {
	*exec.Cmd
	stdout, stderr bytes.Buffer
}

func (d *desk) launch(args ...string) *process {
	p := &process{Cmd: exec.CommandContext(d.Context(), d.executable, args...)}
	p.Dir, p.Env, p.Stdout, p.Stderr = d.TempDir(), append(os.Environ(), d.env...), &p.stdout, &p.stderr
	d.must(p.Start())
	return p
}

func (d *desk) start(flags ...string) *process {
	return d.launch(append([]string{"sweep", d.path("plan.toml"), "--out", d.out}, flags...)...)
}

// finish waits for a process, which must exit with a code and say some things on stderr.
func (d *desk) finish(p *process, code int, notes ...string) string {
	d.Helper()
	if p.Wait(); p.ProcessState.ExitCode() != code {
		d.Fatalf("%v, want exit code %d\n%s%s", p.ProcessState, code, &p.stderr, &p.stdout)
	}
	for _, note := range notes {
		if !strings.Contains(p.stderr.String(), note) {
			d.Fatalf("stderr lacks %q:\n%s", note, &p.stderr)
		}
	}
	return p.stdout.String()
}

func (d *desk) sweep(code int, notes ...string) {
	d.Helper()
	d.finish(d.start(), code, notes...)
}

func (d *desk) csv() string { return d.read(d.out, "results.csv") }

func (d *desk) rows() (rows []map[string]string) {
	lines, err := csv.NewReader(strings.NewReader(d.csv())).ReadAll()
	d.must(err)
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, name := range lines[0] {
			row[name] = line[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// stored returns the text of each result. It has the host's time, so a run that is made again changes it.
func (d *desk) stored() map[string]string {
	results := map[string]string{}
	dirs, _ := os.ReadDir(filepath.Join(d.out, "runs"))
	for _, dir := range dirs {
		results[dir.Name()] = d.read(d.out, "runs", dir.Name(), "result.json")
	}
	return results
}

func (d *desk) keeps(before map[string]string) {
	d.Helper()
	after := d.stored()
	for key, text := range before {
		if after[key] != text {
			d.Errorf("the finished run %s was made again", key)
		}
	}
}

func (d *desk) await(what string, done func() bool) {
	d.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.Fatalf("gave up waiting for %s", what)
		}
	}
}

// uninterrupted returns the CSV of a plain sweep of the plan.
func (d *desk) uninterrupted() string {
	other := *d
	other.out = d.path("uninterrupted")
	other.sweep(0)
	return other.csv()
}
