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
		a.budget.choose(t, f)
	}
	a.pace.count(&f.window)
	a.pace.update(a.machine, a.budget.goal == LeastTime)
	for kind := range f.time {
		if b, ratio := a.bid(t.Kind, kind), f.price(t, kind); t.Used.Time > 0 && (ratio <= b.ratio || b.stale(a.machine.Now)) {
			*b = bid{ratio, a.machine.Now}
		}
	}
	switch {
	case t.Used.Time == 0 && a.young != nil:
		copy(f.time, a.young.time)
	case t.Used.Time > 0 && t.Used.Time < longRun && t.ID > 0:
		a.young = f
	}
	t.Score = f.time[0] / (f.time[0] + f.time[1])
	return f
}

// finish adds the cost and the next review to a decision.
func (a *adaptive) finish(t *Thread, f *forecast, d Decision) Decision {
	wait := min(max(f.stretch(t)/8, soonest), latest)
	if d.Action == Move && d.Kind != t.Kind {
		f.leave(t, d.Kind)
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

// Review moves a running thread to the kind that suits it, or that has a core to spare.
func (a *adaptive) Review(t *Thread) Decision {
	f := a.forecast(t)
	f.noteWait(t)
	var d Decision
	for kind := range f.time {
		if kind == t.Kind {
			continue
		}
		if d.Action == Move && f.time[d.Kind] <= f.time[kind] || !f.wanted[kind] {
			continue
		}
		if reason := a.reasonToMove(t, f, kind); reason != "" {
			d = MoveTo(kind, reason)
		}
	}
	// Short turns let threads that share cores end together.
	// Hardware caches take longer to fill again.
	turn := t.Used.Time / 8
	if a.machine.Kinds[t.Kind].Software {
		turn /= 4
	}
	if t.Used.Time-f.turn >= max(leastTurn, turn) && f.stretch(t) >= leastTurn && !a.pace.gathering(a.machine) {
		f.turn, d.Yield = t.Used.Time, true
	}
	return a.finish(t, f, d)
}

// crowding returns how many times longer work takes on a kind for sharing its cores, with more threads added.
func crowding(k *Kind, more int) float64 { return max(float64(k.Load()+more)/float64(k.Cores), 1) }

// reasonToMove returns why a running thread should go to a kind now, or "".
func (a *adaptive) reasonToMove(t *Thread, f *forecast, kind int) string {
	m := a.machine
	here, there := &m.Kinds[t.Kind], &m.Kinds[kind]
	ratio, stretch := f.time[kind]/f.time[t.Kind], f.stretch(t)
	gathering := a.pace.gathering(m)
	switch {
	case gathering && kind == 0 && (there.Load() > 0 || a.untilTick() <= 2*soonest) && (stretch < longRun || ratio < 1):
		return gathered
	case kind == 0 && a.untilTick() > 2*soonest: // better to work here until just before the tick
		return ""
	case !f.wanted[t.Kind]:
		return "it uses less energy there"
	case gathering && (ratio > 0.7 || !f.knows(t, kind) && f.atWorst(t, kind) > f.time[t.Kind]):
		return ""
	}
	shared := ratio * crowding(there, 1) / crowding(here, 0)
	gains := shared < margin && times(1-shared, float64(t.Used.Time)) > float64(m.MigrationCost)
	suited := times(f.price(t, kind), margin) <= a.bid(t.Kind, kind).ratio
	switch crowded := here.Load() > here.Cores; {
	case crowded && there.Free():
		if suited && (gains || stretch >= longRun || a.cheap(stretch) || ratio < rounds(here, here.Load())) {
			return "threads wait here while a core is idle there"
		}
	case crowded:
		if gains && stretch >= leastTurn/2 {
			return "its share of a core is worth more there"
		}
	case !there.Free():
		if a.swaps(t, f, kind) {
			return "it is its turn on the faster kind"
		}
	case gains && !a.keepsSeat(t, f, kind):
		// A doubtful move is tried just before a tick, when there is a quick way back.
		if wait := a.untilTick(); f.atWorst(t, kind) < f.time[t.Kind] || kind == 0 || wait <= trial+latest && (wait > trial/2 || m.MigrationTick <= trial) {
			return "it runs faster there"
		}
	}
	return ""
}

// cheap reports whether a thread could go and come back in a small part of a stretch.
func (a *adaptive) cheap(stretch cores.Time) bool {
	return a.machine.MigrationTick == 0 && stretch > 16*a.machine.MigrationCost
}

// rounds returns how many turns so many threads need on the cores of a kind.
func rounds(k *Kind, threads int) float64 { return float64((threads + k.Cores - 1) / k.Cores) }

// keepsSeat reports whether a thread that often waits for others should stay
// where it is, although a faster core is idle. That core is likely to be wanted
// again before the move has paid, or before the tick would let the thread come back.
func (a *adaptive) keepsSeat(t *Thread, f *forecast, kind int) bool {
	m := a.machine
	there, binds := &m.Kinds[kind], 16*m.MigrationCost
	if t.Kind == 0 {
		binds += m.MigrationTick
	}
	return a.pace.hold(kind) < binds && a.pace.kinds[kind].peak >= there.Cores &&
		f.time[kind]*rounds(there, a.pace.threads()) > margin*f.time[t.Kind]
}

const gathered = "the threads do more together on the first kind"

// swaps reports whether a thread that has been on its slower kind for a while
// should queue for a faster one that is full. That sends the thread there that
// has least to lose here in exchange, so no thread lags for ever.
func (a *adaptive) swaps(t *Thread, f *forecast, kind int) bool {
	m := a.machine
	here, back := &m.Kinds[t.Kind], a.bid(kind, t.Kind)
	ratio := f.time[kind] / f.time[t.Kind]
	stayed := t.Used.Time - f.arrived
	switch {
	case ratio > 0.9 || here.Load() > here.Cores || m.Kinds[kind].Free() || m.Kinds[kind].Arriving > 0 || back.stale(m.Now) || min(f.stretch(t), a.pace.hold(kind)) < longRun:
		return false
	case kind != 0 && a.untilTick() > 2*latest: // the other could not come until the tick
		return false
	case ratio*back.ratio < 0.8: // together they gain
		return stayed >= leastTurn
	}
	return ratio*back.ratio < 1.5 && stayed >= max(leastTurn, t.Used.Time/8)
}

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
	case New:
		a.pace.births++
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
		if t.State == Woken && m.Kinds[t.Kind].Free() && a.keepsSeat(t, f, kind) {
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
	ahead = max(ahead, a.pace.threads()-k.Cores)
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
	// A thread that wakes often pays for one journey over many stretches, if it
	// picks the last of them before the tick. It expects as many as it has had here.
	if kind == 0 && float64(a.untilTick()) >= f.cycle {
		return briefly
	}
	return min(briefly, end+transit/float64(1+(t.Used.Blocks-f.blocksThen)/4))
}
