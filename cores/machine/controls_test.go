package machine

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/herago/herago/cores"
	"github.com/herago/herago/scheduler"
	"pgregory.net/rapid"
)

const millisecond = cores.Millisecond

// A script is a policy whose timer calls a function.
type script struct {
	scheduler.Static
	after cores.Time
	tick  func(m *scheduler.Machine, threads []*scheduler.Thread)
}

func (s script) Start(m *scheduler.Machine) scheduler.Policy {
	m.SetTimer(s.after)
	return s
}

func (s script) Tick(m *scheduler.Machine) int {
	s.tick(m, slices.Collect(m.Threads()))
	return 0
}

func named(t *testing.T, name string, policy scheduler.Policy, options Options) *Machine {
	t.Helper()
	d, err := Load(name)
	if err != nil {
		t.Fatal(err)
	}
	m, err := New(d, policy, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(m.Close)
	return m
}

func spinners(n int, time cores.Time) []func(*Thread) {
	return slices.Repeat([]func(*Thread){func(t *Thread) { spin(t, time) }}, n)
}

func TestOrders(t *testing.T) {
	type threads = []*scheduler.Thread
	for name, c := range map[string]struct {
		orders func(*scheduler.Machine, threads)
		want   string // the cores of three threads of 3 ms, on a chip whose first kind has two
	}{
		"none":           {func(*scheduler.Machine, threads) {}, "[[0] [1] [1]]"},
		"move a running": {func(m *scheduler.Machine, t threads) { m.Move(t[1], 1, "") }, "[[0] [1 2] [1]]"},
		"move a waiting": {func(m *scheduler.Machine, t threads) { m.Move(t[2], 1, "") }, "[[0] [1] [2]]"},
		"pin elsewhere":  {func(m *scheduler.Machine, t threads) { m.Pin(t[0], 4, "") }, "[[0 4] [1] [0]]"},
		"pin to a busy":  {func(m *scheduler.Machine, t threads) { m.Pin(t[2], 1, "") }, "[[0] [1] [1]]"},
		"exchange cores": {func(m *scheduler.Machine, t threads) { m.Pin(t[0], 1, ""); m.Pin(t[1], 0, ""); m.Move(t[2], 1, "") }, "[[0 1] [1 0] [2]]"},
		"preempt":        {func(m *scheduler.Machine, t threads) { m.Preempt(t[1]) }, "[[0] [1 0] [1]]"},
	} {
		visited := make([][]int, 3)
		m := named(t, "juno", script{after: millisecond, tick: c.orders}, Options{Observe: func(e *Event) {
			if e.Type == Ran {
				visited[e.Thread.ID] = slices.Compact(append(visited[e.Thread.ID], e.Core))
			}
		}})
		if err := runAll(m, spinners(3, 3*millisecond)...); err != nil || fmt.Sprint(visited) != c.want {
			t.Errorf("%s: the threads ran on %v, want %s; %v", name, visited, c.want, err)
		}
	}
}

func TestSwapAndFrequency(t *testing.T) {
	ticks := 0
	m := named(t, "rk3588", script{after: millisecond, tick: func(m *scheduler.Machine, threads []*scheduler.Thread) {
		if ticks++; ticks == 1 {
			m.Move(threads[1], 1, "")
			m.SetTimer(millisecond)
		} else {
			m.Swap(threads[0], threads[1], "")
			m.SetFrequency(m.Cores[0].Domain, 0)
		}
	}}, Options{})
	if err := runAll(m, spinners(2, 10*millisecond)...); err != nil {
		t.Fatal(err)
	}
	// The second has 8 ms left when it comes back to a core at 1.2 of 2.3 GHz.
	threads := m.Stats().Threads
	if !near(threads[0].KindSeconds["little"], 0.008, 0.02) || !near(threads[1].KindSeconds["big"], 0.001+0.008*2.3/1.2, 0.02) {
		t.Errorf("the threads spent %v and %v", threads[0].KindSeconds, threads[1].KindSeconds)
	}
}

func TestTimerRestsWithTheCores(t *testing.T) {
	ticks := 0
	m := named(t, "juno", script{after: millisecond, tick: func(m *scheduler.Machine, _ []*scheduler.Thread) {
		ticks++
		m.SetTimer(millisecond)
	}}, Options{})
	err := runAll(m, func(t *Thread) {
		t.Block(cores.Hour)
		spin(t, 9500*cores.Microsecond)
		t.Block(cores.Never)
	})
	if err != ErrDeadlock || ticks != 10 {
		t.Errorf("%d ticks, %v", ticks, err)
	}
}

func TestBadOrdersFailTheRun(t *testing.T) {
	for want, order := range map[string]func(*scheduler.Machine, *scheduler.Thread){
		"Move was given kind 2, but the machine has kinds 0 to 1": func(m *scheduler.Machine, t *scheduler.Thread) { m.Move(t, 2, "") },
		"Pin was given core -1":                                   func(m *scheduler.Machine, t *scheduler.Thread) { m.Pin(t, scheduler.NoCore, "") },
		"Swap was given no thread":                                func(m *scheduler.Machine, t *scheduler.Thread) { m.Swap(t, nil, "") },
		"SetFrequency was given domain 9":                         func(m *scheduler.Machine, _ *scheduler.Thread) { m.SetFrequency(9, 1) },
		"SetTimer was given a time below ":                        func(m *scheduler.Machine, _ *scheduler.Thread) { m.SetTimer(-1) },
		"Queue was given kind 5":                                  func(m *scheduler.Machine, _ *scheduler.Thread) { m.Queue(5, 1) },
	} {
		policy := script{after: 1, tick: func(m *scheduler.Machine, threads []*scheduler.Thread) { order(m, threads[0]) }}
		if err := runAll(named(t, "juno", policy, Options{}), spinners(1, millisecond)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

type lastFirst struct{ scheduler.Static }

func (lastFirst) Rank(t *scheduler.Thread) int64 { return -int64(t.ID) }

func TestRankOrdersTheQueue(t *testing.T) {
	var order []int
	body := func(t *Thread) { order = append(order, t.view.ID) }
	if err := runAll(named(t, "xeon", lastFirst{}, Options{}), body, body, body, body); err != nil || !slices.Equal(order, []int{0, 3, 2, 1}) {
		t.Errorf("they ran in the order %v; %v", order, err)
	}
}

// A meddler gives orders at random, from every hook, and checks what it is shown.
type meddler struct {
	scheduler.Static
	machine *scheduler.Machine
	random  *rand.Rand
}

func (meddler) Start(m *scheduler.Machine) scheduler.Policy {
	m.SetTimer(1)
	return meddler{machine: m, random: rand.New(rand.NewPCG(m.Seed, 0))}
}

func (p meddler) meddle() {
	m, r := p.machine, p.random
	threads := slices.Collect(m.Threads())
	if len(threads) == 0 {
		return
	}
	switch t := threads[r.IntN(len(threads))]; r.IntN(8) {
	case 0:
		m.Move(t, r.IntN(len(m.Kinds)), "")
	case 1, 2:
		m.Pin(t, r.IntN(len(m.Cores)), "")
	case 3:
		m.Swap(t, threads[r.IntN(len(threads))], "")
	case 4:
		m.Preempt(t)
	case 5:
		m.SetFrequency(r.IntN(len(m.Domains)), 3*r.Float64())
	}
}

func (p meddler) Woken(_, _ *scheduler.Thread)              { p.meddle() }
func (p meddler) Blocked(*scheduler.Thread, scheduler.Wait) { p.meddle() }
func (p meddler) Exited(*scheduler.Thread)                  { p.meddle() }
func (p meddler) Idle(*scheduler.Core)                      { p.meddle() }

func (p meddler) Tick(m *scheduler.Machine) int {
	loads := make([]int, len(m.Kinds))
	for t := range m.Threads() {
		if t.Runnable() {
			loads[t.Kind]++
		}
		if t.State == scheduler.Running && (m.Cores[t.Core].Thread != t || t.Pinned != scheduler.NoCore && t.Pinned != t.Core) {
			panic(fmt.Sprintf("thread %d runs on core %d, and is pinned to %d", t.ID, t.Core, t.Pinned))
		}
	}
	for kind, load := range loads {
		if m.Kinds[kind].Load() != load {
			panic(fmt.Sprintf("kind %d has %d threads, but a load of %d", kind, load, m.Kinds[kind].Load()))
		}
	}
	p.meddle()
	m.SetTimer(cores.Time(1+p.random.IntN(100)) * cores.Microsecond)
	return 10
}

func TestAnyOrdersLoseNoWork(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		name := rapid.SampledFrom(Names()).Draw(rt, "machine")
		threads, seed := rapid.IntRange(1, 10).Draw(rt, "threads"), rapid.Uint64().Draw(rt, "seed")
		run := func() Stats {
			m := named(t, name, meddler{}, Options{Seed: seed})
			defer m.Close()
			var all []*Thread
			var paid int64
			bodies := make([]func(*Thread), threads)
			for i := range bodies {
				bodies[i] = wander(seed+uint64(i), &all, &paid)
			}
			if err := runAll(m, bodies...); err != nil || m.Stats().Bytecodes != paid {
				rt.Fatalf("%d bytecodes of %d, %v", m.Stats().Bytecodes, paid, err)
			}
			return m.Stats()
		}
		if first, again := run(), run(); !cmp.Equal(first, again) {
			rt.Fatalf("a second run differs: %s", cmp.Diff(first, again))
		}
	})
}

func TestASliceThatOverrunsAnOrderStillCatchesTheTick(t *testing.T) {
	const step = 300 * cores.Microsecond
	there := false
	policy := script{after: millisecond, tick: func(m *scheduler.Machine, threads []*scheduler.Thread) {
		if there = !there; there {
			m.Move(threads[0], 1, "")
			m.SetTimer(m.MigrationTick - 10*cores.Microsecond - m.Now)
		} else {
			m.Move(threads[0], 0, "")
		}
	}}
	m := newMachine(t, policy, Options{})
	err := runAll(m, func(t *Thread) {
		for range 20 {
			t.Pay(&cores.Charge{Time: step})
			t.Poll()
		}
	}, func(t *Thread) { spin(t, 2850*cores.Microsecond) }) // so that the timer is on time
	if s := m.Stats(); err != nil || s.Migrations != 2 || s.Seconds > (21*step).Seconds() {
		t.Errorf("%d migrations in %v s, %v", s.Migrations, s.Seconds, err)
	}
}
