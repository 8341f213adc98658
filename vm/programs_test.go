package vm_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/herago/herago/internal/oracle"
	"github.com/herago/herago/internal/progen"
	"github.com/herago/herago/scheduler"
	"github.com/herago/herago/vm"
	"github.com/herago/herago/vm/vmtest"
)

var engines = []string{vm.Interp, vm.Auto}

// run runs a program as the command does. Its report is empty if it cannot be expected to repeat.
func run(t *testing.T, config vm.Config, class string, args ...string) (_ oracle.Outcome, report string) {
	t.Helper()
	var stdout bytes.Buffer
	config.Stdout, config.HostFiles = &stdout, true
	v := vmtest.New(t, config)
	defer v.Close()
	code := 0
	var exit *vm.ExitError
	switch err := v.Run(t.Context(), class, args...); {
	case errors.As(err, &exit):
		code = exit.Code
	case errors.As(err, new(*vm.Exception)):
		code = 1
	case err != nil:
		t.Fatal(err)
	}
	if stats := v.Stats(); !stats.UsedSecureRandom {
		data, err := json.MarshalIndent(stats.Stats, "", " ")
		if err != nil {
			t.Fatal(err)
		}
		report = string(data)
	}
	return oracle.Outcome{Stdout: stdout.String(), ExitCode: code}, report
}

// checkEngines fails unless both engines do what java did, and give one report.
func checkEngines(t *testing.T, want oracle.Outcome, config vm.Config, class string, args ...string) {
	t.Helper()
	var reports [2]string
	for i, engine := range engines {
		var got oracle.Outcome
		config.Engine = engine
		got, reports[i] = run(t, config, class, args...)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("engine %s differs from java (-java +herago):\n%s", engine, diff)
		}
	}
	if diff := cmp.Diff(reports[0], reports[1]); diff != "" {
		t.Errorf("the engines' reports differ (-interp +native):\n%s", diff)
	}
}

func policy(t testing.TB, spec string) scheduler.Policy {
	t.Helper()
	p, err := scheduler.Parse(spec)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestProgramsDoWhatJavaDoes(t *testing.T) {
	for i, p := range oracle.Programs(t) {
		t.Run(p.Class, func(t *testing.T) {
			t.Parallel()
			want := oracle.Java(t, "-cp", p.ClassPath, p.Class)
			for _, spec := range []string{"static", "affinity", "chaos"} {
				t.Run(spec, func(t *testing.T) {
					checkEngines(t, want, vm.Config{ClassPath: []string{p.ClassPath}, Scheduler: policy(t, spec), Seed: uint64(i)}, p.Class)
				})
			}
			t.Run("stress", func(t *testing.T) {
				config := vm.Config{ClassPath: []string{p.ClassPath}, CollectEvery: 16 << 10}
				checkEngines(t, want, vmtest.WithChaos(config, uint64(1000+i)), p.Class)
			})
		})
	}
}

var generated = flag.Int("generated", 200, "how many random methods to compare with java on")

func TestGeneratedProgramsDoWhatJavaDoes(t *testing.T) {
	const methods = 100
	schedulers := []string{"affinity", "chaos", "spe", "static"}
	for seed := range *generated / methods {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			t.Parallel()
			classes := vmtest.CompileSource(t, "Generated", progen.Program{Seed: uint64(seed), Methods: methods}.Source())
			want := oracle.Java(t, "-cp", classes, "Generated")
			if strings.Count(want.Stdout, "\n") != methods {
				t.Fatalf("java printed %q", want.Stdout)
			}
			checkEngines(t, want, vm.Config{ClassPath: []string{classes}, Scheduler: policy(t, schedulers[seed%len(schedulers)])}, "Generated")
		})
	}
}
