package scheduler

import "fmt"

// Offload sends every task to the second kind of core. It is the baseline of
// the other policies that schedule calls.
type Offload struct{ *tasks }

// Name returns "offload".
func (Offload) Name() string { return "offload" }

// Start returns the policy with an empty history.
func (Offload) Start(m *Machine) Policy { return Offload{newTasks(m)} }

// Call sends a task to the second kind.
func (p Offload) Call(t *Thread, m *Method) Decision {
	return p.schedule(t, m, func(*record) (int, string) { return 1, "every task goes there" })
}

// FirstFree sends a task to a kind with a free core, or else to the second kind.
type FirstFree struct{ *tasks }

// Name returns "first-free".
func (FirstFree) Name() string { return "first-free" }

// Start returns the policy with an empty history.
func (FirstFree) Start(m *Machine) Policy { return FirstFree{newTasks(m)} }

// Call sends a task to the first free core.
func (p FirstFree) Call(t *Thread, m *Method) Decision {
	return p.schedule(t, m, func(*record) (int, string) {
		if kind, ok := p.firstFree(t, anyKind); ok {
			return kind, "a core is free there"
		}
		return 1, "no core is free"
	})
}

// RoundRobin sends a task to a kind with a free core. With none free, it sends
// K tasks to the second kind for each one that it sends to the first.
type RoundRobin struct {
	*tasks
	K    int
	turn int
}

// Name returns "round-robin" and the parameter.
func (p *RoundRobin) Name() string { return fmt.Sprintf("round-robin:k=%d", p.K) }

// Start returns the policy with an empty history.
func (p *RoundRobin) Start(m *Machine) Policy { return &RoundRobin{tasks: newTasks(m), K: p.K} }

// Call sends a task to the first free core, or to the kind whose turn it is.
func (p *RoundRobin) Call(t *Thread, m *Method) Decision {
	return p.schedule(t, m, func(*record) (int, string) {
		if kind, ok := p.firstFree(t, anyKind); ok {
			return kind, "a core is free there"
		}
		p.turn = (p.turn + 1) % (max(p.K, 1) + 1)
		return min(p.turn, 1), "no core is free, and it is that kind's turn"
	})
}
