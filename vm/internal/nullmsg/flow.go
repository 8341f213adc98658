package nullmsg

import (
	"slices"

	cf "github.com/herago/herago/classfile"
)

// A state is what is known before an instruction.
type state struct {
	sources []int32 // for each slot of the operand stack, the pc that pushed it, or unknown
	written uint64  // the local slots that may no longer hold a parameter
}

const (
	unknown = -1

	maxSlots = 1 << 20 // in all the states of a method; past this there is no explanation
)

// source returns the origin of the slot that lies so deep in the stack.
func (s *state) source(depth int) int {
	if s == nil || depth >= len(s.sources) {
		return unknown
	}
	return int(s.sources[len(s.sources)-1-depth])
}

// analyse finds the states of the instructions, in passes over the code, until it has that of goal.
func (m *method) analyse(goal int) {
	m.states = map[int]*state{0: {}}
	for _, h := range m.code.Handlers {
		m.states[h.Target] = &state{sources: []int32{unknown}}
	}
	for known, slots := 0, 0; known < len(m.states); {
		known = len(m.states)
		for pc := 0; pc < len(m.code.Bytes); {
			in, err := cf.Decode(m.code.Bytes, pc)
			if err != nil || slots > maxSlots || pc == goal && m.states[pc] != nil {
				return
			}
			if before := m.states[pc]; before != nil {
				after := m.step(before, in, pc)
				for _, next := range successors(in, pc) {
					m.merge(next, after)
					slots += 1 + len(after.sources)
				}
			}
			pc += in.Len
		}
	}
}

func successors(in cf.Instruction, pc int) (next []int) {
	if in.Op.FallsThrough() {
		next = append(next, pc+in.Len)
	}
	if in.Op.IsBranch() || in.Op.IsSwitch() {
		next = append(next, in.Target)
	}
	for _, c := range in.Cases {
		next = append(next, c.Target)
	}
	return next
}

func (m *method) merge(pc int, s state) {
	if old := m.states[pc]; old != nil {
		s.sources = slices.Clone(s.sources)
		for i := range min(len(old.sources), len(s.sources)) {
			if old.sources[i] != s.sources[i] {
				s.sources[i] = unknown
			}
		}
	}
	m.states[pc] = &s
}

// shuffles says, for dup to swap, which of the popped slots are pushed again.
var shuffles = [...][]int{{0, 0}, {1, 0, 1}, {2, 0, 1, 2}, {0, 1, 0, 1}, {1, 2, 0, 1, 2}, {2, 3, 0, 1, 2, 3}, {1, 0}}

func (m *method) step(before *state, in cf.Instruction, pc int) state {
	pops, pushes := m.effect(in)
	kept := max(len(before.sources)-pops, 0)
	after := state{sources: slices.Clone(before.sources[:kept]), written: before.written}
	if in.Op >= cf.Istore && in.Op <= cf.Astore3 {
		after.written |= (1<<pops - 1) << in.Index
	}
	if in.Op >= cf.Dup && in.Op <= cf.Swap {
		for _, i := range shuffles[in.Op-cf.Dup] {
			after.sources = append(after.sources, int32(before.source(pops-1-i)))
		}
		return after
	}
	for range pushes {
		after.sources = append(after.sources, int32(pc))
	}
	return after
}

// effects has two digits for each opcode: the slots that it pops, and those that it pushes.
// A cast counts as neither, as it leaves the origin of its value alone.
const effects = "" +
	"00" + "0101010101010101" + "0202" + "010101" + "0202" + "0101" + "010102" + // nop to ldc2_w
	"0102010201" + "01010101" + "02020202" + "01010101" + "02020202" + "01010101" + // loads
	"2122212221212121" + // array loads
	"1020102010" + "10101010" + "20202020" + "10101010" + "20202020" + "10101010" + // stores
	"3040304030303030" + // array stores
	"1020" + "10203020304020" + // pop to swap
	"21422142" + "21422142" + "21422142" + "21422142" + "21422142" + "11221122" + // add to neg
	"213221322132" + "214221422142" + "00" + // shifts, logic, iinc
	"121112212122111212212221111111" + "4121214141" + // conversions, comparisons
	"101010101010" + "2020202020202020" + "000100" + "1010" + "102010201000" + // branches, returns
	"000000000000000000" + // fields and calls, which depend on their descriptors
	"011111111000111010" + "0000" + "1010" + "0001" // new to jsr_w

func (m *method) effect(in cf.Instruction) (pops, pushes int) {
	descriptor := m.class.Ref(in.Index).Descriptor
	switch in.Op {
	case cf.Getstatic:
		return 0, cf.Slots(descriptor)
	case cf.Putstatic:
		return cf.Slots(descriptor), 0
	case cf.Getfield:
		return 1, cf.Slots(descriptor)
	case cf.Putfield:
		return 1 + cf.Slots(descriptor), 0
	case cf.Invokevirtual, cf.Invokespecial, cf.Invokeinterface:
		return 1 + cf.ParamSlots(descriptor), cf.Slots(cf.Result(descriptor))
	case cf.Invokedynamic:
		descriptor = m.class.Dynamic(in.Index).Descriptor
		fallthrough
	case cf.Invokestatic:
		return cf.ParamSlots(descriptor), cf.Slots(cf.Result(descriptor))
	case cf.Multianewarray:
		return int(in.Value), 1
	}
	return int(effects[2*int(in.Op)] - '0'), int(effects[2*int(in.Op)+1] - '0')
}
