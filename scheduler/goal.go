package scheduler

import (
	"cmp"
	"math"
	"slices"

	"github.com/herago/herago/cores"
)

// A Goal is what Adaptive minimises.
type Goal string

// The goals.
const (
	LeastTime   Goal = "time"
	LeastEnergy Goal = "energy"
	LeastEDP    Goal = "edp" // energy times time
)

const (
	closed = -1 // stands for the point of a kind that is not to be used; it rests at its lowest
	future = 8  // a run is expected to do so many times the work that it has done

	// A run is taken to have begun with so long on a core of the first kind. Else a start
	// on one thread would crawl on the thriftiest core, however costly the rest turns out.
	prelude = horizon / 2
)

// A budget gives each kind the frequency that serves a goal best, or closes it. Threads are then scheduled for time on what is open.
type budget struct {
	machine *Machine
	goal    Goal
	points  []int     // by kind
	pace    []float64 // by kind: the speed of the program's work at that point, over that at the top one

	threads     float64    // that have lately wanted a core
	rate, watts float64    // of the chip, as predicted for those points
	done, spent float64    // the sums of those so far
	until       cores.Time // by the time that the program was awake

	time, stalled float64 // lately: the threads' time at the top frequency, and the part of it that no frequency shortens
}

func newBudget(goal Goal, m *Machine) *budget {
	b := &budget{machine: m, goal: goal, spent: m.Kinds[0].Power.BusyWatts * prelude}
	for kind := range m.Kinds {
		b.points, b.pace = append(b.points, len(m.Kinds[kind].Points)-1), append(b.pace, 1)
	}
	b.tune(nil, 1)
	return b
}

func (b *budget) open(kind int) bool { return b.points[kind] != closed }

// count takes in what a thread has done.
func (b *budget) count(t *Thread, s *stint) {
	if b.goal == LeastTime {
		return
	}
	m, k := b.machine, &b.machine.Kinds[s.kind]
	clock := k.Points[m.Domains[m.Cores[t.Core].Domain].Point].GHz / float64(k.Clock)
	stalled := float64(s.split[cores.Level3] + s.split[cores.Level4] + s.split[cores.Memory] + s.split[cores.Coherence])
	b.time, b.stalled = b.time+times(float64(s.Time)-stalled, clock)+stalled, b.stalled+stalled
}

// at returns the pace of a kind at a point, what a core there draws for being busy, and what the whole kind draws anyway.
func (b *budget) at(kind, point int) (pace, busyWatts, idleWatts float64) {
	k := &b.machine.Kinds[kind]
	p := k.Points[max(point, 0)]
	clock, bound, asleep := p.GHz/float64(k.Clock), b.stalled/(b.time+1), 1.0
	if k.Power.SleepAfter > 0 {
		asleep = k.Power.SleepShare
	}
	busyWatts = times(k.Power.BusyWatts, clock) + times(k.StaticWatts*float64(k.Threads), 1-asleep)
	return 1 / ((1-bound)/clock + bound), times(busyWatts, p.Energy), times(k.StaticWatts*asleep*float64(k.Cores), p.Energy)
}

// A demand is the threads that want a core, all taken to be like their mean.
type demand struct {
	threads float64
	speeds  []float64 // by kind
	order   []int     // the kinds, from the fastest
}

func (b *budget) demandOf(active []*member, threads float64) *demand {
	d := &demand{threads: threads, speeds: newForecast(b.machine).speed}
	for kind := range d.speeds {
		for i, t := range active {
			d.speeds[kind] = toward(d.speeds[kind], t.speed[kind], 1/float64(i+1))
		}
		d.order = append(d.order, kind)
	}
	slices.SortStableFunc(d.order, func(x, y int) int { return cmp.Compare(d.speeds[y], d.speeds[x]) })
	return d
}

// output returns the rate and the power of the chip when the threads fill the open kinds in order.
func (b *budget) output(d *demand, points []int) (rate, watts float64) {
	left := d.threads
	for _, kind := range d.order {
		pace, busyWatts, idleWatts := b.at(kind, points[kind])
		if watts += idleWatts; points[kind] != closed {
			busy := min(left, float64(b.machine.Kinds[kind].Whole()))
			left, rate, watts = left-busy, rate+times(busy, d.speeds[kind]*pace), watts+times(busy, busyWatts)
		}
	}
	return rate, watts
}

// measure returns what the goal minimises. The product is that of the whole run, most of which is taken to lie ahead.
func (b *budget) measure(d *demand, points []int) float64 {
	rate, watts := b.output(d, points)
	switch {
	case rate == 0:
		return math.Inf(1)
	case b.goal == LeastEnergy:
		return watts / rate
	}
	rest := (times(future, b.done) + horizon) / rate
	return (b.spent + times(watts, rest)) * (prelude + float64(b.machine.Now) + rest)
}

// descend improves the point of one kind at a time, from some kind on, and returns the measure.
func (b *budget) descend(d *demand, points []int, first int) (least float64) {
	least = b.measure(d, points)
	for i := range 2 * len(points) {
		kind := (first + i) % len(points)
		best := points[kind]
		for points[kind] = closed; points[kind] < len(b.machine.Kinds[kind].Points); points[kind]++ {
			if measure := b.measure(d, points); measure < least {
				best, least = points[kind], measure
			}
		}
		points[kind] = best
	}
	return least
}

// tune sets the frequencies for so many threads, which are like the active ones. It searches from the present points, and from each kind alone.
func (b *budget) tune(active []*member, threads float64) {
	if b.goal == LeastTime {
		return
	}
	// Swinging between a fast setting and a thrifty one gives a worse product than either, so demand is followed slowly.
	m := b.machine
	b.threads = toward(b.threads, threads, float64(period)/float64(period+m.Now/4))
	d := b.demandOf(active, b.threads)
	passed := float64(m.Now - m.Asleep - b.until)
	b.done, b.spent, b.until = b.done+times(b.rate, passed), b.spent+times(b.watts, passed), m.Now-m.Asleep

	least := b.descend(d, b.points, 0) * (1 - margin/2)
	for kind := range m.Kinds {
		points := slices.Repeat([]int{closed}, len(m.Kinds))
		points[kind] = 0
		if measure := b.descend(d, points, kind); measure < least {
			least, b.points = measure, points
		}
	}
	b.rate, b.watts = b.output(d, b.points)
	for i, domain := range m.Domains {
		point := b.points[domain.Kind]
		b.pace[domain.Kind], _, _ = b.at(domain.Kind, point)
		m.SetFrequency(i, m.Kinds[domain.Kind].Points[max(point, 0)].GHz)
	}
	b.time, b.stalled = b.time/2, b.stalled/2
}
