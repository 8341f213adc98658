package verify

import "github.com/herago/herago/classfile"

// An inference finds a method's types by iterating to a fixed point (JVMS 4.10.2).
type inference struct {
	*method
	points  []point       // by index of instruction
	callers map[int][]int // by the pc of a subroutine: the indexes of its jsr instructions
	returns map[int]int   // by the pc of a subroutine: the index of its ret
	pending int           // how many points are changed
}

// A point is an instruction as a place where paths may meet.
type point struct {
	leads   bool   // it starts a block
	types   *frame // before it; nil unless it leads and has been reached
	changed bool   // types has changed since the block was last run
}

func (m *method) inferTypes() {
	n := &inference{method: m, points: make([]point, len(m.instructions)), callers: map[int][]int{}, returns: map[int]int{}}
	n.findBlocks()
	n.merge(0, &m.frame)
	for n.pending > 0 {
		n.spend(len(n.points))
		for i := range n.points {
			if p := &n.points[i]; p.changed {
				p.changed = false
				n.pending--
				n.runBlock(i)
			}
		}
	}
}

func (n *inference) findBlocks() {
	n.points[0].leads = true
	for _, h := range n.handlers {
		n.points[n.indexOf(h.Target)].leads = true
	}
	for i := range n.instructions {
		in := &n.instructions[i]
		for pc := range in.targets {
			n.points[n.indexOf(pc)].leads = true
		}
		if in.isJsr() {
			n.callers[in.Target] = append(n.callers[in.Target], i)
		}
		// A return from a subroutine combines the frames at its ret and at a jsr, so both are kept.
		if in.isJsr() || in.Op == classfile.Ret {
			n.points[i].leads = true
		}
	}
}

func (n *inference) runBlock(i int) {
	n.resume(n.points[i].types)
	for {
		switch in := n.visit(i); {
		case in.isJsr():
			n.call(in)
			return
		case in.Op == classfile.Ret:
			n.ret(in)
			return
		default:
			if n.execute(in, n.merge); !in.Op.FallsThrough() {
				return
			}
		}
		if i = n.next(i); n.points[i].leads {
			n.merge(n.instructions[i].pc, &n.frame)
			return
		}
	}
}

func (n *inference) next(i int) int {
	if i+1 == len(n.instructions) {
		n.fail("Falling off the end of the code")
	}
	return i + 1
}

func (n *inference) schedule(i int) {
	if p := &n.points[i]; !p.changed {
		p.changed = true
		n.pending++
	}
}

// merge widens the types at pc so that they cover f too.
func (n *inference) merge(pc int, f *frame) {
	i := n.indexOf(pc)
	known := n.points[i].types
	if known == nil {
		n.keep(f.size())
		n.points[i].types = new(frame)
		n.points[i].types.set(f)
		n.schedule(i)
		return
	}
	n.spend(known.size() + f.size() + len(known.active)*len(f.active))
	if len(f.stack) != len(known.stack) {
		n.fail("Inconsistent stack height %d != %d at %d", len(f.stack), len(known.stack), pc)
	}
	changed := known.mergeActive(f.active)
	for i, old := range known.stack {
		t := n.join(old, f.stack[i])
		if t == top && old != f.stack[i] {
			n.fail("Mismatched stack types at %d: %s and %s", pc, n.describe(old), n.describe(f.stack[i]))
		}
		known.stack[i], changed = t, changed || t != old
	}
	for slot, old := range known.locals {
		if t := f.local(slot); t != old {
			t = n.join(old, t)
			known.locals[slot], changed = t, changed || t != old
		}
	}
	if f.thisUninit && !known.thisUninit {
		known.thisUninit, changed = true, true
	}
	if changed {
		n.schedule(i)
	}
}
