package verify

import (
	"slices"

	cf "github.com/herago/herago/classfile"
)

// An effect is what an instruction that deals only in numbers does to the stack,
// in the letters of descriptors.
type effect struct{ pops, pushes string }

var effects = func() (table [256]*effect) {
	for e, ops := range map[effect][]cf.Opcode{
		{"", ""}:    {cf.Nop, cf.Goto, cf.GotoW},
		{"", "I"}:   {cf.IconstM1, cf.Iconst0, cf.Iconst1, cf.Iconst2, cf.Iconst3, cf.Iconst4, cf.Iconst5, cf.Bipush, cf.Sipush},
		{"", "J"}:   {cf.Lconst0, cf.Lconst1},
		{"", "F"}:   {cf.Fconst0, cf.Fconst1, cf.Fconst2},
		{"", "D"}:   {cf.Dconst0, cf.Dconst1},
		{"II", "I"}: {cf.Iadd, cf.Isub, cf.Imul, cf.Idiv, cf.Irem, cf.Ishl, cf.Ishr, cf.Iushr, cf.Iand, cf.Ior, cf.Ixor},
		{"JJ", "J"}: {cf.Ladd, cf.Lsub, cf.Lmul, cf.Ldiv, cf.Lrem, cf.Land, cf.Lor, cf.Lxor},
		{"JI", "J"}: {cf.Lshl, cf.Lshr, cf.Lushr},
		{"FF", "F"}: {cf.Fadd, cf.Fsub, cf.Fmul, cf.Fdiv, cf.Frem},
		{"DD", "D"}: {cf.Dadd, cf.Dsub, cf.Dmul, cf.Ddiv, cf.Drem},
		{"I", "I"}:  {cf.Ineg, cf.I2b, cf.I2c, cf.I2s},
		{"I", "J"}:  {cf.I2l},
		{"I", "F"}:  {cf.I2f},
		{"I", "D"}:  {cf.I2d},
		{"J", "I"}:  {cf.L2i},
		{"J", "J"}:  {cf.Lneg},
		{"J", "F"}:  {cf.L2f},
		{"J", "D"}:  {cf.L2d},
		{"F", "I"}:  {cf.F2i},
		{"F", "J"}:  {cf.F2l},
		{"F", "F"}:  {cf.Fneg},
		{"F", "D"}:  {cf.F2d},
		{"D", "I"}:  {cf.D2i},
		{"D", "J"}:  {cf.D2l},
		{"D", "F"}:  {cf.D2f},
		{"D", "D"}:  {cf.Dneg},
		{"JJ", "I"}: {cf.Lcmp},
		{"FF", "I"}: {cf.Fcmpl, cf.Fcmpg},
		{"DD", "I"}: {cf.Dcmpl, cf.Dcmpg},
		{"I", ""}:   {cf.Ifeq, cf.Ifne, cf.Iflt, cf.Ifge, cf.Ifgt, cf.Ifle, cf.Tableswitch, cf.Lookupswitch},
		{"II", ""}:  {cf.IfIcmpeq, cf.IfIcmpne, cf.IfIcmplt, cf.IfIcmpge, cf.IfIcmpgt, cf.IfIcmple},
	} {
		for _, op := range ops {
			table[op] = &e
		}
	}
	return table
}()

// families gives the kinds in the order that loads, stores and returns are numbered in.
var families = [...]vtype{integer, long, float, double, reference}

// localAccess reports whether op loads or stores a local, and of what kind.
func localAccess(op cf.Opcode) (kind vtype, isStore, ok bool) {
	switch {
	case cf.Iload <= op && op <= cf.Aload:
		return families[op-cf.Iload], false, true
	case cf.Iload0 <= op && op <= cf.Aload3:
		return families[(op-cf.Iload0)/4], false, true
	case cf.Istore <= op && op <= cf.Astore:
		return families[op-cf.Istore], true, true
	case cf.Istore0 <= op && op <= cf.Astore3:
		return families[(op-cf.Istore0)/4], true, true
	}
	return top, false, false
}

