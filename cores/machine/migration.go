package machine

import (
	"github.com/herago/herago/cores"
	"github.com/herago/herago/cores/machine/control"
	"github.com/herago/herago/scheduler"
)

// A visit is a call that the thread has yet to come home from.
type visit struct {
	scheduler.Visited // with Used as it was at the start
	home              int
	frame             *Frame // of the callee, for samples
}

// Flagged reports whether PollCall would ask the policy about the method.
func (t *Thread) Flagged() bool { return t.flagged && t.episode.depth == 0 }

// PollCall is called on entering a method with Budget < 0. It polls, and then
// asks the policy if the thread is flagged. It returns with Budget >= 0. If it
// reports true, ComeHome must be called when the method returns or throws.
func (t *Thread) PollCall(method *scheduler.Method) (migrated bool) {
	t.Poll()
	if !t.Flagged() {
		return false
	}
	t.lowerFlag()
	migrated = t.call(method, true)
	t.Poll() // deciding may have used up the slice
	if t.flagged {
		t.lowerFlag()
	}
	return migrated
}

func (t *Thread) lowerFlag() {
	t.flagged = false
	t.Budget += flagDrop
	t.Floor += flagDrop
}

// Ask is called on entering a method that the machine watches. If it reports
// true, ComeHome must be called when the method returns or throws. That may
// be so although Kind is the same: a policy can have a call timed in place.
func (t *Thread) Ask(method *scheduler.Method) (migrated bool) {
	return t.movable() && t.call(method, false)
}

func (t *Thread) call(method *scheduler.Method, flagged bool) bool {
	m, home := t.machine, t.Kind
	t.show(scheduler.Running, t.now())
	t.view.Flagged = flagged
	d := t.check("Call", m.policy.Call(&t.view, method), scheduler.Visit)
	t.view.Flagged = false
	t.Budget -= t.debt
	t.debt = 0
	if d.Action != scheduler.Visit && t.staysOn(t.core, d) {
		return false
	}
	if d.Action == scheduler.Visit && d.Kind != home {
		t.waitFor(cores.System, m.description.Handover)
	}
	t.endSlice()
	if d.Action == scheduler.Visit {
		t.visits = append(t.visits, visit{scheduler.Visited{Method: method, Kind: d.Kind, Used: t.view.Used}, home, t.topFrame()})
		t.view.Visits++
	}
	t.travel(d, method)
	return d.Action == scheduler.Visit
}

// ComeHome ends the innermost call for which PollCall or Ask reported true.
func (t *Thread) ComeHome() {
	t.left = t.visits[len(t.visits)-1].frame
	t.endSlice()
	t.left = nil
	v := t.endVisit()
	t.homebound, t.away = v.home != t.view.Kind, v.Used.Time
	t.travel(scheduler.CallOn(v.home, "the call has ended"), v.Method)
}

func (t *Thread) endVisit() *visit {
	v := &t.visits[len(t.visits)-1]
	t.visits = t.visits[:len(t.visits)-1]
	t.view.Visits--
	v.Used = t.view.Used.Since(&v.Used)
	t.show(scheduler.Running, t.ready)
	t.machine.policy.Return(&t.view, &v.Visited)
	return v
}

// travel takes a thread whose slice has ended to d.Kind, and returns when it runs there.
func (t *Thread) travel(d scheduler.Decision, method *scheduler.Method) {
	m, c := t.machine, t.core
	if t.staysOn(c, d) {
		m.schedule(c)
	} else {
		m.send(t, d, method, t.ready)
		m.release(c)
	}
	t.handOver(m.next())
}

// staysOn reports whether a thread keeps its core after a decision.
func (t *Thread) staysOn(c *core, d scheduler.Decision) bool {
	return d.Kind == c.kind.index && (t.view.Pinned == scheduler.NoCore || t.view.Pinned == c.number)
}

// pinned returns the only core that the thread may run on, or nil.
func (t *Thread) pinned() *core {
	if t.view.Pinned == scheduler.NoCore {
		return nil
	}
	return t.machine.cores[t.view.Pinned]
}

// send takes a ready thread that has no slice and is in no queue to d.Kind. Within a kind that is no journey.
func (m *Machine) send(t *Thread, d scheduler.Decision, method *scheduler.Method, decided cores.Time) {
	if d.Kind == t.view.Kind {
		m.admit(t)
	} else {
		t.depart(d, method, decided)
	}
}

