package vm_test

import (
	"context"
	"errors"
	"flag"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/herago/herago/cores"
	"github.com/herago/herago/cores/machine"
	"github.com/herago/herago/internal/classgen"
	"github.com/herago/herago/vm"
	"github.com/herago/herago/vm/vmtest"
)

// fixtures returns a config with the classes of testdata on its class path.
func fixtures(t testing.TB, config vm.Config) vm.Config {
	t.Helper()
	config.ClassPath = []string{vmtest.Compile(t, os.DirFS("testdata"))}
	return config
}

// call calls a static method that must succeed, and whose result must be a T.
func call[T any](t testing.TB, v *vm.VM, class, method string, args ...any) T {
	t.Helper()
	result, err := v.Call(t.Context(), class, method, args...)
	if err != nil {
		t.Fatal(err)
	}
	return result.(T)
}

func onEachEngine(t *testing.T, config vm.Config, test func(*testing.T, *vm.VM)) {
	for _, config.Engine = range engines {
		t.Run(config.Engine, func(t *testing.T) { test(t, vmtest.New(t, fixtures(t, config))) })
	}
}

func TestGarbageOfAHundredHeapsFitsInOne(t *testing.T) {
	const limit = 8 << 20
	onEachEngine(t, vm.Config{MaxHeap: limit}, func(t *testing.T, v *vm.VM) {
		if peak := call[int64](t, v, "Limits", "churn", int64(100*limit)); peak <= 0 || peak > limit {
			t.Errorf("the heap held %d bytes, with a limit of %d", peak, limit)
		}
	})
}

func TestGarbageThatTheVMMakesIsCollectedToo(t *testing.T) {
	onEachEngine(t, vm.Config{MaxHeap: 1 << 20}, func(t *testing.T, v *vm.VM) {
		if free := call[int64](t, v, "Limits", "churnWithoutNew", 200_000); free < 1<<19 {
			t.Errorf("only %d bytes are free", free)
		}
	})
}

func TestOutOfMemoryComesAtTheLimitAndCanBeSurvived(t *testing.T) {
	const limit = 16 << 20
	onEachEngine(t, vm.Config{MaxHeap: limit}, func(t *testing.T, v *vm.VM) {
		if held := call[int64](t, v, "Limits", "fill"); held < limit*9/10 || held > limit {
			t.Errorf("%d bytes fitted in a heap of %d", held, limit)
		}
	})
}

func TestStackOverflowsAtTheSameDepthOnBothEngines(t *testing.T) {
	const limit, frame = 1 << 20, 32 + 4*2 // descend has two stack slots
	onEachEngine(t, vm.Config{MaxStack: limit}, func(t *testing.T, v *vm.VM) {
		for range 3 {
			if depth := call[int32](t, v, "Limits", "overflow"); depth != limit/frame-1 {
				t.Errorf("overflowed at depth %d, want %d", depth, limit/frame-1)
			}
		}
	})
}

func TestRecursionThroughNativesOverflowsTheGuestOnly(t *testing.T) {
	onEachEngine(t, vm.Config{MaxStack: 256 << 10}, func(t *testing.T, v *vm.VM) {
		if got := call[string](t, v, "Limits", "overflowReflectively"); got != "java.lang.StackOverflowError" {
			t.Error(got)
		}
	})
}

func TestMaxTimeStopsASpinningProgram(t *testing.T) {
	onEachEngine(t, vm.Config{MaxTime: 20 * cores.Millisecond}, func(t *testing.T, v *vm.VM) {
		_, err := v.Call(t.Context(), "Limits", "spin")
		if seconds := v.Stats().Seconds; !errors.Is(err, machine.ErrMaxTime) || seconds < 0.020 || seconds > 0.021 {
			t.Errorf("stopped after %v s with %v", seconds, err)
		}
	})
}

