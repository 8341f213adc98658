package progen

import (
	"flag"
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/herago/herago/internal/jdk"
)

var (
	seed    = flag.Uint64("seed", 1, "of the program that is run")
	methods = flag.Int("methods", 30, "in the program that is run")
)

func TestSourceDependsOnTheSeedAlone(t *testing.T) {
	first := Program{Seed: 7}.Source()
	if first != (Program{Seed: 7}).Source() {
		t.Error("one seed gave two programs")
	}
	if _, units, _ := strings.Cut(first, "class M0 "); strings.Contains(Program{Seed: 8}.Source(), units) {
		t.Error("two seeds gave the same methods")
	}
}

func TestHotSpotAgreesWithItself(t *testing.T) {
	java, err := jdk.Find("")
	if err != nil {
		t.Fatal(err)
	}
	p := Program{Seed: *seed, Methods: *methods, Calls: 800}
	classes, err := java.Compile(t.Context(), jdk.Sources{FS: fstest.MapFS{"Generated.java": {Data: []byte(p.Source())}}})
	if err != nil {
		t.Fatal(err)
	}
	defer classes.Close()
	run := func(mode string, args ...string) []string {
		out, err := exec.CommandContext(t.Context(), java.Tool("java"), append([]string{mode, "-cp", classes.Dir, "Generated"}, args...)...).CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return strings.Split(strings.TrimSpace(string(out)), "\n")
	}
	lines := run("-Xint")
	if len(lines) != p.Methods {
		t.Fatalf("%d lines for %d methods", len(lines), p.Methods)
	}
	if diff := cmp.Diff(lines, run("-XX:TieredStopAtLevel=1")); diff != "" {
		t.Errorf("interpreted and compiled differ:\n%s", diff)
	}
	if diff := cmp.Diff(lines[3:4], run("-Xint", "M3")); diff != "" {
		t.Errorf("a method depends on those before it:\n%s", diff)
	}

	// A method that always threw would test little, and so would one that never did.
	total := 0
	for _, line := range lines {
		var name, sum string
		var thrown int
		if _, err := fmt.Sscanf(line, "%s %s thrown %d", &name, &sum, &thrown); err != nil || thrown > p.Calls/4 {
			t.Errorf("line %q: want a checksum from calls that mostly return (%v)", line, err)
		}
		total += thrown
	}
	if total < p.Methods {
		t.Errorf("only %d calls threw", total)
	}
}
