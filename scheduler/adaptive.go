package scheduler

import (
	"cmp"
	"slices"

	"github.com/herago/herago/cores"
)

// Adaptive maximises the sum, over the threads, of speed times weight.
//
//   - A thread's speed on each kind is predicted from its counters (speed.go).
//   - Its weight says how critical it is (weight.go).
//   - A move is made if what it adds to the sum, for as long as that should last, is more than it costs (plan.go).
//
// Threads that only hinder each other are gathered on one core (gather.go).
// A goal other than time chooses the kinds that may be used, and their frequencies (goal.go).
type Adaptive struct {
	Base
	Goal Goal // the zero value is LeastTime
}

const (
	period         = 200 * cores.Microsecond // between plans
	horizon        = float64(10 * period)    // the longest that things are expected to stay as they are
	margin         = 0.05                    // a change must promise this share more
	decisionCycles = 50                      // for each thread that is placed, or planned for
)

// Name returns "adaptive" and the goal.
func (a Adaptive) Name() string { return "adaptive:goal=" + string(cmp.Or(a.Goal, LeastTime)) }

// Start returns a scheduler that knows nothing yet of the program.
func (a Adaptive) Start(m *Machine) Policy {
	if a.Goal = cmp.Or(a.Goal, LeastTime); len(m.Kinds) == 1 && a.Goal == LeastTime {
		return Static{}
	}
	m.SetTimer(period)
	return &adaptive{Adaptive: a, planner: newPlanner(m, a.Goal), team: newTeam(m)}
}

type adaptive struct {
	Adaptive
	*planner
	team    team
	blocker *member // the latest thread to block
}

// times is a product that no host fuses with an addition, which would round differently.
func times(a, b float64) float64 { return float64(a * b) }

// toward moves a running mean a share of the way to a sample.
func toward(mean, sample, share float64) float64 { return mean + times(sample-mean, share) }

// observe takes in what a thread has done since it was last looked at.
func (a *adaptive) observe(thread *Thread) *member {
	t := a.member(thread)
	if s := t.update(thread); s != nil {
		t.progress(times(float64(s.Time-s.split[cores.Sharing]), a.speed(t, s.kind)))
		a.team.count(s)
		a.budget.count(thread, s)
	}
	return t
}

// Place sends a thread that wants a core to the kind where it adds most.
func (a *adaptive) Place(thread *Thread) Decision {
	t := a.observe(thread)
	if a.team.gathered() {
		return a.gathering(t)
	}
	d := MoveTo(a.bestKind(t), "it gains more there than the move costs")
	if t.State == Woken && d.Kind == t.Kind && a.machine.Kinds[t.Kind].Idle == 0 {
		a.preemptFor(t)
	}
	if t.State != Waiting {
		d.Cycles = decisionCycles
	}
	return d
}

// Rank gives a thread a start of as many quanta in the queue as its stake, so that none waits for ever.
func (a *adaptive) Rank(thread *Thread) int64 {
	t := a.member(thread)
	t.weigh()
	return int64(a.machine.Now) - int64(times(t.stake(), float64(a.machine.Quantum)))
}

// Blocked ends a thread's burst.
func (a *adaptive) Blocked(thread *Thread, why Wait) {
	a.blocker = a.observe(thread)
	a.blocker.block(why.Reason)
	if why.Reason == ForLock && why.Owner != nil {
		a.member(why.Owner).takeLock()
	}
	if why.Reason != ForTime {
		a.team.blocks++
	}
}

// Woken credits the thread that was waited for.
func (a *adaptive) Woken(thread, waker *Thread) {
	if waker != nil {
		a.member(waker).credit(a.member(thread))
	}
	a.member(thread).wake(waker)
}

// Exited notes what new threads are likely to be like.
func (a *adaptive) Exited(thread *Thread) {
	t := a.observe(thread)
	a.life, a.speeds = blend(a.life, t.done), t.speed
}

// Idle offers a core to the running threads of other kinds.
func (a *adaptive) Idle(c *Core) {
	if a.team.gathered() {
		return
	}
	t := a.filler(c.Kind)
	if t == nil {
		return
	}
	// If the kind will be full again, the thread that has left the core takes the other's place, and so travels while it waits.
	if b := a.blocker; b != nil && b.Core == c.Number && b.State == Blocked && b.reason != ForLock && b.reason != ForTime &&
		a.crowd > float64(a.machine.Kinds[c.Kind].Cores+1) && a.reachable(t.Kind) {
		a.machine.Move(b.Thread, t.Kind, "it makes room while it waits")
	}
	a.apply(a.observe(t.Thread), c.Kind, "a better core has fallen idle")
}

// Tick makes a plan. Plans are timed so that one comes just before each migration tick.
func (a *adaptive) Tick(m *Machine) (cycles int) {
	const lead = period / 20
	m.SetTimer((m.Transit(0)-m.MigrationCost+period/2-lead)%period + period/2)
	a.census(nil)
	for _, t := range a.active {
		a.observe(t.Thread)
	}
	a.budget.tune(a.active, max(a.survey(), a.crowd, 1))
	if a.judge(); !a.team.gathered() {
		a.improve()
	}
	return decisionCycles * len(a.active)
}

// PlaceCollector takes the fastest cores that the goal allows.
func (a *adaptive) PlaceCollector(m *Machine, threads int) []int {
	crew := slices.DeleteFunc(m.ByWorth(), func(core int) bool { return !a.budget.open(m.Cores[core].Kind) })
	return crew[:min(threads, len(crew))]
}
