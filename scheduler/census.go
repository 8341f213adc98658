package scheduler

// A planner knows how the threads stand on the kinds. Here it finds that out; in plan.go it moves them.
type planner struct {
	machine *Machine
	budget  *budget
	active  []*member // at the last census: those that ran, or were soon to
	pools   []pool    // by kind
	yield   float64   // what a second hardware thread adds to a core
	fair    fairClock

	crowd, sampled float64 // how many threads a thread usually finds wanting cores, and the weight of the samples behind that

	// A new thread is expected to be like those that have ended.
	life   float64   // their usual last burst, which for most is the only one
	speeds []float64 // of the latest
}

// A pool is the threads of one kind.
type pool struct {
	load, counted int
	mean          float64 // of their values there
	soonest       float64 // until one of those that run is expected to block
}

// A member is what a planner knows of a thread.
type member struct {
	*Thread
	forecast
	rhythm
	moved bool // by the plan that is being made
}

func newPlanner(m *Machine, goal Goal) *planner {
	return &planner{machine: m, budget: newBudget(goal, m), pools: make([]pool, len(m.Kinds)), fair: fairClock{machine: m, pace: 1}}
}

func (p *planner) member(thread *Thread) *member {
	t, ok := thread.Data.(*member)
	if !ok {
		t = &member{Thread: thread, forecast: newForecast(p.machine)}
		t.rhythm = rhythm{woke: p.machine.Now, burst: p.life, fair: &p.fair, start: p.fair.now()}
		copy(t.speed, p.speeds)
		thread.Data = t
	}
	return t
}

func (p *planner) speed(t *member, kind int) float64 {
	return times(t.speed[kind], p.budget.pace[kind])
}

func (p *planner) value(t *member, kind int) float64 { return times(t.weight, p.speed(t, kind)) }

// share returns how much of a whole core each of so many threads gets on a kind.
func (p *planner) share(kind, load int) float64 {
	k := &p.machine.Kinds[kind]
	if load <= k.Whole() {
		return 1
	}
	return (float64(k.Whole()) + times(float64(min(load, k.Cores)-k.Whole()), p.yield)) / float64(load)
}

// pace returns a thread's speed on a kind among the threads that are there now.
func (p *planner) pace(t *member, kind int) float64 {
	return times(p.speed(t, kind), p.share(kind, p.pools[kind].load))
}

// crowded reports whether there are usually more threads than a kind has whole cores.
func (p *planner) crowded(kind int) bool { return p.crowd > float64(p.machine.Kinds[kind].Whole()) }

// census weighs the threads that run, the heads of the queues, and one that is being placed, if any.
func (p *planner) census(placing *member) {
	m := p.machine
	p.active, p.yield = p.active[:0], SiblingYield
	for i := range m.Cores {
		if t := m.Cores[i].Thread; t != nil && t.State == Running {
			p.active = append(p.active, p.member(t))
		}
	}
	for kind := range m.Kinds {
		k := &m.Kinds[kind]
		if p.pools[kind] = (pool{load: k.Load(), soonest: horizon}); k.Waiting > 0 {
			for _, t := range m.Queue(kind, k.Cores) {
				p.active = append(p.active, p.member(t))
			}
		}
	}
	if placing != nil && placing.State != Waiting {
		p.active = append(p.active, placing)
		p.pools[placing.Kind].load++
	}
	for _, t := range p.active {
		t.weigh()
		pool := &p.pools[t.Kind]
		t.moved, pool.counted = false, pool.counted+1
		pool.mean = toward(pool.mean, p.value(t, t.Kind), 1/float64(pool.counted))
		p.yield = max(p.yield, t.stalled) // one hardware thread works while the other stalls
		if t.State == Running {
			pool.soonest = min(pool.soonest, t.remaining()/p.speed(t, t.Kind))
		}
	}
}

// survey adds the last census to what is usual. It returns the number of threads that want a core.
func (p *planner) survey() (runnable float64) {
	if len(p.active) == 0 {
		return 0
	}
	for _, pool := range p.pools {
		runnable += float64(pool.load)
	}
	// A sample counts once for each thread that sees it.
	p.sampled = toward(p.sampled, 0, float64(period)/float64(3*period+p.machine.MigrationTick/2)) + runnable
	p.crowd = toward(p.crowd, runnable, runnable/p.sampled)
	pace := 0.0
	for _, t := range p.active {
		pace += p.pace(t, t.Kind)
	}
	p.fair.setPace(pace / float64(len(p.active)))
	return runnable
}
