package machine

import (
	"github.com/herago/herago/cores"
	"github.com/herago/herago/scheduler"
)

// An EventType says what an Event reports.
type EventType uint8

// The types of event.
const (
	Ran       EventType = iota // a slice, on Core, of which Stall was spent waiting for memory
	Migrated                   // a journey between the kinds From and To, for a Reason
	Reviewed                   // the policy has updated the thread's Score
	Collected                  // a pause for garbage collection
)

// An Event is something that happened to a thread. Events come in the order of
// simulation, which is that of time only to within the skew.
type Event struct {
	Type       EventType
	Start, End cores.Time
	Thread     *scheduler.Thread // valid during the call only
	Core       int
	Stall      cores.Time
	From, To   int
	Reason     string
	Method     *scheduler.Method // whose call migrates; nil if the whole thread does
}

func (m *Machine) observe(e Event, t *Thread) {
	if m.options.Observe != nil {
		e.Thread = &t.view
		m.options.Observe(e)
	}
}
