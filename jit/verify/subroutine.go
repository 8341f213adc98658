package verify

import "slices"

// A subroutine is one that a jsr has entered and no ret has left (JVMS 4.10.2.5).
type subroutine struct {
	entry int     // its first pc
	used  slotSet // the locals that it may have read or written so far
}

func (s subroutine) size() int { return 8 + 2*len(s.used) }

// A slotSet has a bit for each local of a method.
type slotSet []uint64

func (s slotSet) has(slot int) bool { return s[slot/64]>>(slot%64)&1 != 0 }

func (s slotSet) addAll(other slotSet) (changed bool) {
	for i, word := range other {
		changed = changed || word&^s[i] != 0
		s[i] |= word
	}
	return changed
}

func (m *method) markUsed(slot int) {
	m.spend(len(m.active))
	for _, s := range m.active {
		if !s.used.has(slot) {
			s.used[slot/64] |= 1 << (slot % 64)
			m.edition++
		}
	}
}

func indexOfSubroutine(active []subroutine, entry int) int {
	return slices.IndexFunc(active, func(s subroutine) bool { return s.entry == entry })
}

// mergeActive keeps the subroutines that another path is inside as well, in the same order.
func (f *frame) mergeActive(other []subroutine) (changed bool) {
	kept := f.active[:0]
	for _, s := range f.active {
		if i := indexOfSubroutine(other, s.entry); i >= 0 {
			changed = s.used.addAll(other[i].used) || changed
			kept, other = append(kept, s), other[i+1:]
		}
	}
	changed = changed || len(kept) != len(f.active)
	f.active = kept
	return changed
}

// forgetNewObjects keeps uninitialised objects from passing into or out of a subroutine.
func (n *inference) forgetNewObjects() {
	n.replace(func(t vtype) bool { return t.kind() == uninit }, top)
}

func (n *inference) call(jsr *instruction) {
	n.throw(jsr, n.merge)
	if indexOfSubroutine(n.active, jsr.Target) >= 0 {
		n.fail("Recursive call to jsr entry")
	}
	n.forgetNewObjects()
	n.push(returnAddress.with(jsr.Target))
	n.active = append(n.active, subroutine{jsr.Target, make(slotSet, (n.code.MaxLocals+63)/64)})
	n.merge(jsr.Target, &n.frame)
	// Even if the subroutine sees nothing new, the code after this jsr may.
	if ret, ok := n.returns[jsr.Target]; ok {
		n.schedule(ret)
	}
}

func (n *inference) ret(ret *instruction) {
	n.throw(ret, n.merge)
	address := n.local(int(ret.Index))
	if address.kind() != returnAddress {
		n.fail("Local %d is %s, not a return address", ret.Index, n.describe(address))
	}
	entry, here := address.payload(), n.indexOf(ret.pc)
	depth := indexOfSubroutine(n.active, entry)
	if depth < 0 {
		n.fail("Illegal return from subroutine")
	}
	if other, ok := n.returns[entry]; ok && other != here {
		n.fail("Multiple returns to single jsr")
	}
	n.returns[entry] = here
	n.forgetNewObjects()
	n.spend(len(n.callers[entry]))
	for _, jsr := range n.callers[entry] {
		if caller := n.points[jsr].types; caller != nil {
			n.merge(n.instructions[n.next(jsr)].pc, n.returnTo(caller, depth))
		}
	}
}

// returnTo returns the frame after a jsr: the current one, but with the caller's
// types in the locals that the subroutine at this depth has not used.
func (n *inference) returnTo(caller *frame, depth int) *frame {
	n.spend(caller.size() + n.size())
	after, used := n.frame, n.active[depth].used
	after.active = n.active[:depth]
	after.locals = make([]vtype, max(len(caller.locals), len(n.locals)))
	for slot := range after.locals {
		t := caller.local(slot)
		// The subroutine may also have initialised this, or overwritten half of a long, without knowing of them.
		if used.has(slot) || t == uninitThis || t.isWide() && used.has(slot+1) {
			t = n.local(slot)
		}
		if slot == 0 || !after.locals[slot-1].isWide() {
			after.locals[slot] = t
		}
	}
	return &after
}
