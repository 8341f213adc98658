package machine

import (
	"slices"

	"github.com/herago/herago/cores"
	"github.com/herago/herago/cores/machine/runqueue"
	"github.com/herago/herago/scheduler"
)

// admit gives a thread an idle core that it may run on, or else queues it.
func (m *Machine) admit(t *Thread) {
	k, pinned, woken := m.kinds[t.view.Kind], t.pinned(), t.share.Slept
	m.join(t)
	switch {
	case pinned != nil && pinned.thread == nil:
		m.assign(k.take(pinned), t)
	case pinned == nil && k.Idle > 0:
		m.assign(k.takeIdle(t.core), t)
	default:
		m.enqueue(t, runqueue.InTurn)
		if m.fair && woken {
			m.preemptFor(t)
		}
	}
}

func (m *Machine) assign(c *core, t *Thread) {
	if c.time = max(c.time, t.ready); c.thread == nil && !t.hasSpunOn(c) {
		m.wake(c, c.time)
	}
	c.thread, c.view.Thread, c.view.Busy, t.spinsUntil = t, t.shown(), true, 0
	t.core, t.view.Core = c, c.number
	t.become(onCore)
	m.schedule(c)
	m.shorten(c.time + m.skew)
}

func (m *Machine) schedule(c *core) { m.busy.Push(c.time.Long(), c.number, &c.position, c) }

// nextCore returns the time of the earliest busy core, apart from the running one.
func (m *Machine) nextCore() cores.Time {
	if len(m.busy) == 0 {
		return cores.Never
	}
	return m.busy[0].Time.Time()
}

// shorten ends the running slice no later than limit, as something is now due then.
func (m *Machine) shorten(limit cores.Time) {
	t := m.current
	if t == nil {
		return
	}
	most := t.pace.Priced(min(limit, endOfTime) - t.start)
	if most >= t.granted {
		t.borrowed = min(t.borrowed, most-t.granted)
	} else {
		t.borrowed = 0
		t.regrant(most)
	}
}

// release gives a core whose slice has ended to the next thread in its queues.
func (m *Machine) release(c *core) {
	k := c.kind
	c.thread.ousted, c.thread.preempted = false, false
	if t := m.nextFor(c); t != nil {
		m.assign(c, t)
		return
	}
	c.idleSince = m.trueTime(c.time)
	k.addIdle(c)
	for _, other := range m.kinds {
		if other.queue.Occupied() && k.Free() {
			m.offer(other, c.time)
		}
	}
	if k.Threads > 1 && k.Arriving == 0 && c.whollyIdle() {
		m.separateSiblings(k)
	}
	if m.hooks.idler != nil {
		m.view.Now = c.time
		m.hooks.idler.Idle(c.view)
	}
}

// separateSiblings has a thread that shares a physical core take one that is idle.
func (m *Machine) separateSiblings(k *kind) {
	for _, c := range slices.Backward(k.cores) {
		if t := c.thread; t != nil && t.state == onCore && t.movable() && t.pinned() == nil && !m.view.Alone(c.number) {
			m.orders = append(m.orders, order{thread: t, separate: true})
			return
		}
	}
}

// offers is how far down a queue the policy is asked when a core falls idle.
const offers = 4

// offer lets the policy take one thread out of a kind's queue.
func (m *Machine) offer(k *kind, now cores.Time) {
	var room [offers]*Thread
	for _, t := range k.queue.First(room[:0], offers) {
		if !t.movable() {
			continue
		}
		if d := t.place(scheduler.Waiting, max(now, t.ready)); d.Kind != k.index || t.pinned() != nil {
			t.dequeue()
			m.send(t, d, nil, t.ready)
			return
		}
	}
}

// setTimer has a thread made ready at a true time.
func (m *Machine) setTimer(t *Thread, time cores.Long) {
	m.timers.Push(time, t.view.ID, &t.position, t)
	if t.hasTimer = true; !t.spec.Service {
		m.programTimers++
	}
	m.shorten(m.onClock(time))
}

func (m *Machine) clearTimer(t *Thread) {
	if t.hasTimer {
		m.timers.Remove(t.position)
		if t.hasTimer = false; !t.spec.Service {
			m.programTimers--
		}
	}
}

// fire makes a blocked or migrating thread ready. The waker may be nil.
func (m *Machine) fire(t, waker *Thread, now cores.Time) {
	m.clearTimer(t)
	t.ready = max(t.ready, now)
	if t.state == blocked {
		t.share.Slept = true
		if m.hooks.wakes != nil && t.movable() {
			t.show(scheduler.Woken, t.ready)
			m.hooks.wakes.Woken(&t.view, waker.shown())
		}
	}
	if t.ready < t.arrival { // it was moved while it was blocked
		t.awaitArrival()
		return
	}
	k := m.kinds[t.view.Kind]
	d := scheduler.Decision{Kind: k.index}
	homebound := t.homebound
	if t.state == inTransit {
		k.Arriving--
		if t.homebound = false; homebound && m.endsQuantum(t.away, k) {
			t.quantumLeft = m.description.Quantum
			d = t.review(scheduler.Home)
		}
	} else if t.movable() {
		d = t.place(scheduler.Woken, t.ready)
	}
	if t.errand != nil && t.movable() {
		d = t.runErrand()
	}
	switch {
	case d.Kind != k.index:
		t.depart(d, nil, t.ready)
	case homebound && k.index == 0 && k.Idle == 0 && t.pinned() == nil:
		m.cutIn(t)
	default:
		m.admit(t)
	}
}

// cutIn makes the thread that has run longest give way to one that has come
// home. A tick is the scheduler's own timer, so it also ends that thread's quantum.
func (m *Machine) cutIn(t *Thread) {
	k := m.kinds[t.view.Kind]
	m.join(t)
	m.enqueue(t, runqueue.AtFront)
	oldest := k.cores[0].thread
	for _, c := range k.cores {
		if c.thread.quantumLeft < oldest.quantumLeft {
			oldest = c.thread
		}
	}
	if oldest.ousted = true; m.description.MigrationTick > 0 {
		oldest.quantumLeft = 0
	}
}

// endsQuantum reports whether a thread's quantum ends as it comes home to a
// kind from a call that ran so long. It does if the call outlasted a quantum,
// or if the thread has to queue. Short calls are exempt from that, or a thread
// that is flagged each time would do one of them for each wait in the queue.
func (m *Machine) endsQuantum(away cores.Time, home *kind) bool {
	quantum := m.description.Quantum
	return away >= quantum || home.Idle == 0 && away >= quantum/10
}
