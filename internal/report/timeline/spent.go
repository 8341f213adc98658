package timeline

import (
	"github.com/herago/herago/cores"
	"github.com/herago/herago/cores/machine"
)

// A Use is something that a thread's time goes on.
type Use int

// The uses.
const (
	Compute     Use = iota
	CacheMisses     // stalls of a core with hardware caches
	DMA             // stalls of a core with a software cache
	SystemCalls
	Migration
	Collection // it was ready, but the world was stopped
	Queueing   // it was ready, but had no core
	Blocked    // it slept, or waited for another thread

	NumUses
)

var useNames = [NumUses]string{"compute", "cache misses", "DMA", "system calls", "migration", "collection", "waiting for a core", "blocked"}

func (u Use) String() string { return useNames[u] }

// Spent divides a thread's time, up to the end of its last slice. Thinning does not affect it.
type Spent struct {
	Name  string
	Times [NumUses]cores.Time

	end cores.Time
}

// Active returns the time for which the thread was not blocked.
func (s *Spent) Active() (sum cores.Time) {
	for _, time := range s.Times[:Blocked] {
		sum += time
	}
	return sum
}

// Threads returns how each thread spent its time, in the order of their creation.
func (r *Run) Threads() (threads []Spent) {
	for _, t := range r.threads {
		if t != nil && t.Active() > 0 {
			s := t.Spent
			s.Times[Blocked] = max(s.end-t.ready-s.Active(), 0)
			threads = append(threads, s)
		}
	}
	return threads
}

func (r *Run) spend(t *thread, e *machine.Event) {
	kind, stalls := &e.Thread.Machine.Kinds[e.Thread.Kind], CacheMisses
	if kind.Software {
		stalls = DMA
	}
	calls := min(cores.Time(e.Used.Syscalls)*kind.Syscall, e.Used.Stall)
	t.Times[Compute] += e.Used.Time - e.Used.Stall
	t.Times[stalls] += e.Used.Stall - calls
	t.Times[SystemCalls] += calls

	ready, stopped := e.Start-e.Queued, cores.Time(0)
	if r.pauseEnd > ready {
		stopped = min(r.paused-t.paused, e.Queued)
	}
	t.Times[Collection] += stopped
	t.Times[Queueing] += e.Queued - stopped
	t.ready, t.end, t.paused = min(t.ready, ready), e.End, r.paused
}
