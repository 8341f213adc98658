package vm

import (
	"context"
	"errors"
	"sync"

	"github.com/herago/herago/vm/internal/boot"
	"github.com/herago/herago/vm/internal/exec"
)

// signals passes an interrupt from another goroutine to the one that runs the guest.
type signals struct {
	sync.Mutex
	pending bool
	wake    context.CancelCauseFunc
}

var errInterrupt = errors.New("interrupt")

// Interrupt does to the program of Run what Ctrl-C does under java: unless it
// handles SIGINT itself, its shutdown hooks run, and it exits with code 130.
// Interrupt does not wait for that.
func (v *VM) Interrupt() {
	v.signals.Lock()
	defer v.signals.Unlock()
	if v.signals.pending = true; v.signals.wake != nil {
		v.signals.wake(errInterrupt)
	}
}

// resume runs the guest until the current job is done, and delivers interrupts meanwhile.
func (v *VM) resume(ctx context.Context) error {
	for {
		running, wake := context.WithCancelCause(ctx)
		v.signals.Lock()
		interrupted := v.signals.pending
		v.signals.pending, v.signals.wake = false, wake
		v.signals.Unlock()
		if interrupted {
			v.rt.Go("Signal Dispatcher", v.dispatchInterrupt)
		}
		err := v.rt.Resume(running)
		wake(nil)
		if !errors.Is(err, context.Canceled) || context.Cause(running) != errInterrupt {
			return err
		}
	}
}

func (v *VM) dispatchInterrupt(t *exec.Thread) {
	const sigint = 2
	if boot.Attach(t, v.mainGroup, "Signal Dispatcher") == nil {
		_, err := t.Upcall("jdk/internal/misc/Signal", "dispatch", "", sigint)
		t.Finish(err)
	}
}
