package heap

import (
	"math/bits"
	"slices"
)

// compact collects the old generation, when the nursery is empty. Live objects
// slide down and keep their order, so the order of the roots does not matter.
func (h *Heap) compact(roots Roots, weakest Strength, c *Collection) {
	m := &marker{Heap: h, floor: Ref(h.oldFloor >> 3), live: make([]uint64, h.oldUsed()/8/64+1), weakest: weakest}
	roots.Each(false, m.mark)
	for _, r := range c.Pending {
		m.mark(r)
	}
	var outside []*Ref // the fields of boot objects and the slots that lead to the old generation
	root := func(field *Ref) {
		if *field >= m.floor {
			outside = append(outside, field)
			m.mark(*field)
		}
	}
	h.eachStrongSlot(root)
	for a := bootStart; a < h.bootEnd; a += h.SizeOf(Ref(a >> 3)) {
		h.eachField(Ref(a>>3), root)
	}
	m.drain()
	c.Pending = append(c.Pending, m.processReferences()...)

	s := newSlide(m)
	for _, field := range outside {
		*field = s.moved(*field)
	}
	h.eachSlot(weakSlots, h.WeakTop, func(slot *Ref) {
		if m.marked(*slot) {
			*slot = s.moved(*slot)
		} else {
			*slot = 0
		}
	})
	for i, r := range c.Pending {
		c.Pending[i] = s.moved(r)
	}
	slices.Sort(c.Pending)
	roots.Update(false, s.moved)
	h.oldDirty = max(h.oldDirty, h.OldTop)
	h.OldTop = s.run()
	c.Full = true
	c.Traced += int64(h.oldUsed())
}

// A slide knows where each live object goes.
type slide struct {
	*marker
	settled Ref   // objects below this stay where they are
	before  []Ref // for each word of live, where its first live word goes
}

func newSlide(m *marker) *slide {
	s := &slide{marker: m, before: make([]Ref, len(m.live))}
	to := m.floor
	for i, w := range m.live {
		s.before[i] = to
		if s.settled == 0 && w != ^uint64(0) {
			s.settled = to + Ref(bits.TrailingZeros64(^w))
		}
		to += Ref(bits.OnesCount64(w))
	}
	return s
}

func (s *slide) moved(r Ref) Ref {
	if r < s.settled {
		return r
	}
	i := r - s.floor
	return s.before[i/64] + Ref(bits.OnesCount64(s.live[i/64]&(1<<(i%64)-1)))
}

// run updates and moves every live object, and returns the end of the last.
func (s *slide) run() Addr {
	to := s.oldFloor
	for i := 0; i/64 < len(s.live); {
		w := s.live[i/64] >> (i % 64)
		if w == 0 {
			i = i&^63 + 64
			continue
		}
		i += bits.TrailingZeros64(w)
		r := s.floor + Ref(i)
		layout := &s.Layouts[s.ClassOf(r)]
		if layout.RefArray {
			elements := Elements[Ref](s.Heap, r)
			for k, e := range elements {
				elements[k] = s.moved(e)
			}
		}
		for _, offset := range layout.Refs {
			field := At[Ref](s.Heap, r.Addr(offset))
			*field = s.moved(*field)
		}
		size := s.sizeAs(r, layout)
		if r >= s.settled {
			copy(s.words(to, size), s.words(r.Addr(0), size))
		}
		to += size
		i += int(size >> 3)
	}
	return to
}