func TestDeadlockNamesWhatEachThreadWaitsFor(t *testing.T) {
	onEachEngine(t, vm.Config{}, func(t *testing.T, v *vm.VM) {
		_, err := v.Call(t.Context(), "Limits", "deadlock")
		if !errors.As(err, new(*vm.DeadlockError)) {
			t.Fatal(err)
		}
		for _, want := range []string{
			`"main" waits to lock a java.lang.StringBuilder that "other" holds`, "at Limits.deadlock(Limits.java:",
			`"other" is parked on a java.util.concurrent.locks.ReentrantLock$NonfairSync that "main" holds`,
		} {
			if !strings.Contains(err.Error(), want) {
				t.Errorf("no %q in:\n%v", want, err)
			}
		}
	})
}

func TestTenThousandThreadsSleepAMinute(t *testing.T) {
	v := vmtest.New(t, fixtures(t, vm.Config{}))
	if woke, seconds := call[int32](t, v, "Limits", "sleepers", 10_000), v.Stats().Seconds; woke != 10_000 || seconds < 60 || seconds > 62 {
		t.Errorf("%d threads woke, after %v s", woke, seconds)
	}
}

// A trigger is a Writer that calls a function with all that it has been given so far.
type trigger struct {
	strings.Builder
	fire func(string)
}

func (w *trigger) Write(p []byte) (int, error) {
	w.Builder.Write(p)
	w.fire(w.String())
	return len(p), nil
}

func TestInterruptRunsShutdownHooks(t *testing.T) {
	out := new(trigger)
	v := vmtest.New(t, fixtures(t, vm.Config{Stdout: out}))
	out.fire = func(text string) {
		if text == "ready\n" {
			v.Interrupt()
		}
	}
	var exit *vm.ExitError
	if err := v.Run(t.Context(), "Limits"); !errors.As(err, &exit) || exit.Code != 130 || out.String() != "ready\nhook\n" {
		t.Errorf("printed %q and ended with %v", out, err)
	}
}

func TestCancellingStopsASpinningGuestAndLeavesTheVMUsable(t *testing.T) {
	for _, engine := range engines {
		ctx, cancel := context.WithCancel(t.Context())
		v := vmtest.New(t, fixtures(t, vm.Config{Engine: engine, Stdout: &trigger{fire: func(string) { go cancel() }}}))
		if err := v.Run(ctx, "Limits"); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", engine, err)
		}
		if sum := call[int32](t, v, calc, "add", 2, 3); sum != 5 {
			t.Errorf("%s: 2 + 3 = %d", engine, sum)
		}
	}
}

var mutants = flag.Int("mutants", 1500, "how many damaged class files to run")

func TestDamagedClassesRunOrAreRefused(t *testing.T) {
	config := fixtures(t, vm.Config{MaxHeap: 64 << 20, Stdout: io.Discard, Stderr: io.Discard})
	original, err := os.ReadFile(filepath.Join(config.ClassPath[0], "Mutants$Victim.class"))
	if err != nil {
		t.Fatal(err)
	}
	v := vmtest.New(t, config)
	if verdict := call[string](t, v, "Mutants", "attempt", original); verdict != "ran" {
		t.Fatalf("the undamaged class: %s", verdict)
	}
	random := rand.New(rand.NewPCG(1, 2))
	verdicts := map[string]int{}
	for i := range *mutants {
		file := original
		if i%3 == 0 {
			file = append(append(original[:7:7], 50), original[8:]...) // a version that may be verified by inference
		}
		verdict := call[string](t, v, "Mutants", "attempt", classgen.Mutate(random, file))
		if verdicts[verdict]++; verdict == "spinning" {
			v.Close()
			v = vmtest.New(t, config)
		}
	}
	t.Log(verdicts)
	if verdicts["ran"] < *mutants/20 || verdicts["java.lang.VerifyError"] < *mutants/20 || verdicts["java.lang.InternalError"] > 0 {
		t.Errorf("unlikely verdicts: %v", verdicts)
	}
}
