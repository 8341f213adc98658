package scheduler

import "github.com/herago/herago/cores"

// A pace watches the whole machine. Threads that mostly wait for one another,
// or for a lock, each seem to gain from a core of their own, yet together may
// do less than one core of the first kind would. Then they are gathered there
// for a while, and for longer each time that spreading them fails again.
type pace struct {
	seen    []Usage      // by kind
	hold    []cores.Time // by kind: how long a thread has lately kept a core
	peak    []peak       // by kind
	started cores.Time   // the epoch, in the machine's time awake
	births  int          // in this epoch
	strikes int          // epochs in a row in which spreading did not pay
	until   cores.Time   // when gathering ends
	period  cores.Time
}

// A peak is the greatest load of a kind in the last ticks.
type peak struct {
	load int
	at   cores.Time
}

const (
	epoch                     = 500 * cores.Microsecond
	leastGather, mostGather   = 4 * cores.Millisecond, 128 * cores.Millisecond
	blockBytecodes, minBlocks = 200, 4 // what blocking and waking cost; threads that share a core mostly save it
)

func (p *pace) gathering(m *Machine) bool { return m.Now < p.until }

func (p *pace) update(m *Machine, gather bool) {
	for kind := range p.peak {
		if load := m.Kinds[kind].Load(); load >= p.peak[kind].load || m.Now-p.peak[kind].at > 2*m.MigrationTick {
			p.peak[kind] = peak{load, m.Now}
		}
	}
	awake := m.Now - m.Asleep
	elapsed := awake - p.started
	if elapsed < epoch {
		return
	}
	var done, away float64
	events := int64(p.births)
	for kind := range m.Kinds {
		k := &m.Kinds[kind]
		u := k.Used.Since(&p.seen[kind])
		p.seen[kind] = k.Used
		if u.Time > 0 {
			p.hold[kind] = u.Time / cores.Time(max(u.Blocks, 1))
		}
		var w work
		w.add(m, kind, &u, 0)
		useful := 1 - min(float64(u.Blocks*blockBytecodes)/float64(u.Bytecodes+1), 1)
		worth := times(w.first+w.guessStall(&m.Kinds[0])+times(w.syscalls, float64(m.Kinds[0].Syscall)), useful)
		if done += worth; kind != 0 {
			away += float64(u.Time)
		}
		events += u.Blocks
	}
	p.started, p.births = awake, 0
	switch {
	case !gather || p.gathering(m) || away < float64(elapsed/8):
	case done > float64(elapsed):
		p.strikes = 0
		p.period = max(p.period-elapsed, 0)
	case events >= minBlocks || p.strikes > 0 && events > 0:
		if p.strikes++; p.strikes >= 2 {
			p.gather(m)
		}
	}
}

func (p *pace) gather(m *Machine) {
	p.strikes, p.period = 0, min(max(4*p.period, leastGather), mostGather)
	p.until = m.Now + p.period
	// Ending shortly before a tick lets the threads come straight back if need be.
	if tick := m.MigrationTick; tick > 4*epoch {
		p.until += tick - p.until%tick - 3*epoch
	}
}
