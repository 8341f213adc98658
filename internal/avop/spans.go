package avop

// A span is the addresses from lo up to hi, and what is known of them.
type span[V any] struct {
	lo, hi int64
	value  V
}

// A spans holds spans that do not overlap. It is a splay tree, as programs go
// through memory in a few streams, and the step to a neighbour then takes
// constant time however many spans there are. Its zero value is empty.
type spans[V any] struct {
	nodes      []node[V] // the first stands for no node, and is scratch space for splay
	root, free int32
}

type node[V any] struct {
	span[V]
	child [2]int32
}

// splay brings to the root of a subtree the span that holds an address, or else one next to it.
func (s *spans[V]) splay(top int32, at int64) int32 {
	n := s.nodes
	var last [2]int32 // of the trees that are gathered on each side
	n[0].child = [2]int32{}
	for {
		side, ok := n[top].side(at)
		next := n[top].child[side]
		if !ok || next == 0 {
			break
		}
		if again, ok := n[next].side(at); ok && again == side {
			n[top].child[side], n[next].child[1-side] = n[next].child[1-side], top
			if top, next = next, n[next].child[side]; next == 0 {
				break
			}
		}
		n[last[1-side]].child[side], last[1-side], top = top, top, next
	}
	n[last[0]].child[1], n[last[1]].child[0] = n[top].child[0], n[top].child[1]
	n[top].child = [2]int32{n[0].child[1], n[0].child[0]}
	return top
}

// side says which child to follow for an address, unless the span holds it.
func (n *node[V]) side(at int64) (side int, ok bool) {
	if at >= n.hi {
		return 1, true
	}
	return 0, at < n.lo
}

// first returns the first span that overlaps lo to hi, and leaves it at the root; nil if there is none.
func (s *spans[V]) first(lo, hi int64) *span[V] {
	if s.root == 0 || lo >= hi {
		return nil
	}
	s.root = s.splay(s.root, lo)
	root := &s.nodes[s.root]
	if root.hi <= lo {
		if root.child[1] == 0 {
			return nil
		}
		next := s.splay(root.child[1], lo)
		root.child[1], s.nodes[next].child[0], s.root = 0, s.root, next
		root = &s.nodes[next]
	}
	if root.lo >= hi {
		return nil
	}
	return &root.span
}

// clear forgets the addresses from lo to hi.
func (s *spans[V]) clear(lo, hi int64) {
	for old := s.first(lo, hi); old != nil; old = s.first(lo, hi) {
		switch whole := *old; {
		case whole.lo < lo:
			if old.hi = lo; whole.hi > hi {
				s.insert(span[V]{hi, whole.hi, whole.value})
			}
		case whole.hi > hi:
			old.lo = hi
		default:
			s.removeRoot()
		}
	}
}

func (s *spans[V]) removeRoot() {
	gone := s.root
	root := s.nodes[gone]
	if s.root = root.child[1]; root.child[0] != 0 {
		s.root = s.splay(root.child[0], root.lo)
		s.nodes[s.root].child[1] = root.child[1]
	}
	s.nodes[gone], s.free = node[V]{child: [2]int32{s.free}}, gone
}

// set replaces what is known of a span's addresses.
func (s *spans[V]) set(fresh span[V]) {
	switch old := s.first(fresh.lo, fresh.hi); {
	case old == nil:
		s.insert(fresh)
	case old.lo == fresh.lo && old.hi == fresh.hi:
		old.value = fresh.value
	default:
		s.clear(fresh.lo, fresh.hi)
		s.insert(fresh)
	}
}

// insert adds a span that overlaps no other.
func (s *spans[V]) insert(fresh span[V]) {
	n := node[V]{span: fresh}
	if s.root != 0 {
		top := s.splay(s.root, fresh.lo)
		side, _ := s.nodes[top].side(fresh.lo)
		n.child[side], n.child[1-side] = s.nodes[top].child[side], top
		s.nodes[top].child[side] = 0
	}
	if s.nodes == nil {
		s.nodes = make([]node[V], 1)
	}
	if s.free == 0 {
		s.root, s.nodes = int32(len(s.nodes)), push(s.nodes, n)
	} else {
		s.root, s.free = s.free, s.nodes[s.free].child[0]
		s.nodes[s.root] = n
	}
}
