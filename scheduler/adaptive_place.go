package scheduler

import (
	"math"

	"github.com/herago/herago/cores"
)

// Place sends a thread that wants a core to where its next stretch of work will end first.
func (a *adaptive) Place(t *Thread) Decision {
	m := a.machine
	if f, ok := t.Data.(*forecast); ok && t.State == Woken && t.Used.Time-f.seen.Time < soonest/2 && (t.Kind == 0 || !a.pace.gathering(m)) {
		// It has hardly run since it was last looked at, and a look would cost more than that.
		f.wake(t)
		f.hoping = !m.Kinds[t.Kind].Free()
		return Decision{Cycles: glanceCycles}
	}
	f := a.forecast(t)
	switch t.State {
	case Woken:
		f.wake(t)
	case Waiting:
		f.noteWait(t)
	case Blocked:
		return a.finish(t, f, MoveTo(0, gathered))
	}
	if a.pace.gathering(m) {
		if t.Kind != 0 && (m.Kinds[0].Load() > 0 || a.untilTick() <= max(cores.Time(2*f.cycle), 2*soonest)) {
			return a.finish(t, f, MoveTo(0, gathered))
		}
		return a.finish(t, f, Decision{})
	}
	best, least := t.Kind, a.end(t, f, t.Kind)
	for kind := range f.time {
		if t.Used.Blocks > 0 && f.wanted[t.Kind] && a.keepsSeat(t, f, kind) {
			continue
		}
		if end := a.end(t, f, kind); f.wanted[kind] && (end < times(least, margin) || !f.wanted[best] && kind != 0) {
			best, least = kind, end
		}
	}
	if t.State != Waiting {
		f.hoping = best == t.Kind && !m.Kinds[best].Free()
	}
	return a.finish(t, f, MoveTo(best, "its next stretch of work ends sooner there"))
}

// wait predicts how long a thread would queue on a kind, given how long its own work takes there.
func (a *adaptive) wait(t *Thread, f *forecast, kind int, work float64) float64 {
	k := &a.machine.Kinds[kind]
	ahead := k.Load() - k.Cores + 1
	if t.State == Waiting && kind == t.Kind {
		ahead--
	}
	switch {
	case ahead <= 0:
		return 0
	case ahead == 1 && kind == t.Kind && t.State != Waiting && t.Used.Blocks >= f.wary:
		// Whoever wakes or starts a thread often blocks at once. If not, the next review will tell.
		return float64(k.Switch)
	}
	// Threads that wake one another in a chain hide how many are about to queue.
	if t.Used.Blocks > 0 && !t.TimedOut {
		ahead = max(ahead, a.pace.threads()-k.Cores)
	}
	return float64(k.Switch) + times(min(max(float64(a.pace.hold(kind)), work), float64(longRun)), rounds(k, ahead))
}

// end predicts when a thread's next stretch of work would end on a kind.
func (a *adaptive) end(t *Thread, f *forecast, kind int) float64 {
	m := a.machine
	stretch, ratio := float64(f.stretch(t)), f.time[kind]/f.time[t.Kind]
	if t.Used.Time == 0 {
		stretch = float64(longRun)
	}
	work := times(stretch, ratio)
	end := work + a.wait(t, f, kind, work)
	if kind == t.Kind || t.State == New {
		return end
	}
	patience := f.cycle
	if !m.Kinds[t.Kind].Free() {
		patience = min(patience, stretch/4, float64(latest))
	}
	if kind == 0 && float64(a.untilTick()) > max(patience, float64(2*soonest)) {
		return math.Inf(1) // it will have another chance, nearer the tick
	}
	transit := float64(m.Transit(kind))
	if !m.Kinds[kind].Free() {
		return end + transit
	}
	// On a slower kind it need only get a start, and can come back when its own has a core for it.
	wait, back := a.wait(t, f, t.Kind, stretch), float64(m.MigrationCost)
	if t.Kind == 0 {
		back += float64(m.MigrationTick / 2)
	}
	briefly := transit + min(end, wait+back+stretch-wait/ratio)
	// A thread that wakes often pays for one journey over many stretches: some share of those that it has had here.
	return min(briefly, end+transit/float64(1+(t.Used.Blocks-f.blocksThen)/4))
}
