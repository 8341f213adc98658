package jit

import (
	"slices"

	"github.com/herago/herago/classfile"
)

// MathBonus is what a call into Math or StrictMath adds to the arithmetic count.
// The dissertation does not give its figure, only that a few such calls should
// make a method arithmetic.
const MathBonus = 10

// Counts is the affinity score of a piece of code: its bytecodes, and those of
// them that are arithmetic. Invocations count in neither.
type Counts struct {
	Total, Arithmetic int32
}

// A Loop is the code that one backward branch spans, less the loops inside it.
type Loop struct {
	BranchPC int
	Counts
}

// A Score is the tags of a method: the code outside its loops, and each loop.
type Score struct {
	Counts
	Loops []Loop // by BranchPC
}

// ScoreMethod returns the affinity tags of a method of a class.
func ScoreMethod(class *classfile.Class, code *classfile.Code) (Score, error) {
	body, err := decode(nil, code)
	if err != nil {
		return Score{}, err
	}
	return score(class, body), nil
}

// score walks backwards, so that each loop opens at its branch. A bytecode
// belongs to the loop that opened last among those that span it.
func score(class *classfile.Class, body []bytecode) Score {
	type span struct{ start, loop int }
	var s Score
	var open []span
	for i := len(body) - 1; i >= 0; i-- {
		b := &body[i]
		for len(open) > 0 && open[len(open)-1].start > b.pc {
			open = open[:len(open)-1]
		}
		if start := b.earliestTarget(); start <= b.pc {
			open = append(open, span{start, len(s.Loops)})
			s.Loops = append(s.Loops, Loop{BranchPC: b.pc})
		}
		counts := &s.Counts
		if len(open) > 0 {
			counts = &s.Loops[open[len(open)-1].loop].Counts
		}
		counts.add(class, b)
	}
	slices.Reverse(s.Loops)
	return s
}

func (c *Counts) add(class *classfile.Class, b *bytecode) {
	switch {
	case b.Op >= classfile.Iadd && b.Op <= classfile.Dcmpg:
		c.Total++
		c.Arithmetic++
	case b.Op < classfile.Invokevirtual || b.Op > classfile.Invokedynamic:
		c.Total++
	case b.Op == classfile.Invokestatic:
		if callee := class.Ref(b.Index).Class; callee == "java/lang/Math" || callee == "java/lang/StrictMath" {
			c.Arithmetic += MathBonus
		}
	}
}

// loopAt returns the counts of the backward branch at pc.
func (s *Score) loopAt(pc int) Counts {
	i, found := slices.BinarySearchFunc(s.Loops, pc, func(l Loop, pc int) int { return l.BranchPC - pc })
	if !found {
		return Counts{}
	}
	return s.Loops[i].Counts
}
