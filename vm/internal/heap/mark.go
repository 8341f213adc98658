package heap

import "slices"

// ReferenceFields has the offsets of the fields of java.lang.ref.Reference.
type ReferenceFields struct {
	Referent, Next uint32
}

// A marker finds the live objects of the old generation.
type marker struct {
	*Heap
	floor   Ref      // references below this are null or to boot objects
	live    []uint64 // a bit for each word of each live object
	stack   []Ref
	weakest Strength // references of this strength and weaker do not keep their referents
	found   [Phantom + 1][]Ref
}

func (m *marker) marked(r Ref) bool {
	return r < m.floor || m.live[(r-m.floor)/64]>>((r-m.floor)%64)&1 != 0
}

func (m *marker) mark(r Ref) {
	if !m.marked(r) {
		m.live[(r-m.floor)/64] |= 1 << ((r - m.floor) % 64)
		m.stack = append(m.stack, r)
	}
}

func (m *marker) drain() {
	for len(m.stack) > 0 {
		r := m.stack[len(m.stack)-1]
		m.stack = m.stack[:len(m.stack)-1]
		layout := &m.Layouts[m.ClassOf(r)]
		m.fill(uint32(r-m.floor), uint32(m.sizeAs(r, layout)>>3))
		if layout.RefArray {
			for _, e := range Elements[Ref](m.Heap, r) {
				m.mark(e)
			}
		}
		var skip uint32
		if layout.Strength >= m.weakest && m.active(r, layout.Strength) {
			skip = m.Fields.Referent
			m.found[layout.Strength] = append(m.found[layout.Strength], r)
		}
		for _, offset := range layout.Refs {
			if offset != skip {
				m.mark(m.Ref(r.Addr(offset)))
			}
		}
	}
}

// active reports whether a Reference has yet to be found dead.
func (m *marker) active(r Ref, strength Strength) bool {
	return m.Ref(r.Addr(m.Fields.Referent)) != 0 && (strength != Final || m.Ref(r.Addr(m.Fields.Next)) == 0)
}

// fill sets n bits from first.
func (m *marker) fill(first, n uint32) {
	for n > 0 {
		span := min(n, 64-first%64)
		m.live[first/64] |= (1<<span - 1) << (first % 64)
		first, n = first+span, n-span
	}
}

// processReferences clears the references whose referents died, keeps alive the
// objects that wait to be finalised, and returns all those references.
func (m *marker) processReferences() []Ref {
	var pending []Ref
	takeDead := func(strength Strength) []Ref {
		dead := slices.DeleteFunc(m.found[strength], func(r Ref) bool { return m.marked(m.Ref(r.Addr(m.Fields.Referent))) })
		m.found[strength] = nil
		pending = append(pending, dead...)
		return dead
	}
	clearDead := func(strengths ...Strength) {
		for _, strength := range strengths {
			for _, r := range takeDead(strength) {
				m.SetRef(r.Addr(m.Fields.Referent), 0)
			}
		}
	}
	clearDead(Soft, Weak)
	for len(m.found[Final]) > 0 {
		for _, r := range takeDead(Final) {
			m.SetRef(r.Addr(m.Fields.Next), r)
			m.mark(m.Ref(r.Addr(m.Fields.Referent)))
		}
		m.drain()
	}
	clearDead(Soft, Weak, Phantom)
	return pending
}
