package machine

import "github.com/herago/herago/cores"

// Drain prices the misses in the Front's log and empties it.
func (t *Thread) Drain() {
	if t.episode.depth > 0 {
		t.Front.Logged = 0
	} else {
		t.drain()
	}
}

func (t *Thread) drain() {
	if c := t.core; c.front.Logged != 0 {
		t.wait(c.memory.Drain())
	}
}

func (t *Thread) wait(stall cores.Time) {
	t.live.Budget -= stall
	t.stall += stall
}

// Purge empties a software cache, as a lock, an unlock or a volatile read must.
func (t *Thread) Purge() {
	if t.episode.depth > 0 {
		t.Front.Dirty = 0
	} else {
		t.wait(t.core.memory.Purge())
	}
}

// Touch passes a native method's access to a range of an object through the
// caches. The offset counts from the start of the object. A zero ref stands
// for memory outside the heap.
func (t *Thread) Touch(ref uint32, offset, bytes int64, store bool) {
	if t.episode.depth == 0 && bytes > 0 {
		stall, accesses := t.core.memory.Touch(ref, offset, bytes, store)
		t.wait(stall)
		t.Tally.Memory += cores.Pack(uint32(accesses), 0)
	}
}

// Syscall charges for a system call that moves so many bytes. A core with a
// software cache cannot make one: it asks the machine's first core and waits.
func (t *Thread) Syscall(bytes int64) {
	if t.episode.depth > 0 {
		return
	}
	m, k := t.machine, t.core.kind
	server := m.cores[0]
	copying := server.kind.Clock.Time(float64(max(bytes, 0)) * m.description.System.CallByteCycles)
	t.syscalls++
	if k.Software && k != server.kind {
		work := server.kind.Syscall + copying
		if server.thread == nil {
			server.time = max(server.time, t.now()) + work
		} else {
			server.debt += work
		}
		m.horizon = max(m.horizon, server.time+server.debt)
		m.recordService(Served, t, server, work)
	}
	t.wait(k.Syscall + copying)
}

// BeforeCollection must be called before objects move or die, as the logs of
// the caches refer to them. Only the running core's log can hold anything.
func (t *Thread) BeforeCollection() { t.drain() }

// Collected charges for a collection that left so many bytes alive. All cores
// stop while the first does the work, and software caches are purged.
func (t *Thread) Collected(liveBytes int64) {
	m := t.machine
	system, server := &m.description.System, m.cores[0]
	pause := server.kind.Clock.Time(system.CollectCycles + float64(float64(liveBytes)*system.CollectByteCycles))
	t.restartSlice(func() {
		start := max(m.horizon, server.time+server.debt)
		m.horizon, server.debt, m.busy = start+pause, 0, m.busy[:0]
		for _, c := range m.cores {
			c.time = m.horizon
			c.memory.Purge()
			if c.thread != nil && c.thread != t {
				m.schedule(c)
			}
		}
		m.view.Asleep += pause
		m.recordService(Collected, t, server, pause)
		if m.books.open {
			m.books.collections++
			m.books.collecting += pause
		}
	})
}
