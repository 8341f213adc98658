package vm_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/herago/herago/internal/oracle"
	"github.com/herago/herago/vm"
	"github.com/herago/herago/vm/vmtest"
)

func programConfig(t *testing.T) vm.Config {
	return vm.Config{ClassPath: []string{oracle.Programs(t)[0].ClassPath}}
}

func TestVMsSideBySideGiveTheReportsOfOneAlone(t *testing.T) {
	config := programConfig(t)
	wantOutcome, wantReport := run(t, config, "Monitors")
	var group sync.WaitGroup
	for i := range 32 {
		group.Go(func() {
			if outcome, report := run(t, config, "Monitors"); outcome != wantOutcome || report != wantReport || report == "" {
				t.Errorf("VM %d differs", i)
			}
		})
	}
	group.Wait()
}

// held returns what the process holds of the host's. Go's own heap may grow, so
// mappings are counted in gigabytes, of which a VM has dozens, and by file.
func held(t *testing.T) string {
	descriptors, _ := os.ReadDir("/proc/self/fd")
	maps, err := os.ReadFile("/proc/self/maps")
	if err != nil {
		t.Skip(err)
	}
	var bytes, files, executable uint64
	for line := range strings.Lines(string(maps)) {
		fields := strings.Fields(line)
		low, high, _ := strings.Cut(fields[0], "-")
		start, _ := strconv.ParseUint(low, 16, 64)
		end, _ := strconv.ParseUint(high, 16, 64)
		if bytes += end - start; fields[4] != "0" {
			files++
		}
		if strings.Contains(fields[1], "x") {
			executable++
		}
	}
	return fmt.Sprintf("%d goroutines, %d descriptors, %d mapped files, %d executable mappings, about %d GB mapped",
		runtime.NumGoroutine(), len(descriptors), files, executable, bytes>>33<<3)
}

func TestClosedVMsLeaveNothingBehind(t *testing.T) {
	config := fixtures(t, vm.Config{})
	cycle := func(i int) {
		v, err := vm.New(config)
		if err != nil {
			t.Fatal(err)
		}
		defer v.Close()
		if call[int32](t, v, calc, "add", i, 1); i%50 == 0 {
			call[int64](t, v, "Limits", "churn", 32<<20)
			_, _ = v.Call(t.Context(), "Limits", "deadlock") // leaves threads that are blocked
		}
	}
	cycle(0)
	before, count := held(t), 1000
	if testing.Short() {
		count = 100
	}
	for i := range count {
		cycle(i)
	}
	if after := held(t); after != before {
		t.Errorf("before: %s\nafter:  %s", before, after)
	}
}

func TestTheSnapshotCacheChangesNoReport(t *testing.T) {
	config := programConfig(t)
	wantOutcome, wantReport := run(t, config, "Lambdas")
	cache := t.TempDir()
	t.Setenv("XDG_CACHE_HOME", cache)
	t.Setenv("HOME", cache)
	check := func(situation string) {
		if outcome, report := run(t, config, "Lambdas"); outcome != wantOutcome || report != wantReport {
			t.Errorf("%s, the run differs", situation)
		}
	}
	var first sync.WaitGroup
	first.Go(func() { check("on a first run") })
	first.Go(func() {
		v := vmtest.New(t, vm.Config{Seed: 9, Properties: map[string]string{"mine": "1", "user.home": "/mine"}, Env: []string{"MINE=1"}})
		v.Close()
	})
	first.Wait()
	check("with the cache warm")
	for _, key := range []string{"mine", "user.home"} {
		if got, _ := vmtest.New(t, vm.Config{}).Call(t.Context(), "java.lang.System", "getProperty", key); got == "1" || got == "/mine" {
			t.Errorf("the property %s of an earlier run shows", key)
		}
	}

	dir, _ := os.UserCacheDir()
	files, _ := filepath.Glob(filepath.Join(dir, "herago", "snapshots", "*"))
	if len(files) != 1 {
		t.Fatalf("the cache holds %v", files)
	}
	good, _ := os.ReadFile(files[0])
	flipped := []byte(string(good))
	flipped[len(flipped)/2] ^= 1
	for situation, content := range map[string][]byte{"damaged": flipped, "half-written": good[:len(good)/2], "empty": nil} {
		if err := os.WriteFile(files[0], content, 0o600); err != nil {
			t.Fatal(err)
		}
		check("with the snapshot " + situation)
		if rebuilt, _ := os.ReadFile(files[0]); len(rebuilt) != len(good) || string(rebuilt) == string(content) {
			t.Errorf("the %s snapshot was not rebuilt", situation)
		}
	}
	t.Setenv("XDG_CACHE_HOME", files[0]) // a file, in which no directory can be made
	t.Setenv("HOME", files[0])
	check("with no cache")
}
