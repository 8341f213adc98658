package vmtest_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/herago/herago/vm"
	"github.com/herago/herago/vm/vmtest"
)

const counter = `
public class Counter {
    static int count;
    static void plain() { count++; }
    static synchronized void locked() { count++; }

    public static int race(boolean lock) throws InterruptedException {
        Runnable work = () -> { for (int i = 0; i < 10; i++) if (lock) locked(); else plain(); };
        Thread a = new Thread(work), b = new Thread(work);
        a.start(); b.start();
        a.join(); b.join();
        return count;
    }
}`

func race(t *testing.T, v *vm.VM, lock bool) int32 {
	count, err := v.Call(t.Context(), "Counter", "race", lock)
	if err != nil {
		t.Fatal(err)
	}
	return count.(int32)
}

func TestChaosFindsALostUpdateAndReplaysIt(t *testing.T) {
	config := vm.Config{ClassPath: []string{vmtest.CompileSource(t, "Counter", counter)}}
	var count int32
	seed, found := vmtest.FindSeed(t, config, 100, func(v *vm.VM) bool {
		count = race(t, v, false)
		return count != 20
	})
	if !found {
		t.Fatal("no seed lost an update")
	}
	t.Logf("seed %d counts to %d", seed, count)
	for _, config.Engine = range []string{vm.Interp, vm.Auto} {
		if again := race(t, vmtest.New(t, vmtest.WithChaos(config, seed)), false); again != count {
			t.Errorf("seed %d counted to %d, and then to %d on engine %s", seed, count, again, config.Engine)
		}
	}
}

func TestChaosLosesNoUpdateUnderALock(t *testing.T) {
	config := vm.Config{ClassPath: []string{vmtest.CompileSource(t, "Counter", counter)}}
	vmtest.Chaos(t, config, 20, func(t *testing.T, v *vm.VM) {
		if count := race(t, v, true); count != 20 {
			t.Errorf("counted to %d", count)
		}
	})
}

// A complaints is a test that keeps its errors instead of failing.
type complaints struct {
	testing.TB
	text string
}

func (c *complaints) Errorf(format string, args ...any) { c.text += fmt.Sprintf(format, args...) }

func TestGoldenShowsWhatDiffers(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "hex.json")
	stats := func(n int) vm.Stats {
		v := vmtest.New(t, vm.Config{})
		if _, err := v.Call(t.Context(), "java.lang.Integer", "toHexString", n); err != nil {
			t.Fatal(err)
		}
		return v.Stats()
	}
	t.Setenv(vmtest.UpdateVariable, "1")
	vmtest.Golden(t, stats(1), path)
	t.Setenv(vmtest.UpdateVariable, "")
	vmtest.Golden(t, stats(1), path)

	other := &complaints{TB: t}
	if vmtest.Golden(other, stats(1<<30), path); !strings.Contains(other.text, "Bytecodes:") {
		t.Errorf("a longer run gave the complaint %q", other.text)
	}
}
