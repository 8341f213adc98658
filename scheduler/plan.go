package scheduler

import (
	"math"
	"slices"

	"github.com/herago/herago/cores"
)

const (
	warmUp     = 1.3                 // what a thread loses to cold caches after a journey, as a multiple of the journey
	preemption = 1.2                 // a thread takes the core of one that has so many times less at stake
	brief      = float64(period / 4) // a thread with shorter bursts is placed for many of them at once
)

// A change moves a thread to a kind, and perhaps another back in exchange. Its gain is weighted work.
type change struct {
	out, back *member
	to        int
	gain      float64
}

func better(a, b change) change {
	if b.gain > a.gain {
		return b
	}
	return a
}

// reachable reports whether a thread may go to a kind now. One that can only be reached at a tick is left until just before one.
func (p *planner) reachable(kind int) bool { return p.budget.open(kind) && p.nearTick(kind, 0) }

func (p *planner) nearTick(kind int, after cores.Time) bool {
	m := p.machine
	return m.TransitAt(m.Now+after, kind) <= m.MigrationCost+period/2
}

// cost returns the weighted work that a journey loses.
func (p *planner) cost(t *member, to int) float64 {
	m := p.machine
	lost := float64(m.Transit(to)+m.Kinds[to].Switch) + times(warmUp, float64(m.MigrationCost))
	return times(t.stake()*max(p.speed(t, to), p.pace(t, t.Kind)), lost)
}

// joining returns what a thread adds to the sum of a kind that has so many others, whose values add up to worth.
func (p *planner) joining(t *member, kind, others int, worth float64) float64 {
	return times(worth+p.value(t, kind), p.share(kind, others+1)) - times(worth, p.share(kind, others))
}

// move weighs a move: what it adds to the sum, for how long, and at what cost.
func (p *planner) move(t *member, to int) change {
	m, from := p.machine, t.Kind
	if to == from || t.moved || !p.budget.open(to) || t.State != New && !p.reachable(to) {
		return change{}
	}
	here, there := &p.pools[from], &p.pools[to]
	rate := p.joining(t, to, there.load, times(there.mean, float64(there.load))) -
		p.joining(t, from, here.load-1, times(here.mean, float64(here.load))-p.value(t, from))
	lasts, cost := min(t.remaining()/p.speed(t, from), horizon), p.cost(t, to)
	wayBack := float64(m.TransitAt(m.Now+2*period, from)) // once it has been seen to do badly
	queued, slower := here.load > m.Kinds[from].Cores, p.speed(t, to) < p.speed(t, from)
	if queued && there.load >= m.Kinds[to].Cores { // the sum hardly depends on where it waits, but its own pace does
		rate += times(t.weight/2, times(p.speed(t, to), p.share(to, there.load+1))-p.pace(t, from))
	}
	switch {
	case !p.budget.open(from): // it must leave
		rate, lasts, cost = max(1+rate, margin), horizon, 0
	case t.State == New && p.life == 0: // nothing says how long it will run
		lasts, cost = 1, 0
	case slower && queued: // until it would have had a core
		lasts = min(lasts, here.soonest*float64((here.load-1)/m.Kinds[from].Whole()))
	case !slower && !p.crowded(to), slower && p.crowded(from) && t.Used.Blocks > 0 && t.burst < brief: // its later bursts gain too
		lasts = horizon
	case !queued && t.State == Woken, slower && t.remaining() < float64(period): // it has a core, and the loads are about to change
		return change{}
	default: // it, or another thread, will have to go back
		cost += times(p.value(t, from), wayBack)
	}
	if !queued && cost > 0 { // the harder a mistake is to undo, the more a move must promise
		rate -= times(p.value(t, from), margin*(1+2*wayBack/horizon))
	}
	return change{out: t, to: to, gain: times(rate, lasts) - cost}
}

func (p *planner) bestMove(t *member) change {
	best := change{to: t.Kind}
	for to := range p.pools {
		best = better(best, p.move(t, to))
	}
	return best
}

