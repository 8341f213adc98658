package sweep_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// command runs a program with the desk's environment, and returns what it prints.
func (d *desk) command(name string, args ...string) string {
	d.Helper()
	cmd := exec.Command(name, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), d.env...), d.Output()
	out, err := cmd.Output()
	d.must(err)
	return strings.TrimSpace(string(out))
}

// startCluster gives the desk a cluster of its own, and checks what the script promises of it.
func (d *desk) startCluster(settings ...string) {
	const script = "../../scripts/slurm-cluster"
	d.Setenv("PATH", os.Getenv("PATH")+":/usr/sbin")
	for _, name := range []string{"slurmctld", "slurmd", "sbatch", "munged", "ss"} {
		if _, err := exec.LookPath(name); err != nil || runtime.GOOS != "linux" || testing.Short() {
			d.Skipf("needs Linux and %s, and no -short", name)
		}
	}
	conf := d.command(script, append([]string{"start"}, settings...)...)
	d.env = []string{"SLURM_CONF=" + conf}
	var daemons []string
	d.Cleanup(func() {
		d.command(script, "stop")
		for _, pid := range daemons {
			if line, _ := os.ReadFile("/proc/" + pid + "/cmdline"); len(line) > 0 {
				d.Errorf("%q is still running", line)
			}
		}
	})
	listeners := 0
	for _, name := range []string{"munged", "slurmctld", "slurmd"} {
		pid := strings.TrimSpace(d.read(filepath.Dir(conf), name+".process"))
		daemons = append(daemons, pid)
		for line := range strings.Lines(d.command("ss", "-Hltunp")) {
			if strings.Contains(line, "pid="+pid+",") {
				if listeners++; !strings.HasPrefix(strings.Fields(line)[4], "127.") {
					d.Fatalf("not on loopback: %s", line)
				}
			}
		}
	}
	if listeners != 2 {
		d.Fatalf("found %d listening sockets, want those of slurmctld and slurmd", listeners)
	}
}

func TestSlurm(t *testing.T) {
	d := newDesk(t, manyRuns)
	d.startCluster("MaxArraySize=3")
	want := d.uninterrupted()
	d.finish(d.start("--slurm", "--sbatch=--partition=none"), 125, "sbatch failed", "partition")

	// Twelve arrays, which are cancelled part of the way.
	p := d.start("--slurm", "--runs-per-task", "1", "--jobs", "2")
	d.await("all arrays and some results", func() bool {
		return len(d.stored()) >= 2 && strings.Count(d.command("squeue", "-h", "-t", "all", "-r"), "\n") == 35
	})
	d.command("scancel", "--partition=all")
	d.finish(p, 125, "36 tasks", "still to make")
	before := d.stored()
	for _, row := range d.rows() {
		if row["status"] == "killed" {
			delete(before, row["key"])
		}
	}

	// Ctrl-C cancels the jobs, but they outlive SIGKILL, and the next sweep waits for them.
	queued := func() bool { return d.command("squeue", "-h") != "" }
	p = d.start("--slurm", "--sbatch=--hold")
	d.await("the jobs", queued)
	d.must(p.Process.Signal(os.Interrupt))
	if d.finish(p, 130); queued() {
		t.Fatal("Ctrl-C left jobs in the queue")
	}
	p = d.start("--slurm", "--sbatch=--begin=now+2")
	d.await("the jobs", queued)
	d.must(p.Process.Kill())
	d.finish(p, -1)
	d.finish(d.start("--slurm"), 0, " 0 to make")

	d.keeps(before)
	if diff := cmp.Diff(want, d.csv()); diff != "" {
		t.Error(diff)
	}
}
