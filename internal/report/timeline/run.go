package timeline

import (
	"fmt"
	"strconv"

	"github.com/herago/herago/cores"
	"github.com/herago/herago/cores/machine"
	"github.com/herago/herago/scheduler"
)

// A Run is the Recorder of a machine's events.
type Run struct {
	*Recorder

	machine    *machine.Description
	firstLanes []int // by kind
	threads    []*thread
	causes     map[cause]int
	recent     [machine.Back + 1]recentCause // by leg; it saves most look-ups
	paused     cores.Time                    // for all collections so far
	pauseEnd   cores.Time
}

type thread struct {
	Spent
	activity int
	name     string
	ready    cores.Time // when it first was
	paused   cores.Time // Run.paused, when it last ran
	journey  Move       // kept until it is known where the thread goes on
	arriving bool
}

type cause struct {
	from, to int
	reason   string
	method   *scheduler.Method
}

type recentCause struct {
	cause
	index int
}

// The activities that every Run has.
const (
	collecting = iota
	serving
)

// A policy may word each reason anew, so only so many are told apart.
const maxCauses = 1024

// NewRun returns a Run for a machine, with a limit as for New.
func NewRun(d *machine.Description, limit int) *Run {
	var lanes []Lane
	r := &Run{machine: d, causes: map[cause]int{}}
	for _, k := range d.Kinds {
		r.firstLanes = append(r.firstLanes, len(lanes))
		for i := range k.Count {
			lanes = append(lanes, Lane{k.Name + strconv.Itoa(i), k.Name})
		}
	}
	r.Recorder = New(lanes, limit)
	r.AddActivity(Activity{"garbage collection", true})
	r.AddActivity(Activity{"system calls for other cores", true})
	return r
}

// Observe records an event.
func (r *Run) Observe(e *machine.Event) {
	switch e.Type {
	case machine.Ran:
		t := r.thread(e)
		if t.arriving {
			t.journey.To, t.journey.Resumed = e.Core, max(e.Start, t.journey.End)
			r.arrive(t)
		}
		r.AddSpan(e.Core, t.activity, e.Start, e.End)
		r.spend(t, e)
	case machine.Migrated:
		r.depart(r.thread(e), e)
	case machine.Reviewed:
		r.AddScore(r.thread(e).activity, e.Start, e.Thread.Score)
	case machine.Collected:
		r.AddSpan(e.Core, collecting, e.Start, e.End)
		r.paused, r.pauseEnd = r.paused+e.End-e.Start, e.End
	case machine.Served:
		r.AddSpan(e.Core, serving, e.Start, e.End)
	case machine.Discarded:
		*r = *NewRun(r.machine, r.Spans.limit)
	}
}

// Finish records the journeys that the end of the run cut short.
func (r *Run) Finish() {
	for _, t := range r.threads {
		if t != nil && t.arriving {
			r.arrive(t)
		}
	}
}

func (r *Run) thread(e *machine.Event) *thread {
	v := e.Thread
	if v.ID >= len(r.threads) {
		r.threads = append(r.threads, make([]*thread, v.ID+1-len(r.threads))...)
	}
	t := r.threads[v.ID]
	if t == nil {
		t = &thread{activity: r.AddActivity(Activity{}), ready: cores.Never, paused: r.paused}
		r.threads[v.ID] = t
	}
	if t.name != v.Name {
		t.name, t.Name = v.Name, v.Name
		if v.Program > 0 {
			t.Name = fmt.Sprintf("%s (program %d)", v.Name, v.Program+1)
		}
		r.Activities[t.activity].Name = t.Name
	}
	return t
}

func (r *Run) depart(t *thread, e *machine.Event) {
	if t.arriving {
		r.arrive(t)
	}
	from := e.Core
	if first := r.firstLanes[e.From]; from < first || from >= first+r.machine.Kinds[e.From].Count {
		from = first // it left the queue without having had a core
	}
	recent := &r.recent[e.Leg]
	if c := (cause{e.From, e.To, e.Reason, e.Method}); c != recent.cause {
		*recent = recentCause{c, r.cause(c)}
	}
	t.arriving, t.journey = true, Move{
		Start: e.Start, End: e.End, Resumed: e.End, Activity: t.activity,
		From: from, To: r.firstLanes[e.To], Cause: recent.index,
	}
	t.ready = min(t.ready, e.Start)
	t.Times[Migration] += e.End - e.Start
}

func (r *Run) arrive(t *thread) {
	r.AddMove(t.journey)
	t.arriving = false
}

func (r *Run) cause(c cause) int {
	i, known := r.causes[c]
	if !known && len(r.Causes) >= maxCauses {
		c.method = nil
		if i, known = r.causes[c]; !known && len(r.Causes) >= 2*maxCauses {
			c.reason = "one of too many reasons to keep"
			i, known = r.causes[c]
		}
	}
	if !known {
		i = len(r.Causes)
		r.causes[c] = i
		r.Causes = append(r.Causes, Cause{From: r.machine.Kinds[c.from].Name, To: r.machine.Kinds[c.to].Name, Reason: c.reason})
		if c.method != nil {
			r.Causes[i].Call = c.method.Class + "." + c.method.Name
		}
	}
	return i
}
