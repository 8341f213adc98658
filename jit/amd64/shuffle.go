package amd64

import "github.com/herago/herago/jit/ssa"

// A location is a register, or a slot of the frame.
type location int32

const (
	firstSlot          = location(numRegs)
	anywhere  location = -1 // a value that IsFree
)

// A transfer is one of some moves that take place at once.
type transfer struct {
	to, from location
	id       ssa.ID
}

func (c *compiler) transfer(to location, id ssa.ID) transfer {
	switch {
	case c.g.Values[id].IsFree():
		if r := c.where[id]; r != noReg {
			c.free(r)
		}
		return transfer{to, anywhere, id}
	case c.where[id] != noReg && (to < firstSlot || !c.saved.Has(id) || to != firstSlot+location(c.slotOf(id))):
		return transfer{to, location(c.where[id]), id}
	}
	return transfer{to, firstSlot + location(c.slotOf(id)), id}
}

// traffic is what a shuffle has yet to do with a location.
type traffic struct {
	readers int32
	writer  *transfer
}

// shuffle makes moves in an order in which none destroys another's source. It keeps rdx.
func (c *compiler) shuffle(moves []transfer) {
	if n := int(firstSlot) + len(c.slotFree); len(c.traffic) < n {
		c.traffic = make([]traffic, 2*n)
	}
	for i := range moves {
		if m := &moves[i]; m.to != m.from {
			if c.traffic[m.to].writer = m; m.from != anywhere {
				c.traffic[m.from].readers++
			}
		}
	}
	for _, m := range moves {
		c.unblock(m.to, anywhere)
	}
	// Only cycles are left. Each is opened by putting one of its values aside.
	for _, m := range moves {
		if c.traffic[m.to].writer != nil {
			c.emitTransfer(transfer{to: location(rax), from: m.to})
			c.traffic[m.to].readers = 0
			c.unblock(m.to, m.to)
		}
	}
}

// unblock writes a location if nothing is left to read it, then the source of
// that move likewise, and so on. What was in the location aside is now in rax.
func (c *compiler) unblock(at, aside location) {
	for t := &c.traffic[at]; t.writer != nil && t.readers == 0; {
		m := *t.writer
		if t.writer = nil; m.from == anywhere || m.from == aside {
			if m.from != anywhere {
				m.from = location(rax)
			}
			c.emitTransfer(m)
			return
		}
		c.emitTransfer(m)
		t = &c.traffic[m.from]
		t.readers--
	}
}

func (c *compiler) emitTransfer(m transfer) {
	via := reg(m.to)
	if m.to >= firstSlot {
		via = spare
	}
	switch n, small := c.immediate(m.id); {
	case m.from == anywhere && m.to >= firstSlot && small && n >= 0:
		c.storeImm(3, slotOperand(int32(m.to-firstSlot)), n)
		return
	case m.from == anywhere:
		c.fetch(via, m.id)
	case m.from >= firstSlot:
		c.load(via, slotOperand(int32(m.from-firstSlot)))
	case m.to >= firstSlot:
		via = reg(m.from)
	default:
		c.copyReg(via, reg(m.from))
	}
	if m.to >= firstSlot {
		c.store(slotOperand(int32(m.to-firstSlot)), via)
	}
}
