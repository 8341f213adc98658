package scheduler

import (
	"math"
	"slices"
	"testing"

	"github.com/herago/herago/cores"
)

// threeKinds returns a machine whose third kind is its second at half the speed. The second is bad at multiplying.
func threeKinds() *Machine {
	m := &Machine{Quantum: cores.Millisecond, MigrationCost: 10 * cores.Microsecond}
	for kind, k := range []struct{ scale, multiply cores.Time }{{100, 1}, {200, 8}, {400, 8}} {
		table := new(cores.Table)
		for op := range table.Time {
			table.Time[op] = k.scale
		}
		table.Time[cores.DoubleMul] *= k.multiply
		m.Kinds = append(m.Kinds, Kind{
			Cores: 2, Threads: 1, Idle: 2, Table: table, Capacity: 100 * 100 / float64(table.TypicalTime()),
			Clock: 2, Points: []Point{{GHz: 1, Energy: 0.7}, {GHz: 2, Energy: 1}}, StaticWatts: 0.01, Power: Power{BusyWatts: 1 / float64(1+8*kind)},
		})
		m.Cores = append(m.Cores, Core{Number: 2 * kind, Kind: kind, Domain: kind}, Core{Number: 2*kind + 1, Kind: kind, Domain: kind})
		m.Domains = append(m.Domains, Domain{Kind: kind, Point: 1})
	}
	return m
}

// orders notes the moves that a policy asks for.
type orders struct {
	Controls
	queued []*Thread
	moves  map[*Thread]int
}

func (o *orders) Move(t *Thread, kind int, _ string) { o.moves[t] = kind }
func (o *orders) SetFrequency(int, float64)          {}

func (o *orders) Queue(kind, _ int) []*Thread {
	return slices.DeleteFunc(slices.Clone(o.queued), func(t *Thread) bool { return t.Kind != kind })
}

// A bench is a planner on threeKinds, with threads that a test makes up.
type bench struct {
	*planner
	*orders
}

func newBench(goal Goal) bench {
	m, o := threeKinds(), &orders{moves: map[*Thread]int{}}
	m.Controls = o
	return bench{newPlanner(m, goal), o}
}

// add gives a thread with some speeds an idle core of a kind, or else queues it there.
func (b bench) add(kind int, speeds ...float64) *member {
	m := b.machine
	thread := &Thread{Machine: m, Kind: kind, State: Waiting, Priority: NormalPriority}
	if k := &m.Kinds[kind]; k.Idle > 0 {
		k.Idle--
		thread.State, thread.Core = Running, 2*kind+k.Idle
		m.Cores[thread.Core].Thread, m.Cores[thread.Core].Busy = thread, true
	} else {
		k.Waiting++
		b.queued = append(b.queued, thread)
	}
	t := b.member(thread)
	copy(t.speed, speeds)
	return t
}

func (b bench) plan() map[*Thread]int {
	b.improve()
	return b.moves
}

func micros(n float64) float64 { return n * float64(cores.Microsecond) }

func TestWorkOnKnowsEveryKind(t *testing.T) {
	m := threeKinds()
	// The same multiplications, as the counters of each kind have them.
	times := []cores.Time{1e6, 16e6, 32e6}
	for _, from := range []int{0, 1, 2} {
		u := Usage{Work: times[from], Contrast: times[m.Counterpart(from)] - times[from]}
		for to, want := range times {
			if got := m.WorkOn(&u, from, to); math.Abs(float64(got-want)) > 2 {
				t.Errorf("from kind %d to %d: %d ps, want %d", from, to, got, want)
			}
		}
	}
}

func TestWaitingForMemoryNarrowsTheGap(t *testing.T) {
	speedWith := func(stall cores.Time) float64 {
		thread := newBench(LeastTime).add(0)
		thread.Used, thread.Split[cores.Memory] = Usage{Time: 1e8 + stall, Work: 1e8, Contrast: 3e8, Stall: stall}, stall
		thread.update(thread.Thread)
		return thread.speed[1]
	}
	if computing, waiting := speedWith(0), speedWith(1e9); math.Abs(computing-0.25) > 1e-3 || waiting < 0.45 {
		t.Errorf("its speed on the slow kind is %.3f, and %.3f if it mostly waits", computing, waiting)
	}
}

func TestAThreadRemembersWhereItsDataFitted(t *testing.T) {
	speedOnSlowKind := func(hasBeenOnFast bool) float64 {
		thread := newBench(LeastTime).add(1)
		if hasBeenOnFast {
			thread.kinds[0].trusted = leastTrust // and it did not stall
		}
		thread.Used, thread.Split[cores.Memory] = Usage{Time: 14e8, Work: 4e8, Contrast: -2e8, Stall: 1e9}, 1e9
		thread.update(thread.Thread)
		return thread.speed[1]
	}
	if guessed, learnt := speedOnSlowKind(false), speedOnSlowKind(true); learnt > guessed/2 {
		t.Errorf("its speed is %.2f by a guess, and %.2f after a visit", guessed, learnt)
	}
}

func TestOnlyTheThreadAtWorkIsCritical(t *testing.T) {
	b := newBench(LeastTime)
	waiter, worker, justWoken := b.add(0), b.add(0), b.add(1)
	b.machine.Now = cores.Millisecond
	justWoken.woke = b.machine.Now - cores.Microsecond
	worker.credit(waiter)
	justWoken.credit(waiter)
	if worker.credited != micros(1000) || justWoken.credited != micros(1) {
		t.Errorf("credits of %v and %v ps", worker.credited, justWoken.credited)
	}
}

