package verify

import (
	"slices"

	cf "github.com/herago/herago/classfile"
)

// checkOperands checks what an instruction refers to: code, locals and constants.
func (m *method) checkOperands(in *instruction) {
	for pc := range in.targets {
		if !m.isInstruction(pc) {
			m.fail("Illegal target of jump or branch: %d", pc)
		}
	}
	if t, _, ok := localAccess(in.Op); ok || in.Op == cf.Iinc || in.Op == cf.Ret {
		if slot := int(in.Index); slot >= m.code.MaxLocals || t.isWide() && slot+1 >= m.code.MaxLocals {
			m.fail("Illegal local variable number %d", slot)
		}
	}
	switch in.Op {
	case cf.Ldc, cf.LdcW, cf.Ldc2W:
		if t := m.constantType(in.Index); t == top || t.isWide() != (in.Op == cf.Ldc2W) {
			m.badConstant(in)
		}
	case cf.Getstatic, cf.Putstatic:
		m.wantTag(in, cf.TagFieldref)
	case cf.Getfield, cf.Putfield:
		if m.wantTag(in, cf.TagFieldref); cf.Dimensions(m.class.Ref(in.Index).Class) > 0 {
			m.fail("An array has no fields")
		}
	case cf.Invokevirtual, cf.Invokespecial, cf.Invokestatic, cf.Invokeinterface, cf.Invokedynamic:
		m.checkCallOperands(in)
	case cf.New, cf.Anewarray, cf.Multianewarray, cf.Checkcast, cf.Instanceof:
		m.checkClassOperand(in)
	case cf.Newarray:
		if cf.ArrayDescriptor(in.Value) == "" {
			m.fail("Illegal primitive array type %d", in.Value)
		}
	case cf.Tableswitch, cf.Lookupswitch:
		m.checkSwitch(in)
	}
}

func (m *method) badConstant(in *instruction) {
	m.fail("Illegal type at constant pool entry %d", in.Index)
}

func (m *method) wantTag(in *instruction, tag cf.Tag) {
	if m.class.Tag(in.Index) != tag {
		m.badConstant(in)
	}
}

// constantType returns the type that loading a constant gives, or top if it cannot be loaded.
func (m *method) constantType(index uint16) vtype {
	switch m.class.Tag(index) {
	case cf.TagInteger:
		return integer
	case cf.TagFloat:
		return float
	case cf.TagLong:
		return long
	case cf.TagDouble:
		return double
	case cf.TagString:
		return m.reference("java/lang/String")
	case cf.TagClass:
		if m.class.Major >= cf.Java5 {
			return m.reference("java/lang/Class")
		}
	case cf.TagMethodHandle:
		return m.reference("java/lang/invoke/MethodHandle")
	case cf.TagMethodType:
		return m.reference("java/lang/invoke/MethodType")
	case cf.TagDynamic:
		return m.typeOf(m.class.Dynamic(index).Descriptor)
	}
	return top
}

func (m *method) checkCallOperands(in *instruction) {
	tag := cf.TagMethodref
	switch in.Op {
	case cf.Invokedynamic:
		tag = cf.TagInvokeDynamic
	case cf.Invokeinterface:
		tag = cf.TagInterfaceMethodref
	case cf.Invokespecial, cf.Invokestatic:
		if m.class.Major >= cf.Java8 && m.class.Tag(in.Index) == cf.TagInterfaceMethodref {
			tag = cf.TagInterfaceMethodref
		}
	}
	m.wantTag(in, tag)
	callee := m.callee(in)
	switch isInit := in.Op == cf.Invokespecial && callee.Name == "<init>"; {
	case callee.Name[0] == '<' && !isInit:
		m.fail("Illegal call to internal method %s", callee.Name)
	case in.Op == cf.Invokeinterface && int(in.Value) != cf.ParamSlots(callee.Descriptor)+1:
		m.fail("Inconsistent args count operand in invokeinterface")
	case in.Op == cf.Invokespecial && !isInit && !m.maySpecialCall(callee):
		m.fail("Bad invokespecial instruction: %s is not this class, a superclass or a direct superinterface", callee.Class)
	}
}

// callee returns the method that an invoke instruction names. That of invokedynamic has no class.
func (m *method) callee(in *instruction) cf.Ref {
	ref := m.class.Ref(in.Index)
	if in.Op == cf.Invokedynamic {
		site := m.class.Dynamic(in.Index)
		ref = cf.Ref{Name: site.Name, Descriptor: site.Descriptor}
	}
	m.spend(len(ref.Descriptor))
	return ref
}

func (m *method) maySpecialCall(callee cf.Ref) bool {
	c := m.class
	m.spend(len(c.Interfaces) * (1 + len(callee.Class)/64))
	if callee.Class == c.Name || callee.Class == c.Super || slices.Contains(c.Interfaces, callee.Class) {
		return true
	}
	return !callee.IsInterface && m.isAssignable(m.this, m.reference(callee.Class))
}

func (m *method) checkClassOperand(in *instruction) {
	m.wantTag(in, cf.TagClass)
	switch dimensions := cf.Dimensions(m.class.ClassName(in.Index)); {
	case in.Op == cf.New && dimensions > 0:
		m.fail("Illegal use of new for an array")
	case in.Op == cf.Anewarray && dimensions == cf.MaxDimensions:
		m.fail("Array with too many dimensions")
	case in.Op == cf.Multianewarray && (in.Value == 0 || int(in.Value) > dimensions):
		m.fail("Illegal dimension %d in multianewarray instruction", in.Value)
	}
}

func (m *method) checkSwitch(in *instruction) {
	for pc := in.pc + 1; pc%4 != 0 && m.class.Major < cf.Java7; pc++ {
		if m.code.Bytes[pc] != 0 {
			m.fail("Nonzero padding byte in lookupswitch or tableswitch")
		}
	}
	for i := 1; i < len(in.Cases); i++ {
		if in.Cases[i-1].Key >= in.Cases[i].Key {
			m.fail("Bad lookupswitch instruction: its keys are not in increasing order")
		}
	}
}