// depart sends off a thread that has no slice and is in no queue.
func (t *Thread) depart(d scheduler.Decision, method *scheduler.Method, decided cores.Time) {
	t.setOff(d, method, decided)
	t.awaitArrival()
}

// setOff starts a journey. A visit and its return count as one migration.
func (t *Thread) setOff(d scheduler.Decision, method *scheduler.Method, decided cores.Time) {
	m := t.machine
	m.view.Now = t.ready
	// Its slice may have overrun the decision, by stalls that were priced late. That must not cost it a whole tick.
	t.arrival = max(decided+m.view.TransitAt(decided, d.Kind), t.ready+m.view.MigrationCost)
	m.lastArrival = max(m.lastArrival, t.arrival)
	if m.books.open && !t.homebound {
		t.books.migrations++
		m.books.migrations++
	}
	if m.observed() {
		m.observeMigration(t, d, method, t.arrival)
	}
	if c := t.pinned(); c != nil && c.kind.index != d.Kind {
		t.view.Pinned = scheduler.NoCore
	}
	t.view.Kind, t.migrated, t.flagged = d.Kind, true, false
}

func (t *Thread) awaitArrival() {
	m := t.machine
	if m.books.open {
		t.books.transit += t.arrival - t.ready
	}
	t.become(inTransit)
	m.kinds[t.view.Kind].Arriving++
	m.setTimer(t, m.trueTime(t.arrival))
}

// recall lets the policy move the blocked threads, other than one that is waking.
func (m *Machine) recall(waking *Thread, now cores.Time) {
	for t := range m.living.all {
		if t != waking && t.state == blocked && t.movable() && t.arrival <= now {
			if d := t.place(scheduler.Blocked, max(now, t.ready)); d.Kind != t.view.Kind {
				t.setOff(d, nil, t.ready)
			}
		}
	}
}

// movable reports whether the policy has a say about the thread.
func (t *Thread) movable() bool { return !t.spec.Service && t.episode.depth == 0 }

// show brings the policy's view up to date.
func (t *Thread) show(state scheduler.State, now cores.Time) {
	m := t.machine
	t.view.State, m.view.Now, m.view.BusLoad = state, now, m.bus.Load()
}

func (t *Thread) place(state scheduler.State, now cores.Time) scheduler.Decision {
	t.show(state, now)
	d := t.check("Place", t.machine.policy.Place(&t.view), scheduler.Stay)
	if d.Kind != t.view.Kind {
		t.ready = now
	}
	return d
}

func (t *Thread) review(state scheduler.State) scheduler.Decision {
	m := t.machine
	t.show(state, t.ready)
	t.reviewLeft = endOfTime
	d := t.check("Review", m.policy.Review(&t.view), scheduler.Flag)
	t.view.Reviewed, t.flagged = t.view.Used, d.Action == scheduler.Flag
	m.observe(Reviewed, t, t.ready)
	return d
}

// check fails the run unless d is Stay, Move, PinCore or the one other action that the
// hook allows. It takes note of d's pin, cost and recheck, and returns d with Kind
// set to where the thread is to run.
func (t *Thread) check(hook string, d scheduler.Decision, allowed scheduler.Action) scheduler.Decision {
	m := t.machine
	if d.Action == scheduler.Stay || d.Action == scheduler.Flag {
		d.Kind = t.view.Kind
	}
	fault := control.Locate(&m.view, &d)
	switch {
	case d.Action > scheduler.Move && d.Action != scheduler.PinCore && d.Action != allowed:
		fault = "an action that it may not take"
	case d.Recheck < 0 || d.Cycles < 0 || d.Cycles > maxCycles:
		fault = "a Recheck or Cycles out of range"
	case fault == "":
		t.notePin(d)
		if d.Recheck > 0 {
			t.reviewLeft = min(d.Recheck, endOfTime)
		}
		if d.Cycles > 0 {
			t.debt += m.kinds[t.view.Kind].Clock.Time(float64(d.Cycles))
		}
		if d.Recall && t.view.State != scheduler.Blocked {
			m.recall(t, m.view.Now)
		}
		return d
	}
	m.refuse("for thread %q, %s answered with %s", t.view.Name, hook, fault)
	return scheduler.Decision{Kind: t.view.Kind}
}