// apply checks an instruction against the frame, and changes the frame as it does.
func (m *method) apply(in *instruction) {
	if e := effects[in.Op]; e != nil {
		for i := len(e.pops) - 1; i >= 0; i-- {
			m.pop(primitive(e.pops[i]))
		}
		if e.pushes != "" {
			m.push(primitive(e.pushes[0]))
		}
		return
	}
	if kind, isStore, ok := localAccess(in.Op); ok {
		m.accessLocal(int(in.Index), kind, isStore)
		return
	}
	switch op := in.Op; op {
	case cf.AconstNull:
		m.push(null)
	case cf.Ldc, cf.LdcW, cf.Ldc2W:
		m.push(m.constantType(in.Index))
	case cf.Iinc:
		m.loadLocal(int(in.Index), integer)
	case cf.Iaload, cf.Laload, cf.Faload, cf.Daload, cf.Aaload, cf.Baload, cf.Caload, cf.Saload:
		m.pop(integer)
		m.push(m.popArray(elementLetters[op-cf.Iaload]))
	case cf.Iastore, cf.Lastore, cf.Fastore, cf.Dastore, cf.Aastore, cf.Bastore, cf.Castore, cf.Sastore:
		m.storeElement(elementLetters[op-cf.Iastore])
	case cf.Arraylength:
		if t := m.popValue(); t != null && !m.isArray(t) {
			m.badOperand(t, "an array")
		}
		m.push(integer)
	case cf.Pop, cf.Pop2:
		m.shuffle(int(op-cf.Pop)+1, 0)
	case cf.Dup, cf.DupX1, cf.DupX2, cf.Dup2, cf.Dup2X1, cf.Dup2X2:
		upper, lower := m.shuffle(int(op-cf.Dup)/3+1, int(op-cf.Dup)%3)
		m.stack = append(m.stack, slices.Concat(upper, lower, upper)...)
		m.checkDepth()
	case cf.Swap:
		upper, lower := m.shuffle(1, 1)
		m.stack = append(m.stack, upper[0], lower[0])
	case cf.IfAcmpeq, cf.IfAcmpne:
		m.popPointer()
		m.popPointer()
	case cf.Ifnull, cf.Ifnonnull, cf.Monitorenter, cf.Monitorexit:
		m.popPointer()
	case cf.Ireturn, cf.Lreturn, cf.Freturn, cf.Dreturn, cf.Areturn:
		if families[op-cf.Ireturn] != m.result.kind() {
			m.fail("Wrong return type in function")
		}
		m.pop(m.result)
	case cf.Return:
		if m.result != top {
			m.fail("Method expects a return value")
		} else if m.thisUninit && m.member.Name == "<init>" {
			m.fail("Constructor must call super() or this() before return")
		}
	case cf.Athrow:
		m.pop(m.throwable)
	case cf.Getstatic, cf.Putstatic, cf.Getfield, cf.Putfield:
		m.accessField(in)
	case cf.Invokevirtual, cf.Invokespecial, cf.Invokestatic, cf.Invokeinterface, cf.Invokedynamic:
		m.invoke(in)
	case cf.New:
		// The frame cannot hold this type yet: it must also fit the first time that control gets here.
		m.push(uninit.with(in.pc))
	case cf.Newarray:
		m.pop(integer)
		m.push(m.reference(cf.ArrayDescriptor(in.Value)))
	case cf.Anewarray:
		m.pop(integer)
		m.push(m.reference("[" + cf.DescriptorOf(m.class.ClassName(in.Index))))
	case cf.Multianewarray:
		for range in.Value {
			m.pop(integer)
		}
		m.push(m.classAt(in.Index))
	case cf.Checkcast:
		m.pop(m.object)
		m.push(m.classAt(in.Index))
	case cf.Instanceof:
		m.pop(m.object)
		m.push(integer)
	default: // jsr and ret, which only type inference knows
		m.fail("Bad instruction in a class of version %d", m.class.Major)
	}
}

func (m *method) accessLocal(slot int, kind vtype, isStore bool) {
	switch {
	case !isStore:
		m.push(m.loadLocal(slot, kind))
	case kind != reference:
		m.storeLocal(slot, m.pop(kind))
	default:
		t := m.popValue()
		if !t.isPointer() && t.kind() != returnAddress {
			m.badOperand(t, "a reference")
		}
		m.storeLocal(slot, t)
	}
}

// elementLetters gives the elements of the array instructions, in their order.
const elementLetters = "IJFDLBCS"

// popArray pops an array whose elements are of the kind that letter stands for, and returns their type.
func (m *method) popArray(letter byte) vtype {
	array := m.popValue()
	switch {
	case array == null && letter == 'L':
		return null
	case array == null:
		return primitive(letter)
	case m.isArray(array):
		element := m.name(array)[1:]
		if first := element[0]; first == letter || first == '[' && letter == 'L' || first == 'Z' && letter == 'B' {
			return m.typeOf(element)
		}
	}
	if letter == 'L' {
		m.badOperand(array, "an array of references")
	}
	m.badOperand(array, "'["+string(letter)+"'")
	return top
}

func (m *method) storeElement(letter byte) {
	if letter == 'L' {
		m.pop(m.object) // its class is checked at run time
	} else {
		m.pop(primitive(letter))
	}
	m.pop(integer)
	m.popArray(letter)
}
