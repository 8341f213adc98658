package verify

import "slices"

// A frame holds the types at one point of a method.
type frame struct {
	locals     []vtype // those past the end are top
	stack      []vtype
	thisUninit bool         // a constructor may not have called another yet
	active     []subroutine // the subroutines that every path to here is inside, outermost first
}

func (f *frame) local(slot int) vtype {
	if slot >= len(f.locals) {
		return top
	}
	return f.locals[slot]
}

// size is about how many types' worth of memory f takes.
func (f *frame) size() int {
	n := len(f.locals) + len(f.stack)
	for _, s := range f.active {
		n += s.size()
	}
	return n
}

// set makes f a copy of from.
func (f *frame) set(from *frame) {
	f.locals, f.stack = append(f.locals[:0], from.locals...), append(f.stack[:0], from.stack...)
	f.thisUninit, f.active = from.thisUninit, f.active[:0]
	for _, s := range from.active {
		f.active = append(f.active, subroutine{s.entry, slices.Clone(s.used)})
	}
}

// resume makes the current frame a copy of a stored one.
func (m *method) resume(stored *frame) {
	m.spend(stored.size())
	m.set(stored)
	m.edition++
}

func (m *method) push(t vtype) {
	m.stack = appendType(m.stack, t)
	m.checkDepth()
}

func (m *method) checkDepth() {
	if len(m.stack) > m.code.MaxStack {
		m.fail("Operand stack overflow")
	}
}

// popValue pops a value of any type, of one slot or two.
func (m *method) popValue() vtype {
	n := len(m.stack) - 1
	if n < 0 {
		m.fail("Operand stack underflow")
	}
	if n > 0 && m.stack[n-1].isWide() {
		n--
	}
	t := m.stack[n]
	m.stack = m.stack[:n]
	return t
}

// pop pops a value that is assignable to want, and returns its own type.
func (m *method) pop(want vtype) vtype {
	t := m.popValue()
	if !m.isAssignable(t, want) {
		m.badOperand(t, m.describe(want))
	}
	return t
}

func (m *method) popPointer() {
	if t := m.popValue(); !t.isPointer() {
		m.badOperand(t, "a reference")
	}
}

func (m *method) badOperand(t vtype, want string) {
	m.fail("Bad type on operand stack: %s is not assignable to %s", m.describe(t), want)
}

// shuffle carries out a pop, dup or swap. It checks that the top slots of the
// stack, and the under slots beneath them, each hold whole values, and takes
// them off. The results are valid until the next push.
func (m *method) shuffle(slots, under int) (upper, lower []vtype) {
	take := func(slots int) []vtype {
		before := m.stack
		for len(before)-len(m.stack) < slots {
			if t := m.popValue(); t == top || len(before)-len(m.stack) > slots {
				m.badOperand(t, "a value of one slot")
			}
		}
		return before[len(m.stack):]
	}
	upper = take(slots)
	return upper, take(under)
}

// loadLocal returns the type in a local, which must be want. For reference, any pointer will do.
func (m *method) loadLocal(slot int, want vtype) vtype {
	t := m.local(slot)
	if want == reference && !t.isPointer() {
		m.fail("Bad local variable type: local %d is %s, not a reference", slot, m.describe(t))
	} else if want != reference && t != want {
		m.fail("Bad local variable type: local %d is %s, not %s", slot, m.describe(t), m.describe(want))
	}
	m.markUsed(slot)
	if t.isWide() {
		m.markUsed(slot + 1)
	}
	return t
}

func (m *method) storeLocal(slot int, t vtype) {
	if slot > 0 && m.local(slot-1).isWide() {
		m.setLocal(slot-1, top)
	}
	m.setLocal(slot, t)
	if t.isWide() {
		m.setLocal(slot+1, top)
	}
}

func (m *method) setLocal(slot int, t vtype) {
	if missing := slot + 1 - len(m.locals); missing > 0 {
		m.spend(missing)
		m.locals = append(m.locals, make([]vtype, missing)...)
	}
	if m.locals[slot] != t {
		m.locals[slot] = t
		m.edition++
	}
	m.markUsed(slot)
}

// replace changes each type in the frame that matches into t. All are of one slot.
func (m *method) replace(matches func(vtype) bool, t vtype) {
	m.spend(len(m.locals) + len(m.stack))
	for slot, old := range m.locals {
		if matches(old) {
			m.setLocal(slot, t)
		}
	}
	for i, old := range m.stack {
		if matches(old) {
			m.stack[i] = t
		}
	}
}
