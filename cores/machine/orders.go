package machine

import (
	"github.com/herago/herago/cores"
	"github.com/herago/herago/scheduler"
)

// hooks are the optional methods of a policy. Each is nil if the policy lacks it.
type hooks struct {
	ticker    scheduler.Ticker
	blocks    scheduler.BlockObserver
	wakes     scheduler.WakeObserver
	exits     scheduler.ExitObserver
	idler     scheduler.IdleObserver
	ranker    scheduler.Ranker
	collector scheduler.CollectorPlacer
}

func hooksOf(p scheduler.Policy) (h hooks) {
	h.ticker, _ = p.(scheduler.Ticker)
	h.blocks, _ = p.(scheduler.BlockObserver)
	h.wakes, _ = p.(scheduler.WakeObserver)
	h.exits, _ = p.(scheduler.ExitObserver)
	h.idler, _ = p.(scheduler.IdleObserver)
	h.ranker, _ = p.(scheduler.Ranker)
	h.collector, _ = p.(scheduler.CollectorPlacer)
	return h
}

// shown returns the policy's view of a thread. That is nil for a service thread, and for none.
func (t *Thread) shown() *scheduler.Thread {
	if t == nil || t.spec.Service {
		return nil
	}
	return &t.view
}

func (t *Thread) waitReason() scheduler.Wait {
	if t.spec.Wait == nil {
		return scheduler.Wait{}
	}
	reason, owner := t.spec.Wait()
	return scheduler.Wait{Reason: reason, Owner: owner.shown()}
}

// maxCycles is the most that a policy may say that it cost.
const maxCycles = 1e9

// tick calls the policy, whose timer is due. No slice is running, and some core is busy.
func (m *Machine) tick(now cores.Time) {
	m.tickAt, m.view.Now, m.view.BusLoad = cores.Never, now, m.bus.Load()
	if m.hooks.ticker == nil {
		m.refuse("it has set a timer, but has no method Tick")
	} else if cycles := m.hooks.ticker.Tick(&m.view); cycles < 0 || cycles > maxCycles {
		m.refuse("Tick answered with cycles out of range")
	} else {
		c := m.busy.First()
		c.thread.debt += c.kind.Clock.Time(float64(cycles))
	}
}

// An order is a decision about a thread that the policy was not asked about.
type order struct {
	thread   *Thread
	decision scheduler.Decision
	at       cores.Time
	separate bool // it is the machine's own: the thread is to leave a physical core that it shares
}

// obey carries out the orders. No slice is running. Cores are given to others
// only after all threads have left theirs, so that two can change places.
func (m *Machine) obey() {
	orders := m.orders
	m.orders = nil
	var left []*core
	for _, o := range orders {
		if c := m.carryOut(&o); c != nil {
			left = append(left, c)
		}
	}
	for _, c := range left {
		m.release(c)
	}
}

// carryOut returns the core that the order takes its thread off, if any.
func (m *Machine) carryOut(o *order) (left *core) {
	t, d := o.thread, o.decision
	if o.separate {
		return m.separate(t)
	}
	// A thread runs between two orders that take it off a core, so that no policy can stop time.
	mustRun := t.state == onCore && t.orderedAt == t.view.Used.Time
	switch {
	case t.state == ended:
		return nil
	case !t.movable(), mustRun, t.state == inTransit, t.state == blocked && t.arrival > o.at:
		t.errand, t.ousted = new(o.decision), t.ousted || mustRun
		return nil
	}
	t.notePin(d)
	switch {
	case t.state == onCore && !t.staysOn(t.core, d):
		left = m.lift(t)
		m.send(t, d, nil, min(o.at, t.ready))
	case t.state == queued && (d.Kind != t.view.Kind || m.queueFor(t) != t.queue):
		t.dequeue()
		t.ready = max(t.ready, o.at)
		m.send(t, d, nil, t.ready)
	case t.state == blocked && d.Kind != t.view.Kind:
		t.ready = max(t.ready, o.at)
		t.setOff(d, nil, t.ready)
	}
	return left
}

// lift takes a thread off its core between two slices. The core is yet to be released.
func (m *Machine) lift(t *Thread) *core {
	c := t.core
	m.busy.Remove(c.position)
	t.ready, t.orderedAt = c.time, t.view.Used.Time
	return c
}

func (m *Machine) separate(t *Thread) (left *core) {
	if t.state == onCore && t.pinned() == nil && t.orderedAt != t.view.Used.Time && t.core.kind.Idle > 0 && !m.view.Alone(t.core.number) {
		left = m.lift(t)
		m.admit(t)
	}
	return left
}

// notePin pins or unpins a thread as a decision says. One that names a place replaces any errand.
func (t *Thread) notePin(d scheduler.Decision) {
	switch d.Action {
	case scheduler.PinCore:
		t.view.Pinned, t.errand = d.Core, nil
	case scheduler.Move:
		t.view.Pinned, t.errand = scheduler.NoCore, nil
	}
}

// runErrand returns the order that the thread has put off, which it must now obey.
func (t *Thread) runErrand() scheduler.Decision {
	d := *t.errand
	t.notePin(d)
	return d
}
