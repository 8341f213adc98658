package sweep_test

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"
)

// BenchmarkEfficiency times a sweep of 1,000 small runs with one job, and with a job
// for each core. Its efficiency is the speed-up over the number of cores; busy is
// the share of all cores' time that the second sweep and its runs used.
func BenchmarkEfficiency(b *testing.B) {
	var seeds []string
	for seed := range 250 {
		seeds = append(seeds, strconv.Itoa(seed))
	}
	d := newDesk(b, `programs = ["Probe.java work"]`)
	d.sweep(0) // fills the caches of javac and of the boot
	d.write("plan.toml", fmt.Sprintf("programs = ['Probe.java work']\nschedulers = ['static', 'spe', 'affinity', 'adaptive']\nseeds = [%s]", strings.Join(seeds, ",")))
	measure := func(jobs int) (wall, cpu float64) {
		d.out = b.TempDir()
		started := time.Now()
		p := d.start("--jobs", strconv.Itoa(jobs))
		d.finish(p, 0, "1000 to make")
		return time.Since(started).Seconds(), (p.ProcessState.UserTime() + p.ProcessState.SystemTime()).Seconds()
	}
	cores := runtime.GOMAXPROCS(0)
	for b.Loop() {
		alone, _ := measure(1)
		together, cpu := measure(cores)
		b.ReportMetric(alone, "s-one-job")
		b.ReportMetric(together, "s-all-cores")
		b.ReportMetric(100*alone/together/float64(cores), "%efficiency")
		b.ReportMetric(100*cpu/together/float64(cores), "%busy")
	}
}