// swap weighs an exchange of the two threads of two kinds that gain most by it.
func (p *planner) swap(from, to int) change {
	out, outward := p.keenest(from, to)
	back, backward := p.keenest(to, from)
	if out == nil || back == nil || !p.reachable(from) || !p.reachable(to) {
		return change{}
	}
	lasts := max(min(out.remaining()/p.speed(out, from), back.remaining()/p.speed(back, to), horizon), float64(p.machine.MigrationTick))
	rate := outward + backward - times(margin/2, math.Abs(outward)+math.Abs(backward))
	return change{out, back, to, times(rate, lasts) - times(2, p.cost(out, to)+p.cost(back, from))}
}

func (p *planner) keenest(from, to int) (best *member, most float64) {
	for _, t := range p.active {
		if t.Kind != from || t.moved {
			continue
		}
		if gain := times(t.weight, p.pace(t, to)-p.pace(t, from)); best == nil || gain > most {
			best, most = t, gain
		}
	}
	return best, most
}

func (p *planner) apply(t *member, to int, reason string) {
	here, there := &p.pools[t.Kind], &p.pools[to]
	if here.load--; here.load > 0 {
		here.mean = toward(here.mean, p.value(t, t.Kind), -1/float64(here.load))
	}
	there.load++
	there.mean, t.moved = toward(there.mean, p.value(t, to), 1/float64(there.load)), true
	p.machine.Move(t.Thread, to, reason)
}

// improve makes the best change for as long as one gains. Then threads that still wait may preempt others.
func (p *planner) improve() {
	const swapped = "it changes places with a thread that gains more, or lags"
	p.census(nil)
	for c := p.bestChange(); c.out != nil; c = p.bestChange() {
		if c.back == nil {
			p.apply(c.out, c.to, "the chip does more with it there")
		} else {
			p.apply(c.back, c.out.Kind, swapped)
			p.apply(c.out, c.to, swapped)
		}
	}
	for _, t := range p.active {
		if t.State == Waiting && !t.moved && p.pools[t.Kind].load > p.machine.Kinds[t.Kind].Cores {
			p.preemptFor(t)
		}
	}
}

func (p *planner) bestChange() (best change) {
	for _, t := range p.active {
		best = better(best, p.bestMove(t))
	}
	for to := range p.pools {
		for from := range to {
			best = better(best, p.swap(from, to))
		}
	}
	return best
}

// preemptFor takes a core from the thread of a kind that has least at stake.
func (p *planner) preemptFor(t *member) {
	var victim *member
	least := t.stake() / preemption
	for _, other := range p.active {
		if other.State == Running && other.Kind == t.Kind && !other.moved && other.stake() < least {
			victim, least = other, other.stake()
		}
	}
	if victim != nil {
		victim.moved = true
		p.machine.Preempt(victim.Thread)
	}
}

// bestKind returns where a thread that wants a core should go.
func (p *planner) bestKind(t *member) int {
	const settled = 8 // bursts, after which the usual one is known
	m := p.machine

	// Behind a software cache it takes so long to wake a thread that one with tiny bursts had better be as slow as its waker.
	if t.State == Woken && t.waker != nil && t.reason != ForJoining && t.Used.Blocks > settled {
		if k := &m.Kinds[t.waker.Kind]; k.Software && t.burst < 4*float64(k.Syscall) && k.Free() && p.reachable(t.waker.Kind) {
			return t.waker.Kind
		}
	}
	if k := &m.Kinds[t.Kind]; k.Load() < k.Whole() && t.speed[t.Kind] == 1 && p.budget.open(t.Kind) {
		return t.Kind
	}
	p.census(t)
	return p.bestMove(t).to
}

// filler returns the running thread that gains most from an idle core of a kind, or nil.
func (p *planner) filler(kind int) *member {
	m := p.machine
	if !m.Kinds[kind].Free() || !slices.ContainsFunc(m.Cores, func(c Core) bool { return c.Busy && c.Kind != kind }) {
		return nil
	}
	p.census(nil)
	var best change
	for _, t := range p.active {
		if t.State == Running {
			best = better(best, p.move(t, kind))
		}
	}
	return best.out
}
