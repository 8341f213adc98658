package heap

// StrongSlots returns the first of n new slots whose references are roots, or
// zero if there is no room.
func (h *Heap) StrongSlots(n int) Addr { return takeSlots(&h.StrongTop, weakSlots, n) }

// PlainSlots is StrongSlots for values that are not references.
func (h *Heap) PlainSlots(n int) Addr { return takeSlots(&h.PlainTop, NurseryStart, n) }

// WeakSlot returns a slot that a full collection clears if nothing else holds
// its object, or zero if there is no room.
func (h *Heap) WeakSlot() Addr {
	if last := len(h.freeWeak) - 1; last >= 0 {
		slot := h.freeWeak[last]
		h.freeWeak = h.freeWeak[:last]
		return slot
	}
	return takeSlots(&h.WeakTop, plainSlots, 1)
}

// FreeWeakSlot takes back a slot that was cleared.
func (h *Heap) FreeWeakSlot(slot Addr) { h.freeWeak = append(h.freeWeak, slot) }

func takeSlots(top *Addr, end Addr, n int) Addr {
	first := *top
	if first+8*Addr(n) > end {
		return 0
	}
	*top += 8 * Addr(n)
	return first
}

// eachStrongSlot visits the slots that are roots.
func (h *Heap) eachStrongSlot(visit func(*Ref)) {
	h.eachSlot(MirrorSlots, MirrorSlots+8*Addr(len(h.Layouts)), visit)
	h.eachSlot(strongSlots, h.StrongTop, visit)
}

func (h *Heap) eachSlot(start, end Addr, visit func(*Ref)) {
	for a := start; a < end; a += 8 {
		visit(At[Ref](h, a))
	}
}
