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
		b.static += times(k.StaticWatts, float64(1000*k.Cores))
	}
	return b
}

// choose marks the kinds on which the goal lets a thread run; among those,
// sooner is better. It supposes that all active threads are like this one, and
// weighs giving them one kind alone against letting them overflow to the rest.
func (b *budget) choose(t *Thread, f *forecast, threads int) {
	if b.goal == LeastTime {
		return
	}
	m := t.Machine
	cost := func(first int, overflow bool) float64 {
		left, rate, power := max(threads, 1), 0.0, b.static
		for i := range m.Kinds {
			kind := (first + i) % len(m.Kinds)
			if n := min(left, m.Kinds[kind].Cores); i == 0 || overflow {
				left -= n
				rate += float64(n) / f.time[kind]
				power += times(float64(n), b.power[kind]) * f.recent.compute(m, kind) / f.time[kind]
			}
		}
		if b.goal == LeastEDP {
			return power / rate / rate
		}
		return power / rate
	}
	best, overflows, least := t.Kind, false, times(cost(t.Kind, false), margin)
	for kind := range f.wanted {
		for _, overflow := range []bool{false, true} {
			if c := cost(kind, overflow); c < least {
				best, overflows, least = kind, overflow, times(c, margin)
			}
		}
	}
	for kind := range f.wanted {
		f.wanted[kind] = kind == best || overflows
	}
}
