package scheduler

import (
	"slices"

	"github.com/herago/herago/cores"
)

const (
	memoryShare = 0.7                    // of a wait for memory is as long on any core; the rest shrinks on one that overlaps its misses better
	leastTrust  = 16 * cores.Millisecond // a thread's stalls on a kind are trusted for this much of its time, and for half its age
)

// A forecast predicts a thread's speed on each kind. The time of its operations comes from the cost
// tables, and its stalls on a kind are guessed from those that it has now, until it has run there.
type forecast struct {
	seen    Usage
	split   cores.Split
	kinds   []kindForecast
	speed   []float64 // by kind, at its top frequency, over that on the best
	stalled float64   // the share of its time, lately
}

type kindForecast struct {
	time    float64    // that its recent work takes there
	stall   float64    // for each access, when it last ran there
	trusted cores.Time // the Used.Time up to which that holds
}

// A stint is what a thread did between two looks at it.
type stint struct {
	Usage
	split cores.Split
	kind  int
	on    []float64 // by kind: how long it would have taken there, with no other thread in its way
}

func newForecast(m *Machine) forecast {
	f := forecast{kinds: make([]kindForecast, len(m.Kinds))}
	for kind := range m.Kinds {
		f.speed = append(f.speed, m.Kinds[kind].Capacity)
	}
	return f
}

// update takes in what the thread has done since the last call. It returns nil if that is nothing.
func (f *forecast) update(t *Thread) *stint {
	if t.Used.Time == f.seen.Time {
		return nil
	}
	m := t.Machine
	s := &stint{Usage: t.Used.Since(&f.seen), kind: m.Cores[t.Core].Kind}
	for cause := range s.split {
		s.split[cause] = t.Split[cause] - f.split[cause]
	}
	f.seen, f.split = t.Used, t.Split

	// The longer a move may take to undo, the longer the past that it goes by.
	fresh := float64(s.Time) / float64(s.Time+period+max(period, m.MigrationTick)/2)
	f.predict(t, s, fresh)
	for kind := range f.kinds {
		f.kinds[kind].time = times(f.kinds[kind].time, 1-fresh) + s.on[kind] + 1
		f.speed[kind] = f.kinds[kind].time
	}
	least := slices.Min(f.speed)
	for kind, time := range f.speed {
		f.speed[kind] = least / time
	}
	f.stalled = toward(f.stalled, float64(s.Stall-s.split[cores.Sharing])/float64(s.Time-s.split[cores.Sharing]+1), fresh)
	return s
}

// predict fills in s.on.
func (f *forecast) predict(t *Thread, s *stint, fresh float64) {
	m, here := t.Machine, &f.kinds[s.kind]
	software := m.Kinds[s.kind].Software

	// What other threads and the system caused is no property of the kind. The purges of a software cache are.
	stall := s.Stall - s.split[cores.Sharing] - s.split[cores.System]
	if !software {
		stall -= s.split[cores.Coherence]
	}
	stall = max(stall, 0)
	outer := s.Usage
	outer.Stall = min(s.split[cores.Level3]+s.split[cores.Level4]+s.split[cores.Memory]+s.split[cores.TLB], stall)
	outer.Stall, outer.Syscalls = cores.Time(float64(outer.Stall)*memoryShare), 0

	accesses := float64(s.Accesses + 1)
	if here.trusted < t.Used.Time {
		fresh = 1
	}
	here.stall = toward(here.stall, float64(stall)/accesses, fresh)
	here.trusted = t.Used.Time + max(leastTrust, t.Used.Time/2)

	for kind, there := range f.kinds {
		work, guess := float64(m.WorkOn(&s.Usage, s.kind, kind)), float64(m.StallOn(&outer, s.kind, kind))
		alike := m.Kinds[kind].Software == software
		if alike { // a core that is better at the work is better at its other stalls too
			guess += float64(stall-outer.Stall) * work / float64(s.Work+1)
		}
		// Its data may fit the caches there. But its code may have changed since it was there, so the guess bounds what was learnt.
		if learnt := max(times(there.stall, accesses), guess/4); kind != s.kind && there.trusted >= t.Used.Time && (learnt < guess || !alike) {
			guess = min(learnt, 2*guess)
		}
		s.on = append(s.on, work+guess+float64(cores.Time(s.Syscalls)*m.Kinds[kind].Syscall))
	}
}
