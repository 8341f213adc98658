package scheduler

import (
	"slices"

	"github.com/herago/herago/cores"
)

// times is a product that no host fuses with an addition, which would round differently.
func times(a, b float64) float64 { return float64(a * b) }

// work is a stretch of execution, in the terms that predict its time on any kind of core.
type work struct {
	first, second             float64 // picoseconds of operations on those two kinds
	accesses, stores          float64
	near, far, soft, syscalls float64 // misses of hardware caches by level, and of software ones
}

// refetched is about how many entries are fetched again after a purge, which only a software cache has.
const refetched = 16

// add folds in what ran on a kind, after scaling what was there by keep.
func (w *work) add(m *Machine, kind int, u *Usage, keep float64) {
	own := float64(u.Time - u.Stall)
	other := max(own+float64(u.Contrast), own/1024)
	first, second := other, own
	switch {
	case kind == 0:
		first, second = own, other
	case kind > 1:
		second = own * typicalTime(&m.Kinds[1]) / typicalTime(&m.Kinds[kind])
	}
	near, far, soft := float64(u.Misses-u.FarMisses), float64(u.FarMisses), 0.0
	if m.Kinds[kind].Software {
		far, soft = 0, max(far-float64(refetched*u.Purges), 0)
	}
	w.first = times(w.first, keep) + first
	w.second = times(w.second, keep) + second
	w.accesses = times(w.accesses, keep) + float64(u.Accesses)
	w.stores = times(w.stores, keep) + float64(u.Stores)
	w.near = times(w.near, keep) + near
	w.far = times(w.far, keep) + far
	w.soft = times(w.soft, keep) + soft
	w.syscalls = times(w.syscalls, keep) + float64(u.Syscalls)
}

// compute returns the time of the operations on a kind. Beyond the second kind
// the counters say nothing, and it goes by typical code.
func (w *work) compute(m *Machine, kind int) float64 {
	switch kind {
	case 0:
		return w.first
	case 1:
		return w.second
	}
	return w.second * typicalTime(&m.Kinds[kind]) / typicalTime(&m.Kinds[1])
}

// guessStall returns the stall to expect on a kind, from the misses on others.
// A software cache also misses after each purge, and fetches arrays in blocks
// larger than a line, so misses carry over between the two sorts only in part.
func (w *work) guessStall(k *Kind) float64 {
	if k.Software {
		return times(times(w.near+w.far, 0.25)+w.soft, float64(k.FarMiss))
	}
	return times(w.near+times(w.soft, 0.25), float64(k.NearMiss)) + times(w.far+times(w.soft, 0.05), float64(k.FarMiss))
}

// typicalMix is the share, in percent, of the commonest operations in ordinary code.
var typicalMix = cores.Counts{
	cores.Local: 44, cores.Const: 10, cores.IntALU: 14, cores.DoubleMul: 4, cores.Branch: 9, cores.Jump: 3,
	cores.FieldLoad: 7, cores.ArrayLoad: 5, cores.Call: 2, cores.Return: 2,
}

func typicalTime(k *Kind) float64 { return float64(k.Table.Charge(&typicalMix).Time) }

// busyPower returns the femtojoules that a kind's operations use in a picosecond.
func busyPower(k *Kind) float64 {
	c := k.Table.Charge(&typicalMix)
	return float64(c.Tally.Energy) / float64(c.Time)
}

// A forecast predicts one thread's time on each kind of core. The time of its
// operations comes from the cost tables. Its stalls can only be learnt by
// running there; until then, and once that is long ago, they are guessed.
type forecast struct {
	seen   Usage
	recent work
	stalls []stallHistory // by kind
	time   []float64      // by kind: what the recent work would take
	wanted []bool         // by kind: the goal allows it

	arrived    cores.Time // the thread's Used.Time when it came to this kind
	counted    stamp
	blocksThen int64
	turn       cores.Time // and when it last let another have its core
	woke       cores.Time // and when it last woke
	wokeAt     cores.Time // the machine's time then
	lost       float64    // the time that it has lost by not being on its best kind
	hasty      bool       // it came to this kind only to run faster
	hoping     bool       // it was queued when it woke, in the hope of a short wait
	wary       int64      // until it has blocked so often, as that hope was disappointed
	burst      float64    // how long it runs between blocks
	cycle      float64    // how often it wakes
}

type stallHistory struct {
	stall, accesses float64
	at              cores.Time // the thread's Used.Time
	trust           cores.Time // for how long after that
}

const (
	coldStart  = 20 * cores.Microsecond // after a move, stalls say nothing for this long
	firstTrust = 16 * cores.Millisecond
)

