package ssa

import "github.com/herago/herago/cores"

// Charges are not paid edge by edge. They add up at compile time along a path,
// and reach the meter only where paths merge, at loops, calls and returns.

// maxPending keeps a pending time, and the difference of two, within 32 bits.
const maxPending = 1 << 29

func (b *builder) charge(c *cores.Charge) {
	b.pending.Time += c.Time
	b.pending.Tally.Bytecodes += c.Tally.Bytecodes
	b.pending.Tally.Score += c.Tally.Score
	b.pending.Tally.Memory += c.Tally.Memory
	b.pending.Tally.Energy += c.Tally.Energy
	if b.pending.Time > maxPending {
		b.settle()
	}
}

// price returns what n operations of one class cost.
func (b *builder) price(op cores.Op, n int64) *cores.Charge {
	return &cores.Charge{Time: b.Table.Time[op] * cores.Time(n), Tally: cores.Tally{Energy: b.Table.Energy[op] * uint64(n)}}
}

// chargeEach charges for a number of operations that is known only at run time.
func (b *builder) chargeEach(price *cores.Charge, count ID) {
	if n, ok := b.constant(count); ok {
		b.charge(&cores.Charge{Time: price.Time * cores.Time(n), Tally: cores.Tally{Memory: price.Tally.Memory * cores.Pair(n), Energy: price.Tally.Energy * uint64(n)}})
		return
	}
	b.Charges = append(b.Charges, *price)
	b.emit(Value{Op: PayEach, Args: [3]ID{count}, Aux: int64(len(b.Charges) - 1)})
}

func (b *builder) settle() { b.settleTo(cores.Charge{}) }

// settleTo pays all but rest, which may be more than is pending: the counters wrap around.
func (b *builder) settleTo(rest cores.Charge) {
	due := b.pending
	if b.pending = rest; due == rest {
		return
	}
	due.Time -= rest.Time
	due.Tally.Bytecodes -= rest.Tally.Bytecodes
	due.Tally.Score -= rest.Tally.Score
	due.Tally.Memory -= rest.Tally.Memory
	due.Tally.Energy -= rest.Tally.Energy
	b.Charges = append(b.Charges, due)
	b.emit(Value{Op: Pay, Aux: int64(len(b.Charges) - 1)})
}