func TestRestForgivesLagButALockDoesNot(t *testing.T) {
	weightAfter := func(reason WaitReason) float64 {
		b := newBench(LeastTime)
		thread := b.add(0)
		thread.progress(micros(5000))
		b.machine.Now += 10 * cores.Millisecond
		thread.block(reason)
		b.machine.Now += 10 * cores.Millisecond
		thread.wake(thread.Thread)
		thread.weigh()
		return thread.weight
	}
	if rested, heldUp := weightAfter(ForNotify), weightAfter(ForLock); rested != 1 || heldUp != mostFactor*mostFactor {
		t.Errorf("it weighs %.2f after a rest, and %.2f after waiting for a lock", rested, heldUp)
	}
}

func TestAThreadThatOthersWaitForWeighsMore(t *testing.T) {
	b := newBench(LeastTime)
	waiter, awaited, bystander := b.add(0), b.add(0), b.add(1)
	b.machine.Now = cores.Millisecond
	awaited.credit(waiter)
	if b.census(nil); awaited.weight < 2*bystander.weight {
		t.Errorf("it weighs %.2f, and a thread that nobody waits for %.2f", awaited.weight, bystander.weight)
	}
}

func TestAShortLivedThreadIsNotSentAway(t *testing.T) {
	for life, want := range map[float64]bool{0: true, 10: false, 1000: true} {
		b := newBench(LeastTime)
		b.life = micros(life)
		b.add(0)
		b.add(0)
		if got := b.bestKind(b.member(&Thread{Machine: b.machine, State: New, Priority: NormalPriority})); (got != 0) != want {
			t.Errorf("where threads have lived for %v µs, a new one goes to kind %d", life, got)
		}
	}
}

func TestASecondHardwareThreadAddsItsYield(t *testing.T) {
	p := planner{machine: &Machine{Kinds: []Kind{{Cores: 4, Threads: 2}}}, yield: 0.5}
	for load, want := range map[int]float64{1: 1, 2: 2, 3: 2.5, 4: 3, 8: 3} {
		if got := float64(load) * p.share(0, load); math.Abs(got-want) > 1e-9 {
			t.Errorf("%v threads do the work of %v cores, want %v", load, got, want)
		}
	}
}

func TestAThreadLeavesAQueueOnlyIfTheWaitPaysForTheJourney(t *testing.T) {
	for burst, want := range map[float64]int{20: 0, 500: 1} {
		b := newBench(LeastTime)
		for range 3 {
			b.add(0, 1, 0.4, 0.2).burst = micros(burst)
		}
		if moves := b.plan(); len(moves) != want {
			t.Errorf("with bursts of %v µs, %d threads move, want %d", burst, len(moves), want)
		}
	}
}

func TestTheThreadThatGainsMostTakesAFastCore(t *testing.T) {
	b := newBench(LeastTime)
	b.add(0, 1, 0.3, 0.1)
	indifferent, keen := b.add(0, 1, 0.9, 0.1), b.add(1, 1, 0.3, 0.1)
	b.add(1, 1, 0.9, 0.1)
	if moves := b.plan(); len(moves) != 2 || moves[indifferent.Thread] != 1 || moves[keen.Thread] != 0 {
		t.Errorf("the moves are %v", moves)
	}
}

func TestEqualThreadsStayUntilOneLags(t *testing.T) {
	for behind, want := range map[float64]int{100: 0, 3000: 2} {
		b := newBench(LeastTime)
		for kind := range 4 {
			b.add(kind/2, 1, 0.5, 0.1).worked = micros(10_000)
		}
		b.member(b.machine.Cores[2].Thread).worked -= micros(behind)
		b.machine.Now = 10 * cores.Millisecond
		if moves := b.plan(); len(moves) != want {
			t.Errorf("with one %v µs behind, %d threads move, want %d", behind, len(moves), want)
		}
	}
}

func TestAKindWithATickIsEnteredJustBeforeOne(t *testing.T) {
	for now, want := range map[cores.Time]int{cores.Millisecond: 0, 3980 * cores.Microsecond: 1} {
		b := newBench(LeastTime)
		b.machine.MigrationTick, b.machine.Now = 4*cores.Millisecond, now
		b.add(1, 1, 0.3, 0.1)
		if moves := b.plan(); len(moves) != want {
			t.Errorf("at %v s, %d threads move, want %d", now.Seconds(), len(moves), want)
		}
	}
}

func TestTheBudgetFindsTheBestPoints(t *testing.T) {
	for _, goal := range []Goal{LeastEnergy, LeastEDP} {
		for _, threads := range []float64{1, 2.5, 4, 20} {
			b := newBench(goal).budget
			b.tune(nil, threads)
			d := b.demandOf(nil, threads)
			for n := range 27 {
				points := []int{n%3 - 1, n/3%3 - 1, n/9 - 1}
				if b.measure(d, points) < (1-margin)*b.measure(d, b.points) {
					t.Errorf("%s with %v threads: %v is better than %v", goal, threads, points, b.points)
				}
			}
		}
	}
}
