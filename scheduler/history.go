package scheduler

import (
	"fmt"

	"github.com/herago/herago/cores"
)

const untriedReason = "the method has no history there"

// History is FirstFree among the kinds on which a method has taken at most K
// times its best time. With none of them free, it picks the second kind if
// that is among them, and else the fastest.
type History struct {
	*tasks
	K float64
}

// Name returns "history" and the parameter.
func (p History) Name() string { return fmt.Sprintf("history:k=%v", p.K) }

// Start returns the policy with an empty history.
func (p History) Start(m *Machine) Policy { return History{newTasks(m), p.K} }

// Call sends a task to the first free core that suits it.
func (p History) Call(t *Thread, m *Method) Decision {
	return p.schedule(t, m, func(r *record) (int, string) {
		if kind, ok := p.untried(t, r); ok {
			return kind, untriedReason
		}
		best := 1
		for kind, mean := range r.mean {
			if mean != 0 && (r.mean[best] == 0 || mean < r.mean[best]) {
				best = kind
			}
		}
		suits := func(kind int) bool {
			return (r.mean[kind] != 0 || kind == best) && float64(r.mean[kind]) <= p.K*float64(r.mean[best])
		}
		if kind, ok := p.firstFree(t, suits); ok {
			return kind, "a core that suits the method is free there"
		}
		if suits(1) {
			best = 1
		}
		return best, "no core that suits the method is free"
	})
}

// Estimate sends a task to the kind on which its history, and those of the
// tasks that are there already, say that it will end first.
type Estimate struct{ *tasks }

// Name returns "estimate".
func (Estimate) Name() string { return "estimate" }

// Start returns the policy with an empty history.
func (Estimate) Start(m *Machine) Policy { return Estimate{newTasks(m)} }

// Call sends a task to where it will end first.
func (p Estimate) Call(t *Thread, m *Method) Decision {
	return p.schedule(t, m, func(r *record) (int, string) {
		if kind, ok := p.untried(t, r); ok {
			return kind, untriedReason
		}
		best, soonest := t.Kind, cores.Never
		for kind, end := range r.mean {
			if end == 0 && r.longest() != 0 {
				continue
			}
			if !p.free(t, kind) {
				// The core is shared, so the task also holds up those that are there, which are half done.
				k := &p.machine.Kinds[kind]
				end += (p.booked[kind] + end*cores.Time(k.Load())/2) / cores.Time(k.Cores)
			}
			if kind != t.Kind {
				end += 2*p.machine.MigrationCost + p.machine.MigrationTick/2
			}
			if end < soonest {
				best, soonest = kind, end
			}
		}
		return best, "it is predicted to end first there"
	})
}