// update takes in what the thread has done since the last call.
func (f *forecast) update(t *Thread, memory cores.Time) {
	m, u := t.Machine, t.Used.Since(&f.seen)
	if u.Time > 0 {
		f.recent.add(m, t.Kind, &u, float64(memory)/float64(memory+u.Time))
	}
	if h := &f.stalls[t.Kind]; u.Time > 0 && f.seen.Time >= f.arrived+coldStart {
		keep := float64(memory) / float64(memory+u.Time)
		if !f.knows(t, t.Kind) {
			keep = 0
		}
		k := &m.Kinds[t.Kind]
		h.stall = times(h.stall, keep) + float64(max(u.Stall-cores.Time(u.Syscalls)*k.Syscall-cores.Time(u.Blocks)*k.Switch, 0))
		h.accesses = times(h.accesses, keep) + float64(u.Accesses+1)
		h.at, h.trust = t.Used.Time, max(h.trust, firstTrust)
	}
	f.seen = t.Used
	for kind := range f.time {
		k, h := &m.Kinds[kind], &f.stalls[kind]
		stall := f.recent.guessStall(k)
		// Among hardware caches the latest misses say more than any history.
		if f.knows(t, kind) && (k.Software || m.Kinds[t.Kind].Software) {
			learnt := min(h.stall/h.accesses, 4*float64(k.FarMiss)) * f.recent.accesses
			// What missed in a hardware cache once would miss here too, so if nothing does, the code has changed.
			if stall *= 2; k.Software || learnt < stall {
				stall = learnt
			}
		}
		f.time[kind] = f.recent.compute(m, kind) + float64(stall) + times(f.recent.syscalls, float64(k.Syscall)) + 1
	}
	f.lost += times(float64(u.Time), 1-slices.Min(f.time)/f.time[t.Kind])
}

// knows reports whether the thread's stalls on a kind were measured recently enough to trust.
func (f *forecast) knows(t *Thread, kind int) bool {
	h := &f.stalls[kind]
	return h.accesses > 0 && t.Used.Time-h.at < h.trust
}

// atWorst returns the time on a kind if its stalls turn out bad.
func (f *forecast) atWorst(t *Thread, kind int) float64 {
	if f.knows(t, kind) {
		return f.time[kind]
	}
	return f.time[kind] + times(times(f.recent.accesses, 0.25), float64(t.Machine.Kinds[kind].FarMiss))
}

// leave notes that the thread is leaving its kind. If only the stalls there made
// it the worse place, it will be longer before the thread tries it again.
func (f *forecast) leave(t *Thread, to int) {
	if h := &f.stalls[t.Kind]; f.time[t.Kind] > f.time[to] && f.recent.compute(t.Machine, t.Kind) < f.time[to] {
		h.trust = min(2*h.trust, cores.Second)
	}
	f.arrived, f.blocksThen = t.Used.Time, t.Used.Blocks
}

// wake notes that the thread has woken.
func (f *forecast) wake(t *Thread) {
	weight := 1 / float64(min(t.Used.Blocks, 4))
	f.burst += times(float64(t.Used.Time-f.woke)-f.burst, weight)
	f.cycle += times(float64(t.Machine.Now-f.wokeAt)-f.cycle, weight)
	f.woke, f.wokeAt = t.Used.Time, t.Machine.Now
}

// noteWait learns whether it was right to queue the thread when it woke.
func (f *forecast) noteWait(t *Thread) {
	waited := t.Machine.Now - f.wokeAt - (t.Used.Time - f.woke)
	if f.hoping && waited > max(f.stretch(t)/8, soonest/2) {
		f.wary = t.Used.Blocks + 32
	}
	f.hoping = f.hoping && t.State == Waiting
}

// stretch returns how long the thread can be expected to run between blocks.
func (f *forecast) stretch(t *Thread) cores.Time { return max(cores.Time(f.burst), t.Used.Time-f.woke) }

// stoppedWaiting reports whether the thread has run far longer than usual without blocking, and for some least time.
func (f *forecast) stoppedWaiting(t *Thread, least cores.Time) bool {
	if t.Used.Blocks == 0 {
		return t.Used.Time > longRun
	}
	return t.Used.Time-f.woke > max(least, cores.Time(4*f.burst))
}

// price returns what a move would cost the thread, as a ratio of times. It is
// higher if the thread has already lost time, so that threads take turns to
// lose, and lower if it mostly waits, as others then hardly wait for it.
func (f *forecast) price(t *Thread, kind int) float64 {
	ratio := f.time[kind] / f.time[t.Kind]
	if ratio < 1 {
		return ratio
	}
	if cores.Time(f.burst) >= f.stretch(t) && f.burst < f.cycle {
		ratio = 1 + (ratio-1)*f.burst/f.cycle
	}
	return ratio * (1 + 4*f.lost/float64(t.Used.Time+1))
}
