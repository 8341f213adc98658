package scheduler

import (
	"math"

	"github.com/herago/herago/cores"
)

const (
	waiterWeight = 1.5 // what each thread that waits for it adds to a thread's weight
	mostFactor   = 2   // the most waiters that count, the most lag, and what holding a wanted lock is worth
)

// A rhythm is how a thread alternates between bursts of work and waits, and how it stands with the others.
// Work is measured by the time that it takes on the thread's best kind, in picoseconds.
type rhythm struct {
	weight float64

	woke, blocked cores.Time // when it last did
	reason        WaitReason // of its latest wait
	waker         *Thread    // that ended that wait
	holdsUntil    cores.Time // the Used.Time up to which it is taken to hold a lock that others want
	done, burst   float64    // the work of this burst, as far as that has been observed, and of a usual one

	awaited  float64 // how many threads usually wait for it while it wants a core
	credited float64 // how long they have waited for it in this burst

	fair          *fairClock
	start, worked float64 // what that read at the end of the thread's last rest, and its own work since
}

// A fairClock counts the work that a thread would have done at the mean pace of those that want a core.
type fairClock struct {
	machine    *Machine
	since      cores.Time
	work, pace float64
}

func (c *fairClock) now() float64 {
	return c.work + times(c.pace, float64(c.machine.Now-c.machine.Asleep-c.since))
}

func (c *fairClock) setPace(pace float64) {
	c.work, c.since, c.pace = c.now(), c.machine.Now-c.machine.Asleep, pace
}

// blend returns a running mean in which short samples count little, as short bursts hold little of the work.
func blend(mean, sample float64) float64 {
	return toward(mean, sample, max(sample/(sample+mean+1), 0.125))
}

func (r *rhythm) progress(work float64) { r.done, r.worked = r.done+work, r.worked+work }

func (t *member) unobserved() float64 {
	return times(float64(t.Used.Time-t.seen.Time), t.speed[t.Kind])
}

func (t *member) block(reason WaitReason) {
	t.awaited, t.credited = t.waiters(), 0
	t.burst, t.done = blend(t.burst, t.done), 0
	t.blocked, t.reason, t.holdsUntil = t.Machine.Now, reason, 0
}

func (t *member) wake(waker *Thread) {
	if t.woke, t.waker = t.Machine.Now, waker; waker == nil { // its clock, or the world outside, waits for it
		t.awaited = mostFactor
	}
	if t.reason == ForLock {
		t.takeLock()
	} else { // a thread that has had nothing to do was not late
		t.start, t.worked = t.fair.now(), 0
	}
}

func (t *member) takeLock() { t.holdsUntil = t.Used.Time + period }

// credit notes that another thread has waited for this one until now. Only the part in which
// this one was awake counts, or threads that wake each other in a chain would all seem critical.
func (t *member) credit(waiter *member) {
	t.credited += float64(max(t.Machine.Now-max(waiter.blocked, t.woke), 0))
	if waiter.reason == ForLock {
		t.holdsUntil = 0
	}
}

// waiters returns how many threads have lately waited for this one, on average.
func (t *member) waiters() float64 {
	past, awake := min(float64(t.Used.Time), horizon)+1, float64(max(t.Machine.Now-t.woke, 0))
	return min((times(t.awaited, past)+t.credited)/(past+awake), mostFactor)
}

// remaining returns the work that the thread is expected to do before it blocks.
// One that is past its usual burst is expected to go on for as long again.
func (t *member) remaining() float64 {
	if t.burst == 0 {
		return horizon
	}
	return max(math.Abs(t.burst-t.done-t.unobserved()), times(t.burst, margin))
}

// weigh works out how much the thread's speed matters: more if others wait for it, and if it has fallen behind them.
func (t *member) weigh() {
	lag := min((max(t.fair.now()-t.start, 0)+horizon)/(t.worked+t.unobserved()+horizon), mostFactor)
	t.weight = times(1+times(waiterWeight, t.waiters()), lag*lag*float64(t.Weight())/NormalWeight)
}

// stake is what holding the thread up for a moment costs.
func (t *member) stake() float64 {
	if t.Used.Time < t.holdsUntil {
		return times(t.weight, mostFactor)
	}
	return t.weight
}
