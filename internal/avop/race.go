package avop

// mainMemory stands where the number of an SPE would name its local store.
const mainMemory = -1

// A history holds, for the addresses of a local store or of main memory, the
// accesses that a later one must be known to follow. Each is dropped as soon as
// another implies it, so an operation meets each span at most once for each SPE.
type history struct {
	writes spans[ref]       // the last
	reads  []spans[*reader] // by SPE: those since the last write
}

// A reader is a list of one SPE's reads that may all be under way at once. Lists share their tails.
type reader struct {
	index int32
	next  *reader
}

// A conflict is two accesses to the same bytes with no order between them.
type conflict struct {
	earlier, later             ref // in the order that the verifier followed
	earlierWrites, laterWrites bool
	space                      int32
	lo, hi                     int64
}

// access checks and records an access by the next operation of an SPE.
func (v *verifier) access(r *runner, space int32, lo int64, bytes uint32, write bool) *Fault {
	h := &v.memory
	if space != mainMemory {
		h = &v.runners[space].store
	}
	c := conflict{later: r.next(), laterWrites: write, space: space, lo: lo, hi: lo + int64(bytes)}
	if bytes == 0 || write && v.write(h, r, &c) || !write && v.read(h, r, &c) {
		return nil
	}
	return v.race(&c, r.known)
}

// follows reports whether c.later is known to follow an access. If not, it completes c.
func (v *verifier) follows(r *runner, c *conflict, earlier ref, writes bool, lo, hi int64) bool {
	if earlier == c.later || v.ended(earlier, r.known) {
		return true
	}
	c.earlier, c.earlierWrites, c.lo, c.hi = earlier, writes, max(c.lo, lo), min(c.hi, hi)
	return false
}

func (v *verifier) followsWrites(h *history, r *runner, c *conflict, lo, hi int64) bool {
	for s := h.writes.first(lo, hi); s != nil; s = h.writes.first(s.hi, hi) {
		if !v.follows(r, c, s.value, true, s.lo, s.hi) {
			return false
		}
	}
	return true
}

func (v *verifier) write(h *history, r *runner, c *conflict) bool {
	if !v.followsWrites(h, r, c, c.lo, c.hi) {
		return false
	}
	for spe := range h.reads {
		reads := &h.reads[spe]
		s := reads.first(c.lo, c.hi)
		if s == nil {
			continue
		}
		for ; s != nil; s = reads.first(s.hi, c.hi) {
			for read := s.value; read != nil; read = read.next {
				if !v.follows(r, c, ref{int32(spe), read.index}, false, s.lo, s.hi) {
					return false
				}
			}
		}
		reads.clear(c.lo, c.hi)
	}
	h.writes.set(span[ref]{c.lo, c.hi, c.later})
	return true
}

func (v *verifier) read(h *history, r *runner, c *conflict) bool {
	if h.reads == nil {
		h.reads = make([]spans[*reader], len(v.runners))
	}
	reads := &h.reads[r.number]
	v.pieces = v.pieces[:0]
	for at := c.lo; at < c.hi; {
		piece := span[*reader]{at, c.hi, nil}
		s := reads.first(at, c.hi)
		if s != nil && s.lo <= at {
			// The SPE has read these bytes since their last write, so it knows of that.
			piece.hi, piece.value = min(s.hi, c.hi), v.underWay(r, s.value)
		} else {
			if s != nil {
				piece.hi = s.lo
			}
			if !v.followsWrites(h, r, c, at, piece.hi) {
				return false
			}
		}
		if last := len(v.pieces) - 1; last >= 0 && v.pieces[last].value.equals(piece.value) {
			v.pieces[last].hi = piece.hi
		} else {
			v.pieces = append(v.pieces, piece)
		}
		at = piece.hi
	}
	for _, piece := range v.pieces {
		piece.value = &reader{c.later.index, piece.value}
		reads.set(piece)
	}
	return true
}

// underWay returns the reads of a list that its SPE does not know to have ended.
func (v *verifier) underWay(r *runner, list *reader) *reader {
	if list == nil {
		return nil
	}
	rest := v.underWay(r, list.next)
	switch at := (ref{r.number, list.index}); {
	case at == r.next() || v.ended(at, r.known):
		return rest
	case rest == list.next:
		return list
	}
	return &reader{list.index, rest}
}

func (a *reader) equals(b *reader) bool {
	for a != b && a != nil && b != nil && a.index == b.index {
		a, b = a.next, b.next
	}
	return a == b
}
