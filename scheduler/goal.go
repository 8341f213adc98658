package scheduler

// A Goal is what Adaptive minimises.
type Goal string

// The goals.
const (
	LeastTime   Goal = "time"
	LeastEnergy Goal = "energy"
	LeastEDP    Goal = "edp" // energy times time
)

// A budget applies a goal to a machine.
type budget struct {
	goal   Goal
	power  []float64 // by kind: of a busy core's operations, in femtojoules a picosecond
	static float64   // of the whole chip, likewise
}

func newBudget(goal Goal, m *Machine) budget {
	b := budget{goal: goal}
	for i := range m.Kinds {
		k := &m.Kinds[i]
		b.power = append(b.power, busyPower(k))
		b.static += times(k.StaticWatts, float64(k.Cores)) * 1000
	}
	return b
}

// choose marks the kinds on which the goal lets a thread run. Among those,
// sooner is better. The thrifty kind is the one where its work costs least. Any
// other is worth using when that one is full, if the time that this saves is
// worth more than the energy that it adds.
func (b *budget) choose(t *Thread, f *forecast) {
	if b.goal == LeastTime {
		return
	}
	m := t.Machine
	threads := 0
	for i := range m.Kinds {
		threads += m.Kinds[i].Load()
	}
	energy := func(kind int) float64 { return times(f.recent.compute(m, kind), b.power[kind]) }
	whole := func(kind int) float64 {
		return energy(kind) + b.static*f.time[kind]/float64(min(max(threads, 1), m.Kinds[kind].Cores))
	}
	cost := func(kind int) float64 {
		c := whole(kind)
		if b.goal == LeastEDP {
			c *= f.time[kind] / float64(min(max(threads, 1), m.Kinds[kind].Cores))
		}
		if kind == t.Kind {
			c *= margin
		}
		return c
	}
	thrifty := 0
	for kind := range f.wanted {
		if cost(kind) < cost(thrifty) {
			thrifty = kind
		}
	}
	limit := whole(thrifty)
	if b.goal == LeastEDP {
		limit *= 2
	}
	for kind := range f.wanted {
		f.wanted[kind] = kind == thrifty || threads > m.Kinds[thrifty].Cores && energy(kind) < limit
	}
}
