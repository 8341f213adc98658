package eib

import (
	"math"
	"slices"

	"github.com/herago/herago/cores"
)

// A Topology describes how cores reach each other and the memory controller.
type Topology struct {
	Rings         int     // in each direction; zero for a crossbar, on which no paths overlap
	Stops         int     // places on a ring, used or not
	RingTransfers int     // on one ring at once, if their paths do not overlap
	Transfers     int     // on the whole bus at once
	PortGigabytes float64 // a second, into a core and out of it, and of one transfer on a ring
}

// Memory stands for main memory where the number of a core would.
const Memory = -1

// A Transfer is a block of data on its way.
type Transfer struct {
	From, To int   // a core, or Memory
	Address  int64 // at the far end from the core that asked for it
	Bytes    int64
	ID       int64 // the caller's own
}

// Rings times transfers one by one, which Bus does not. It is Browne's
// continuous model: a transfer is a flow, and flows share each bottleneck
// evenly. The transfers between two ends go in the order that they came.
type Rings struct {
	config Config
	cores  int
	stops  int
	now    cores.Time

	routes    map[[2]int]*route
	active    []*route
	resources []resource
	stale     bool // the rates, as a route has started or stopped

	rising []*route // scratch

	// Busy is how long any transfer was under way. Carried is the bytes of all
	// slots, and FromMemory those of them that passed the memory port.
	Busy                cores.Time
	Carried, FromMemory int64
}

// A route is the transfers between two ends.
type route struct {
	from, to int
	queue    []Transfer
	left     float64 // bytes of the first
	rate     float64 // bytes a picosecond
	needs    []need
}

// NewRings returns an idle bus between so many cores and main memory.
func NewRings(c Config, count int) *Rings {
	r := &Rings{config: c, cores: count, stops: max(c.Stops, count+2), routes: map[[2]int]*route{}}
	r.addResources()
	return r
}

// Peak returns the bytes a second that the bus can carry in all.
func (r *Rings) Peak() float64 { return float64(r.config.Transfers) * r.config.PortGigabytes * 1e9 }

// Start begins a transfer at the time of the last Advance.
func (r *Rings) Start(t Transfer) {
	way := r.routes[[2]int{t.From, t.To}]
	if way == nil {
		way = &route{from: t.From, to: t.To}
		r.routes[[2]int{t.From, t.To}] = way
	}
	if way.queue = append(way.queue, t); len(way.queue) == 1 {
		r.plan(way)
		r.load(way)
		r.active, r.stale = append(r.active, way), true
	}
}

// load takes up the first transfer of a route. It occupies every slot that it touches.
func (r *Rings) load(way *route) {
	t, slot := &way.queue[0], int64(r.config.SlotBytes)
	bytes := (t.Address%slot + t.Bytes + slot - 1) / slot * slot
	if t.To == Memory && t.Bytes < slot {
		bytes = int64(float64(bytes) * r.config.StoreSlots)
	}
	way.left = float64(bytes)
	if r.Carried += bytes; way.touchesMemory() {
		r.FromMemory += bytes
	}
}

func (way *route) touchesMemory() bool { return way.from == Memory || way.to == Memory }

// Next returns when the next transfer will end, if none starts before then.
func (r *Rings) Next() cores.Time {
	if r.stale {
		r.share()
	}
	soonest := math.Inf(1)
	for _, way := range r.active {
		soonest = min(soonest, way.left/way.rate)
	}
	if math.IsInf(soonest, 1) {
		return cores.Never
	}
	return r.now + cores.Time(math.Ceil(soonest))
}

// crumb is the part of a byte that rounding may leave over.
const crumb = 1e-6

// Advance moves to a time that is no later than Next, and appends the transfers that end then.
func (r *Rings) Advance(to cores.Time, ended []Transfer) []Transfer {
	if r.stale {
		r.share()
	}
	elapsed := to - r.now
	if r.now = to; len(r.active) > 0 {
		r.Busy += elapsed
	}
	r.active = slices.DeleteFunc(r.active, func(way *route) bool {
		// The conversion forbids a fused multiply-add, which only some hosts have.
		if way.left -= float64(way.rate * float64(elapsed)); way.left > crumb {
			return false
		}
		ended = append(ended, way.queue[0])
		if way.queue = slices.Delete(way.queue, 0, 1); len(way.queue) > 0 {
			r.load(way)
			return false
		}
		r.stale = true
		return true
	})
	return ended
}
