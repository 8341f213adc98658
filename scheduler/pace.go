package scheduler

import "github.com/herago/herago/cores"

// A pace watches the whole machine. Threads that mostly wait for one another,
// or for a lock, each seem to gain from a core of their own, yet together may
// do less than one core of the first kind would. Then they are gathered there
// for a while, and for longer each time that spreading them fails again.
type pace struct {
	kinds   []kindPace
	started cores.Time // the epoch, in the machine's time awake
	births  int64      // in this epoch

	apart    progress // in the latest epochs in which spreading did not pay
	together progress // in the latest gathering
	settled  bool     // that has been complete for a whole epoch
	until    cores.Time
	period   cores.Time
}

type kindPace struct {
	seen         Usage
	busy, blocks float64 // lately
	peak         int     // the greatest load in the last two ticks
	peakAt       cores.Time
}

const (
	epoch                   = 500 * cores.Microsecond
	leastGather, mostGather = 8 * cores.Millisecond, 256 * cores.Millisecond
	blockBytecodes          = 200 // about what it takes to block a thread and wake it
	leastEvents             = 4   // blocks and births that show that threads wait for each other
)

// A progress is how far the program got in some time.
type progress struct {
	elapsed           cores.Time
	done              float64 // the time that its work takes on the first kind
	blocks, bytecodes int64
}

func (p *progress) add(o progress) {
	*p = progress{p.elapsed + o.elapsed, p.done + o.done, p.blocks + o.blocks, p.bytecodes + o.bytecodes}
}

// over returns how many times faster p is than the threads were together, or
// than one core if that is not known. The work of blocking more often does not count.
func (p *progress) over(together *progress) float64 {
	rate, blocks := p.done/float64(p.elapsed), float64(p.blocks)/float64(p.bytecodes+1)
	if together.done > 0 {
		rate /= min(together.done/float64(together.elapsed), 1)
		blocks -= float64(together.blocks) / float64(together.bytecodes+1)
	}
	return rate * (1 - min(times(max(blocks, 0), blockBytecodes), 1))
}

func (p *pace) gathering(m *Machine) bool { return m.Now < p.until }

// hold returns how long threads have lately kept a core of a kind before they blocked.
func (p *pace) hold(kind int) cores.Time {
	return cores.Time(min((p.kinds[kind].busy+1)/(p.kinds[kind].blocks+1e-9), float64(cores.Second)))
}

func (p *pace) update(m *Machine, gather bool) {
	for kind := range p.kinds {
		k := &p.kinds[kind]
		if load := m.Kinds[kind].Load(); load >= k.peak || m.Now-k.peakAt > 2*m.MigrationTick {
			k.peak, k.peakAt = load, m.Now
		}
	}
	now := progress{elapsed: m.Now - m.Asleep - p.started}
	if now.elapsed < epoch {
		return
	}
	var away cores.Time
	for kind := range p.kinds {
		k, first := &p.kinds[kind], &m.Kinds[0]
		u := m.Kinds[kind].Used.Since(&k.seen)
		k.seen = m.Kinds[kind].Used
		k.busy, k.blocks = times(k.busy, 0.9)+float64(u.Time), times(k.blocks, 0.9)+float64(u.Blocks)
		var w work
		w.add(m, kind, &u, 0)
		now.add(progress{0, w.first + w.guessStall(first) + times(w.syscalls, float64(first.Syscall)), u.Blocks, u.Bytecodes})
		if kind != 0 {
			away += u.Time
		}
	}
	if gather {
		p.judge(m, now, away)
	}
	p.started, p.births = m.Now-m.Asleep, 0
}

// judge decides on gathering after an epoch in which other kinds than the first were busy so long.
func (p *pace) judge(m *Machine, now progress, away cores.Time) {
	if m.Now > p.until+mostGather {
		p.together = progress{}
	}
	switch {
	case p.gathering(m):
		complete := away == 0 && m.Kinds[0].Arriving == 0
		if complete && p.settled {
			if p.together.add(now); p.together.elapsed >= 2*epoch && times(p.apart.over(&p.together), margin) > 1 {
				p.until = m.Now
			}
		}
		p.settled = complete
	case away < now.elapsed/8:
	case now.over(&p.together) > 1:
		p.period = max(p.period-now.elapsed, 0)
		p.apart = progress{}
	case now.blocks+p.births > 0:
		if p.settled || p.apart.elapsed >= 4*epoch {
			p.apart, p.settled = progress{}, false
		}
		now.blocks += p.births
		if p.apart.add(now); p.apart.elapsed >= 2*epoch && p.apart.blocks >= leastEvents {
			p.gather(m)
		}
	}
}

func (p *pace) gather(m *Machine) {
	p.together, p.period = progress{}, min(max(4*p.period, leastGather), mostGather)
	p.until = m.Now + p.period
	// Ending shortly before a tick lets the threads come straight back if need be.
	if tick := m.MigrationTick; tick > 4*epoch {
		p.until += tick - p.until%tick - 3*epoch
	}
}
