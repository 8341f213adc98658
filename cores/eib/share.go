package eib

import (
	"math"
	"slices"
)

// A resource is something that can be a bottleneck. Its amounts are in bytes a picosecond.
type resource struct {
	capacity, left float64
	demand         float64 // the weights of the routes whose rates are still rising
}

// A need says that a route takes weight times its rate from a resource.
type need struct {
	resource int
	weight   float64
}

// The resources are these, then the two ports of each core, then the two directions of each link.
const (
	memoryPort = iota
	commandBus
	clockwise
	anticlockwise
	firstPort
)

func (r *Rings) addResources() {
	c := &r.config
	port := c.PortGigabytes / 1000
	add := func(n int, capacity float64) {
		r.resources = append(r.resources, slices.Repeat([]resource{{capacity: capacity}}, n)...)
	}
	add(1, c.GigabytesPerSecond/1000)
	add(1, port*float64(c.Transfers))
	add(2, port*float64(c.Rings*c.RingTransfers))
	add(2*r.cores, port)
	add(2*r.stops, port*float64(c.Rings))
}

// stop returns the place of a core on the ring. Memory is at 0, with the even
// cores on one side, and the PPE and then the odd cores on the other. The
// unused stops, on the Cell those for input and output, are farthest from memory.
func (r *Rings) stop(core int) int {
	switch {
	case core == Memory:
		return 0
	case core%2 == 0:
		return 1 + core/2
	}
	return r.stops - 2 - core/2
}

// plan finds what a route needs. It takes the shorter way round.
func (r *Rings) plan(way *route) {
	way.needs = append(way.needs[:0], need{commandBus, 1})
	for side, end := range [2]int{way.from, way.to} {
		port := firstPort + 2*end + side
		if end == Memory {
			port = memoryPort
		}
		way.needs = append(way.needs, need{port, 1})
	}
	from, to := r.stop(way.from), r.stop(way.to)
	hops := (to - from + r.stops) % r.stops
	if r.config.Rings == 0 || hops == 0 {
		return
	}
	direction, weight := clockwise, 1.0
	if 2*hops == r.stops {
		// Half way round, either direction will do, but the transfer has its ring to itself.
		weight = float64(r.config.RingTransfers)
	}
	if 2*hops > r.stops || 2*hops == r.stops && r.users(anticlockwise) < r.users(clockwise) {
		direction, from, hops = anticlockwise, to, r.stops-hops
	}
	way.needs = append(way.needs, need{direction, weight})
	for hop := range hops {
		link := (from + hop) % r.stops
		way.needs = append(way.needs, need{firstPort + 2*r.cores + 2*link + direction - clockwise, 1})
	}
}

func (r *Rings) users(direction int) (weight float64) {
	for _, way := range r.active {
		for _, n := range way.needs {
			if n.resource == direction {
				weight += n.weight
			}
		}
	}
	return weight
}

// share gives each route its rate. Transfers with memory have priority.
func (r *Rings) share() {
	for i := range r.resources {
		r.resources[i].left = r.resources[i].capacity
	}
	for _, memory := range [2]bool{true, false} {
		r.rising = r.rising[:0]
		for _, way := range r.active {
			if way.touchesMemory() == memory {
				r.rising = append(r.rising, way)
			}
		}
		r.fill(r.rising)
	}
	r.stale = false
}

// fill raises the rates of routes together, and stops each when something that it needs runs out.
func (r *Rings) fill(rising []*route) {
	claim := func(way *route, sign float64) {
		for _, n := range way.needs {
			r.resources[n.resource].demand += float64(sign * n.weight)
		}
	}
	for _, way := range rising {
		claim(way, 1)
	}
	for level := 0.0; len(rising) > 0; {
		step := math.Inf(1)
		for i := range r.resources {
			if res := &r.resources[i]; res.demand > 0 {
				step = min(step, max(res.left, 0)/res.demand)
			}
		}
		level += step
		for i := range r.resources {
			r.resources[i].left -= float64(step * r.resources[i].demand)
		}
		rising = slices.DeleteFunc(rising, func(way *route) bool {
			if !slices.ContainsFunc(way.needs, func(n need) bool { return r.resources[n.resource].spent() }) {
				return false
			}
			way.rate = level
			claim(way, -1)
			return true
		})
	}
}

func (r *resource) spent() bool { return r.left <= r.capacity*1e-9 }
