package scheduler

import "github.com/herago/herago/cores"

// A pace watches the whole machine. Threads that mostly wait for one another,
// or for a lock, each seem to gain from a core of their own, yet together may
// do less than one core of the first kind would. Then they are gathered there
// for a while, and for longer each time that spreading them fails again.
type pace struct {
	kinds   []kindPace
	started cores.Time // the epoch, in the machine's time awake
	epochs  int

	window int // threads are counted in windows of a few epochs

	apart    progress // in the latest epochs in which spreading did not pay
	together progress // in the latest gathering
	acted    bool     // on apart
	recall   bool     // gathering has just begun
	until    cores.Time
	period   cores.Time
}

type kindPace struct {
	seen         Usage
	busy, blocks float64 // lately
	full         float64 // the share of looks at which it had no idle core
	counted      [2]int  // the threads last seen here in an even window, and in an odd one
}

const (
	epoch                   = 500 * cores.Microsecond
	leastGather, mostGather = 8 * cores.Millisecond, 256 * cores.Millisecond
	blockBytecodes          = 700 // about what it takes to block a thread and wake it
	mostWaste               = 0.4 // of the work, at most this share is put down to blocking
	leastBlocks             = 4   // so many show that threads wait for each other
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

// over returns how many times faster p is than the threads were together. If
// that is not known, it takes one core of the first kind, or all of them if the
// threads block very often. The work of blocking more often does not count.
func (p *progress) over(together *progress, first *Kind) float64 {
	blocks := float64(p.blocks) / float64(p.bytecodes+1)
	base := 1 + times(float64(first.Cores-1), min(blocks*8*blockBytecodes, 1))
	if together.done > 0 {
		base = min(together.done/float64(together.elapsed), float64(first.Cores))
		blocks -= float64(together.blocks) / float64(together.bytecodes+1)
	}
	return p.done / float64(p.elapsed) / base * (1 - min(times(max(blocks, 0), blockBytecodes), mostWaste))
}

func (p *pace) gathering(m *Machine) bool { return m.Now < p.until }

// A stamp says where and when a thread was last counted.
type stamp struct {
	kind, window int
	valid        bool
}

// count notes that a thread is active on a kind.
func (p *pace) count(s *stamp, kind int) {
	if s.valid && s.window >= p.window-1 {
		p.kinds[s.kind].counted[s.window%2]--
	}
	*s = stamp{kind, p.window, true}
	p.kinds[kind].counted[p.window%2]++
}

// residents returns how many threads have lately been active on a kind.
func (p *pace) residents(kind int) int { return p.kinds[kind].counted[0] + p.kinds[kind].counted[1] }

// claimed reports whether the threads that live on a kind need all its cores.
func (p *pace) claimed(m *Machine, kind int) bool {
	return p.residents(kind) >= m.Kinds[kind].Cores && (kind == 0 || p.kinds[kind].full > 0.25)
}

// threads returns how many have been on all kinds.
func (p *pace) threads() (n int) {
	for kind := range p.kinds {
		n += p.residents(kind)
	}
	return n
}

// hold returns how long threads have lately kept a core of a kind before they blocked.
func (p *pace) hold(kind int) cores.Time {
	return cores.Time(min((p.kinds[kind].busy+1)/(p.kinds[kind].blocks+1e-9), float64(cores.Second)))
}

func (p *pace) update(m *Machine, gather bool) {
	for kind := range p.kinds {
		k := &p.kinds[kind]
		if k.full = times(k.full, 0.99); !m.Kinds[kind].Free() {
			k.full += 0.01
		}
	}
	now := progress{elapsed: m.Now - m.Asleep - p.started}
	if now.elapsed < epoch {
		return
	}
	var busy, away cores.Time
	for kind := range p.kinds {
		k, first := &p.kinds[kind], &m.Kinds[0]
		u := m.Kinds[kind].Used.Since(&k.seen)
		k.seen = m.Kinds[kind].Used
		k.busy, k.blocks = times(k.busy, 0.9)+float64(u.Time), times(k.blocks, 0.9)+float64(u.Blocks)
		var w work
		w.add(m, kind, &u, 0)
		now.add(progress{0, w.first + w.guessStall(first) + times(w.syscalls, float64(first.Syscall)), u.Blocks, u.Bytecodes})
		if busy += u.Time; kind != 0 {
			away += u.Time
		}
	}
	if gather {
		p.judge(m, now, busy, away)
	}
	p.started = m.Now - m.Asleep
	if p.epochs++; p.epochs%4 == 0 {
		p.window++
		for kind := range p.kinds {
			p.kinds[kind].counted[p.window%2] = 0
		}
	}
}

// judge decides on gathering after an epoch in which cores were busy so long, in all and away from the first kind.
func (p *pace) judge(m *Machine, now progress, busy, away cores.Time) {
	if m.Now > p.until+mostGather {
		p.together = progress{}
	}
	switch {
	case p.gathering(m):
		// An epoch in which the first kind stood idle was spent waiting for the tick.
		if away == 0 && m.Kinds[0].Arriving == 0 && busy > now.elapsed*9/10 {
			if p.together.add(now); p.together.elapsed >= 2*epoch && times(p.apart.over(&p.together, &m.Kinds[0]), margin) > 1 {
				p.until = m.Now
			}
		}
	case away < now.elapsed/8:
	case now.over(&p.together, &m.Kinds[0]) > 1:
		p.period = max(p.period-now.elapsed, 0)
		p.apart = progress{}
	case now.blocks > 0:
		if p.acted || p.apart.elapsed >= 4*epoch+m.MigrationTick {
			p.apart, p.acted = progress{}, false
		}
		// Slow progress is better than none, so the threads set off only shortly before a tick.
		if p.apart.add(now); p.apart.elapsed >= 2*epoch && p.apart.blocks >= leastBlocks && m.Transit(0)-m.MigrationCost <= max(now.elapsed, epoch)*9/8 {
			p.gather(m)
		}
	}
}

func (p *pace) gather(m *Machine) {
	p.together, p.acted, p.period = progress{}, true, min(max(4*p.period, leastGather), mostGather)
	p.until, p.recall = m.Now+p.period, true
	// Ending shortly before a tick lets the threads come straight back if need be.
	if tick := m.MigrationTick; tick > 4*epoch {
		p.until += tick - p.until%tick - 5*epoch/2
	}
}
