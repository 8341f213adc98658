package verify

import (
	"slices"

	cf "github.com/herago/herago/classfile"
)

// checkTypes verifies a method in one pass, against its stack map (JVMS 4.10.1).
func (m *method) checkTypes() {
	for _, v := range m.code.LocalVariables() {
		if !m.isRange(v.Start, v.End) {
			m.fail("Illegal local variable table entry: from %d to %d", v.Start, v.End)
		}
	}
	declared := m.stackMap()
	jump := func(pc int, f *frame) {
		target := declared[m.indexOf(pc)]
		if target == nil {
			m.fail("Expecting a stackmap frame at branch target %d", pc)
		}
		m.match(f, target, pc)
	}
	reached := true
	for i := range m.instructions {
		in := m.visit(i)
		if declared[i] != nil {
			if reached {
				jump(in.pc, &m.frame)
			}
			m.resume(declared[i])
		} else if !reached {
			m.fail("Expecting a stack map frame")
		}
		m.execute(in, jump)
		reached = in.Op.FallsThrough()
	}
	if reached {
		m.fail("Control flow falls through code end")
	}
}

// match checks that f is assignable to the frame that the stack map declares at pc.
func (m *method) match(f, declared *frame, pc int) {
	const inconsistent = "Inconsistent stackmap frames at branch target %d: "
	m.spend(declared.size())
	if len(f.stack) != len(declared.stack) {
		m.fail(inconsistent+"the stack has %d slots, not %d", pc, len(f.stack), len(declared.stack))
	}
	for slot, want := range declared.locals {
		if t := f.local(slot); t != want && !m.isAssignable(t, want) {
			m.fail(inconsistent+"local %d is %s, not %s", pc, slot, m.describe(t), m.describe(want))
		}
	}
	for i, want := range declared.stack {
		if t := f.stack[i]; !m.isAssignable(t, want) {
			m.fail(inconsistent+"stack slot %d is %s, not %s", pc, i, m.describe(t), m.describe(want))
		}
	}
	if f.thisUninit && !declared.thisUninit {
		m.fail(inconsistent+"this is not initialized yet", pc)
	}
}

// stackMap returns the declared frames, by index of instruction.
func (m *method) stackMap() []*frame {
	entries, err := m.code.StackMapTable()
	declared := make([]*frame, len(m.instructions))
	locals := slices.Clone(m.locals)
	for _, entry := range entries {
		if !m.isInstruction(entry.PC) {
			m.fail("StackMapTable error: bad offset %d", entry.PC)
		}
		if entry.Full {
			locals = nil
		}
		for range entry.Chop {
			locals = m.chop(locals)
		}
		locals = m.extend(locals, entry.Locals, m.code.MaxLocals)
		f := &frame{locals: locals, stack: m.extend(nil, entry.Stack, m.code.MaxStack)}
		m.spend(f.size())
		f.thisUninit = slices.Contains(f.locals, uninitThis) || slices.Contains(f.stack, uninitThis)
		declared[m.indexOf(entry.PC)] = f
	}
	if err != nil {
		m.malformed("bad frame, type or attribute size")
	}
	return declared
}

// malformed refuses a stack map that cannot be read. As in HotSpot, that is a
// fault of format, which type inference does not make up for.
func (m *method) malformed(fault string) {
	panic(stop{m.errorOf(cf.ClassFormatError, "StackMapTable format error: "+fault), true})
}

// chop drops the last local, of one slot or two.
func (m *method) chop(locals []vtype) []vtype {
	n := len(locals) - 1
	if n < 0 {
		m.fail("StackMapTable error: bad chop")
	}
	if n > 0 && locals[n-1].isWide() {
		n--
	}
	return locals[:n]
}

// extend returns slots with more types after them. It leaves slots as it is, since frames share it.
func (m *method) extend(slots []vtype, more []cf.FrameType, limit int) []vtype {
	if len(more) == 0 {
		return slots
	}
	m.keep(len(slots) + 2*len(more))
	slots = append(make([]vtype, 0, len(slots)+2*len(more)), slots...)
	for _, t := range more {
		slots = appendType(slots, m.declaredType(t))
	}
	if len(slots) > limit {
		m.fail("StackMapTable error: a frame exceeds max_locals or max_stack")
	}
	return slots
}

func (m *method) declaredType(t cf.FrameType) vtype {
	switch t.Item {
	case cf.ItemObject:
		if m.class.Tag(t.Operand) != cf.TagClass {
			m.malformed("bad class index")
		}
		return m.classAt(t.Operand)
	case cf.ItemUninitialized:
		pc := int(t.Operand)
		if !m.isInstruction(pc) || m.instructions[m.indexOf(pc)].Op != cf.New {
			m.fail("StackMapTable error: there is no new instruction at %d", pc)
		}
		return uninit.with(pc)
	}
	return [...]vtype{
		cf.ItemTop: top, cf.ItemInteger: integer, cf.ItemFloat: float, cf.ItemDouble: double,
		cf.ItemLong: long, cf.ItemNull: null, cf.ItemUninitializedThis: uninitThis,
	}[t.Item]
}
