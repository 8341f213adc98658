package scheduler

import "github.com/herago/herago/cores"

// Review moves a running thread to the kind that suits it, or that has a core to spare.
func (a *adaptive) Review(t *Thread) Decision {
	f := a.forecast(t)
	f.noteWait(t)
	var d Decision
	for kind := range f.time {
		if kind == t.Kind {
			continue
		}
		if d.Action == Move && f.time[d.Kind] <= f.time[kind] || !f.wanted[kind] && !a.pace.gathering(a.machine) {
			continue
		}
		if reason := a.reasonToMove(t, f, kind); reason != "" {
			d = MoveTo(kind, reason)
		}
	}
	// Short turns let threads that share cores end together.
	// Hardware caches take longer to fill again.
	turn := t.Used.Time / 8
	if a.machine.Kinds[t.Kind].Software {
		turn /= 4
	}
	if t.Used.Time-f.turn >= max(leastTurn, turn) && f.stretch(t) >= leastTurn && !a.pace.gathering(a.machine) {
		f.turn, d.Yield = t.Used.Time, true
	}
	return a.finish(t, f, d)
}

// crowding returns how many times longer work takes on a kind for sharing its cores, with more threads added.
func crowding(k *Kind, more int) float64 { return max(float64(k.Load()+more)/float64(k.Cores), 1) }

// reasonToMove returns why a running thread should go to a kind now, or "".
func (a *adaptive) reasonToMove(t *Thread, f *forecast, kind int) string {
	m := a.machine
	here, there := &m.Kinds[t.Kind], &m.Kinds[kind]
	ratio, stretch := f.time[kind]/f.time[t.Kind], f.stretch(t)
	gathering := a.pace.gathering(m)
	switch {
	case gathering && kind == 0 && (there.Load() > 0 || a.untilTick() <= 2*soonest) && (stretch < longRun || ratio < 1):
		return gathered
	case kind == 0 && a.untilTick() > 2*soonest: // better to work here until just before the tick
		return ""
	case !f.wanted[t.Kind] && !gathering:
		return "it uses less energy there"
	case gathering && (ratio > 0.7 || stretch < longRun || here.Load() > here.Cores || !f.knows(t, kind) && f.atWorst(t, kind) > f.time[t.Kind]):
		return ""
	}
	shared := ratio * crowding(there, 1) / crowding(here, 0)
	gains := shared < margin && times(1-shared, float64(t.Used.Time)) > float64(m.MigrationCost)
	suited := times(f.price(t, kind), margin) <= a.bid(t.Kind, kind).ratio
	switch crowded := here.Load() > here.Cores; {
	case crowded && there.Free():
		if suited && !(stretch < longRun && a.keepsSeat(t, f, kind)) && (gains || stretch >= longRun || a.cheap(stretch) || ratio < rounds(here, here.Load())) {
			return "threads wait here while a core is idle there"
		}
	case crowded:
		// The one thread that waits here may soon block, and leave the core idle.
		vacates := here.Load() == here.Cores+1 && !a.replaceable(kind)
		if gains && !vacates && stretch >= leastTurn/2 && !a.keepsSeat(t, f, kind) {
			return "its share of a core is worth more there"
		}
	case !there.Free():
		if a.swaps(t, f, kind) {
			return "it is its turn on the faster kind"
		}
	case f.hasty && t.Used.Time-f.arrived < 32*m.MigrationCost: // so that a wrong forecast cannot send it to and fro
	case gains && !a.keepsSeat(t, f, kind):
		// A doubtful move is tried just before a tick, when there is a quick way back.
		if wait := a.untilTick(); f.atWorst(t, kind) < f.time[t.Kind] || kind == 0 || wait <= trial+latest && (wait > trial/2 || m.MigrationTick <= trial) {
			return faster
		}
	}
	return ""
}

// replaceable reports whether, if a thread went to a kind now, one from there could soon take its place.
func (a *adaptive) replaceable(kind int) bool { return kind == 0 || a.untilTick() <= 2*latest }

// cheap reports whether a thread could go and come back in a small part of a stretch.
func (a *adaptive) cheap(stretch cores.Time) bool {
	return a.machine.MigrationTick == 0 && stretch > 16*a.machine.MigrationCost
}

// swaps reports whether a thread that has been on its slower kind for a while
// should queue for a faster one that is full. That sends the thread there that
// has least to lose here in exchange, so no thread lags for ever.
func (a *adaptive) swaps(t *Thread, f *forecast, kind int) bool {
	m := a.machine
	here, back := &m.Kinds[t.Kind], a.bid(kind, t.Kind)
	ratio := f.time[kind] / f.time[t.Kind]
	stayed := t.Used.Time - f.arrived
	switch {
	case ratio > 0.9 || here.Load() > here.Cores || m.Kinds[kind].Free() || m.Kinds[kind].Arriving > 0 || back.stale(m.Now) || min(f.stretch(t), a.pace.hold(kind)) < longRun:
		return false
	case !a.replaceable(kind):
		return false
	case ratio*back.ratio < 0.8: // together they gain
		return stayed >= leastTurn
	}
	return ratio*back.ratio < 1.5 && stayed >= leastTurn && times(float64(stayed), 1-ratio) >= float64(t.Used.Time/10)
}
