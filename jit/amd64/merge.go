package amd64

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/herago/herago/jit/ssa"
)

// loopTemporaries is how many registers of each class a loop's own values leave free.
const loopTemporaries = 2

func (a *allocator) snapshot() *placement {
	return &placement{a.holder, a.taken, slices.Clone(a.saved)}
}

func (p *placement) put(id ssa.ID, r reg) {
	p.holder[r] = id
	p.taken |= 1 << r
}

// putAnywhere gives a value a register, the one that it likes if that is free, or else its slot.
func (c *compiler) putAnywhere(p *placement, id ssa.ID, likes reg) {
	switch free := c.classOf(id) &^ p.taken; {
	case likes != noReg && free>>likes&1 != 0:
		p.put(id, likes)
	case free != 0:
		p.put(id, reg(bits.TrailingZeros32(free)))
	default:
		p.saved.Add(id)
	}
}

// jumpTo ends a block. The first jump to a block, which is its likeliest, decides where its values are.
func (c *compiler) jumpTo(to *ssa.Block) {
	entry := c.entries[to.Index]
	if entry == nil {
		if to.Loop != nil && to.Loop.Header == to {
			entry = c.planLoop(to)
		} else {
			entry = c.planMerge(to)
		}
		c.entries[to.Index] = entry
		for r := range eachReg(entry.taken) {
			c.suggest(entry.holder[r], r, 3)
		}
	}
	for w, live := range to.LiveIn {
		for unsaved := live & entry.saved[w] &^ c.saved[w]; unsaved != 0; unsaved &= unsaved - 1 {
			c.save(ssa.ID(w*64 + bits.TrailingZeros64(unsaved)))
		}
	}
	var moves []transfer
	for r := range eachReg(entry.taken) {
		if id := entry.holder[r]; to.LiveIn.Has(id) && c.where[id] != r {
			moves = append(moves, c.transfer(location(r), id))
		}
	}
	c.g.PhiArguments(c.block, func(phi, argument ssa.ID) {
		if r := slices.Index(entry.holder[:], phi); r >= 0 {
			moves = append(moves, c.transfer(location(r), argument))
		} else {
			moves = append(moves, c.transfer(firstSlot+location(c.slotOf(phi)), argument))
		}
	})
	c.shuffle(moves)
	c.jump(always, blockLabel(to))
}

// suggest asks for a value, and for those that a Phi is made of, to be put in a register.
func (c *compiler) suggest(id ssa.ID, r reg, depth int) {
	c.hint[id] = r
	if v := &c.g.Values[id]; v.Op == ssa.Phi && depth > 0 {
		for _, argument := range v.Rest {
			if c.g.Spans[argument].From >= c.position {
				c.suggest(argument, r, depth-1)
			}
		}
	}
}

func (c *compiler) planMerge(to *ssa.Block) *placement {
	p := &placement{saved: slices.Clone(c.saved)}
	for r := range eachReg(c.taken) {
		if to.LiveIn.Has(c.holder[r]) {
			p.put(c.holder[r], r)
		}
	}
	var rest []ssa.ID
	c.g.PhiArguments(c.block, func(phi, argument ssa.ID) {
		if r := c.where[argument]; r != noReg && p.holder[r] == 0 {
			p.put(phi, r)
		} else {
			rest = append(rest, phi)
		}
	})
	for _, phi := range rest {
		c.putAnywhere(p, phi, c.hint[phi])
	}
	return p
}

// planLoop gives registers to the values that a loop uses most. All that it does not change is saved beforehand.
func (c *compiler) planLoop(header *ssa.Block) *placement {
	type candidate struct {
		id     ssa.ID
		from   reg
		weight float32
	}
	l, p := header.Loop, &placement{saved: slices.Clone(header.LiveIn)}
	// A register is no use to a value that is not read before a frequent call.
	end := l.To
	for _, call := range usesFrom(c.calls, l.From) {
		if call.Position < end && call.Weight > header.Weight/2 {
			end = call.Position + 1
		}
	}
	var candidates []candidate
	consider := func(id ssa.ID, from reg, weight float32) {
		for _, use := range usesFrom(c.g.Uses(id), l.From) {
			if use.Position >= end {
				break
			}
			weight += use.Weight
		}
		if weight > header.Weight/16 {
			candidates = append(candidates, candidate{id, from, weight})
		}
	}
	for id := range header.LiveIn.All() {
		consider(id, c.where[id], 0)
	}
	c.g.PhiArguments(c.block, func(phi, argument ssa.ID) {
		p.saved.Add(phi)
		consider(phi, c.where[argument], header.Weight)
	})
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.weight, a.weight) })
	room := map[uint32]int{generalRegs: bits.OnesCount32(generalRegs), vectorRegs: bits.OnesCount32(vectorRegs) - 1}
	var homeless []ssa.ID
	for _, v := range candidates {
		if room[c.classOf(v.id)] == loopTemporaries {
			continue
		}
		room[c.classOf(v.id)]--
		if !header.LiveIn.Has(v.id) {
			p.saved.Remove(v.id)
		}
		if v.from != noReg && p.holder[v.from] == 0 {
			p.put(v.id, v.from)
		} else {
			homeless = append(homeless, v.id)
		}
	}
	for _, id := range homeless {
		c.putAnywhere(p, id, c.hint[id])
	}
	return p
}
