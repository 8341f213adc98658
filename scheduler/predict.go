package scheduler

import "github.com/herago/herago/cores"

// Predict estimates how long work that ran on one kind of core would take on a
// core of another: its operations by the cost tables, and its stalls by a guess.
func (m *Machine) Predict(u *Usage, from, to int) cores.Time {
	if from == to {
		return u.Time
	}
	var w work
	w.add(m, from, u, 0)
	k := &m.Kinds[to]
	return cores.Time(w.compute(m, to) + w.guessStall(k) + times(w.syscalls, float64(k.Syscall)))
}
