package report

import (
	"github.com/herago/herago/cores"
	"github.com/herago/herago/cores/machine"
	"github.com/herago/herago/internal/report/profile"
	"github.com/herago/herago/internal/report/timeline"
)

// Detail says what to record of a run besides its figures. The zero value is nothing.
type Detail struct {
	Spans  int // the limit of the timeline; zero for none
	Stacks bool
}

// Shared returns the Detail for each of several runs that share a page. It has no stacks.
func (d Detail) Shared(runs int) Detail {
	if d.Spans == 0 {
		return Detail{}
	}
	return Detail{Spans: max(d.Spans/runs, 1000)}
}

// A Recording is what a page, a trace or a profile is made from. Either part may be nil.
type Recording struct {
	Timeline *timeline.Run
	Profile  *profile.Profile
}

// Record starts a recording of a run on a machine. It also returns the machine's
// options Observe and SamplePeriod, which are nil where nothing is wanted.
func (d Detail) Record(m *machine.Description) (r Recording, observe func(*machine.Event), period func() cores.Time) {
	if d.Spans > 0 {
		r.Timeline = timeline.NewRun(m, d.Spans)
		observe = r.Timeline.Observe
	}
	if d.Stacks {
		r.Profile = profile.New(m)
		observe, period = r.Profile.Observe, r.Profile.Period
	}
	if d.Spans > 0 && d.Stacks {
		observe = func(e *machine.Event) {
			r.Timeline.Observe(e)
			r.Profile.Observe(e)
		}
	}
	return r, observe, period
}

// Finish ends the recording, and returns it.
func (r Recording) Finish() Recording {
	if r.Timeline != nil {
		r.Timeline.Finish()
	}
	if r.Profile != nil {
		r.Profile.Finish()
	}
	return r
}
