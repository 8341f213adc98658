package scheduler

import (
	"cmp"

	"github.com/herago/herago/cores"
)

// Adaptive predicts each thread's time on each kind of core, and moves whole
// threads, in mid-loop if need be, when the gain repays the move. It needs
// no annotations, and nothing in it is particular to a machine.
type Adaptive struct {
	Base
	Goal Goal // the zero value is LeastTime
}

// Name returns "adaptive" and the goal.
func (a Adaptive) Name() string { return "adaptive:goal=" + string(cmp.Or(a.Goal, LeastTime)) }

// Start returns a scheduler that knows nothing yet of the program.
func (a Adaptive) Start(m *Machine) Policy {
	n := len(m.Kinds)
	if n == 1 {
		return Static{}
	}
	return &adaptive{
		Adaptive: a, machine: m, budget: newBudget(cmp.Or(a.Goal, LeastTime), m),
		pace:   pace{kinds: make([]kindPace, n)},
		bids:   make([]bid, n*n),
		memory: max(m.MigrationTick/2, 16*m.MigrationCost, 300*cores.Microsecond),
	}
}

type adaptive struct {
	Adaptive
	machine *Machine
	budget  budget
	pace    pace
	bids    []bid      // by the kind that a thread is on, then by the one that it might go to
	young   *forecast  // of the latest thread to start, which a new one is taken to resemble
	memory  cores.Time // work is averaged over about this long: the longer a move binds, the longer
}

const (
	margin       = 0.95 // a move must promise this share of the time or less
	glanceCycles = 10
	reviewCycles = 300 // the cost of a forecast and a decision

	soonest, latest = 20 * cores.Microsecond, 200 * cores.Microsecond // between reviews
	longRun         = 2 * cores.Millisecond                           // a thread that runs so long is not waiting for others
	leastTurn       = 2 * cores.Millisecond
	trial           = 400 * cores.Microsecond // long enough to learn a thread's stalls
)

// A bid is the least that any thread has lately stood to lose by a move, as a ratio of times.
type bid struct {
	ratio float64
	at    cores.Time
}

func (b *bid) stale(now cores.Time) bool { return b.ratio == 0 || now-b.at > 2*latest }

func (a *adaptive) bid(from, to int) *bid { return &a.bids[from*len(a.machine.Kinds)+to] }

// forecast returns the thread's forecast, brought up to date.
func (a *adaptive) forecast(t *Thread) *forecast {
	f, ok := t.Data.(*forecast)
	if !ok {
		n := len(a.machine.Kinds)
		f = &forecast{stalls: make([]stallHistory, n), time: make([]float64, n), wanted: make([]bool, n), wokeAt: a.machine.Now}
		for kind := range f.wanted {
			f.wanted[kind] = true
		}
		t.Data = f
	}
	f.update(t, a.memory)
	if t.Used.Time > 0 {
		a.budget.choose(t, f, a.pace.threads())
	}
	a.pace.count(&f.counted, t.Kind)
	a.pace.update(a.machine, a.budget.goal != LeastEnergy)
	switch {
	case t.Used.Time == 0 && a.young != nil:
		copy(f.time, a.young.time)
	case t.Used.Time > 0 && t.Used.Time < longRun && t.ID > 0:
		a.young = f
	}
	for kind := range f.time {
		if b, ratio := a.bid(t.Kind, kind), f.price(t, kind); ratio <= b.ratio || b.stale(a.machine.Now) {
			*b = bid{ratio, a.machine.Now}
		}
	}
	t.Score = f.time[0] / (f.time[0] + f.time[1])
	return f
}

// finish adds the cost and the next review to a decision.
func (a *adaptive) finish(t *Thread, f *forecast, d Decision) Decision {
	wait := min(max(f.stretch(t)/8, soonest), latest)
	if d.Action == Move && d.Kind != t.Kind {
		f.leave(t, d.Kind)
		f.hasty = d.Reason == faster
		a.pace.count(&f.counted, d.Kind)
		wait = soonest
	} else if untilLast := a.untilTick() - soonest; t.Kind != 0 && untilLast > 0 {
		wait = min(wait, untilLast)
	}
	d.Recheck = wait
	// The idle core that asks about a waiting thread has nothing better to do.
	if t.State != Waiting || d.Action == Move && d.Kind != t.Kind {
		d.Cycles = reviewCycles
	}
	// Threads that wake one another would each hold up the rest for a tick, if each set off only when woken.
	d.Recall, a.pace.recall = a.pace.recall, false
	return d
}

// untilTick returns how much longer than its bare cost a journey to the first kind would take now.
func (a *adaptive) untilTick() cores.Time { return a.machine.Transit(0) - a.machine.MigrationCost }

// rounds returns how many turns so many threads need on the cores of a kind.
func rounds(k *Kind, threads int) float64 { return float64((threads + k.Cores - 1) / k.Cores) }

// keepsSeat reports whether a thread should stay where it is, although a core of
// another kind is idle. When threads block more often than a move can be undone,
// what counts is how many of them live on each kind, not who is running now.
func (a *adaptive) keepsSeat(t *Thread, f *forecast, kind int) bool {
	m := a.machine
	here, there, binds := &m.Kinds[t.Kind], &m.Kinds[kind], 16*m.MigrationCost+m.MigrationTick
	ratio := f.time[kind] / f.time[t.Kind]
	if t.TimedOut || ratio < 1 && (a.pace.hold(kind) >= binds || !a.pace.claimed(m, kind)) || ratio >= 1 && a.pace.hold(t.Kind) >= binds {
		return false
	}
	if m.MigrationTick == 0 {
		// A thread that has stopped waiting is what the others wait for.
		if ratio < 1 && there.Free() && f.stoppedWaiting(t, 2*binds) {
			return false
		}
		// A thread that queues holds up those that it would wake, so that outweighs the balance.
		queues := here.Load() > here.Cores || t.State != Running && !here.Free()
		all := a.pace.threads()
		return ratio*rounds(there, all) > 1 && (!queues || ratio >= rounds(here, all))
	}
	// One that has lost more here than a move can cost has had its turn, and would only end last.
	if t.Kind == 0 && there.Free() && times(float64(t.Used.Time-f.arrived), 1-ratio) > float64(binds) && a.lags(t) {
		return false
	}
	return ratio*rounds(there, a.pace.residents(kind)+1) > margin*rounds(here, max(a.pace.residents(t.Kind), 1))
}

// lags reports whether a thread has done less than the others. Barriers keep that from happening.
func (a *adaptive) lags(t *Thread) bool {
	var all int64
	for kind := range a.machine.Kinds {
		all += a.machine.Kinds[kind].Used.Bytecodes
	}
	return float64(t.Used.Bytecodes*int64(a.pace.threads())) < times(float64(all), 0.85)
}

const (
	gathered = "the threads do more together on the first kind"
	faster   = "it runs faster there"
)
