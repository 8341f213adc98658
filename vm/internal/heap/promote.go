package heap

import (
	"bytes"
	"math/bits"
	"slices"
	"unsafe"
)

// promote copies the nursery's live objects to the old generation, breadth
// first, and returns their bytes. Where they land must not depend on the engine
// that ran the threads, so the roots are taken in order of address.
func (h *Heap) promote(roots Roots) Addr {
	start := h.OldTop
	h.young = h.young[:0]
	roots.Each(true, func(r Ref) {
		if isYoung(r) {
			h.young = append(h.young, r)
		}
	})
	slices.Sort(h.young)
	for _, r := range h.young {
		h.evacuate(r)
	}
	h.evacuateRemembered(MirrorSlots, h.WeakTop)
	h.evacuateRemembered(bootStart, start)
	for scan := start; scan < h.OldTop; {
		r := Ref(scan >> 3)
		layout := &h.Layouts[h.ClassOf(r)]
		if layout.RefArray {
			elements := Elements[Ref](h, r)
			for i, e := range elements {
				if isYoung(e) {
					elements[i] = h.evacuate(e)
				}
			}
		}
		for _, offset := range layout.Refs {
			if field := At[Ref](h, scan+Addr(offset)); isYoung(*field) {
				*field = h.evacuate(*field)
			}
		}
		scan += h.sizeAs(r, layout)
	}
	roots.Update(true, func(r Ref) Ref {
		if isYoung(r) {
			return Ref(*h.LockWord(r))
		}
		return r
	})
	h.oldDirty = max(h.oldDirty, h.OldTop)
	return h.OldTop - start
}

// evacuate moves a young object. It leaves behind the class zero and, in the
// lock word, the new reference.
func (h *Heap) evacuate(r Ref) Ref {
	header := At[uint64](h, r.Addr(0))
	class := uint32(*header)
	if class == 0 {
		return Ref(*header >> 32)
	}
	size, to := h.sizeAs(r, &h.Layouts[class]), h.OldTop
	h.OldTop += size
	if size <= 32 {
		// The bytes past a smaller object are free, and oldDirty allows for them.
		*(*[4]uint64)(h.pointer(to)) = *(*[4]uint64)(unsafe.Pointer(header))
		h.oldDirty = max(h.oldDirty, to+32)
	} else {
		copy(h.words(to, size), h.words(r.Addr(0), size))
	}
	*header = uint64(to>>3) << 32
	return Ref(to >> 3)
}

// evacuateRemembered follows, and forgets, the references to the nursery that
// were stored in a range.
func (h *Heap) evacuateRemembered(start, end Addr) {
	const wordsPerCard = 1 << CardShift / 4 / 64
	cards := unsafe.Slice((*byte)(unsafe.Add(h.Base, CardsOffset)), end>>CardShift+1)
	bitmap := unsafe.Slice((*uint64)(unsafe.Add(h.Base, BitmapOffset)), len(cards)*wordsPerCard)
	for card := int(start >> CardShift); ; {
		next := bytes.IndexByte(cards[card:], 1)
		if next < 0 {
			return
		}
		card += next
		cards[card] = 0
		for w := card * wordsPerCard; w < (card+1)*wordsPerCard; w++ {
			for set := bitmap[w]; set != 0; set &= set - 1 {
				if field := At[Ref](h, Addr(w*64+bits.TrailingZeros64(set))*4); isYoung(*field) {
					*field = h.evacuate(*field)
				}
			}
			bitmap[w] = 0
		}
	}
}
