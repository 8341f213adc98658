package verify

import (
	"slices"

	cf "github.com/herago/herago/classfile"
)

func (m *method) accessField(in *instruction) {
	ref := m.class.Ref(in.Index)
	value := m.typeOf(ref.Descriptor)
	if in.Op == cf.Putstatic || in.Op == cf.Putfield {
		m.pop(value)
	}
	if in.Op == cf.Getfield || in.Op == cf.Putfield {
		holder, receiver := m.reference(ref.Class), m.popValue()
		// A constructor may set its own class's fields before it calls another.
		if receiver == uninitThis && in.Op == cf.Putfield && holder == m.this && m.declared(m.class, ref) != nil {
			receiver = m.this
		}
		if !m.isAssignable(receiver, holder) {
			m.badOperand(receiver, m.describe(holder))
		}
		m.checkProtected(in.Index, receiver)
	}
	if in.Op == cf.Getstatic || in.Op == cf.Getfield {
		m.push(value)
	}
}

func (m *method) invoke(in *instruction) {
	callee := m.callee(in)
	params, result := cf.SplitMethod(callee.Descriptor)
	for _, param := range slices.Backward(params) {
		m.pop(m.typeOf(param))
	}
	switch {
	case callee.Name == "<init>":
		m.initialise(in.Index, m.reference(callee.Class))
	case in.Op == cf.Invokespecial:
		m.pop(m.this)
	case in.Op == cf.Invokevirtual:
		m.checkProtected(in.Index, m.pop(m.reference(callee.Class)))
	case in.Op == cf.Invokeinterface:
		m.pop(m.reference(callee.Class))
	}
	if result != "V" {
		m.push(m.typeOf(result))
	}
}

// initialise calls a constructor of class, the constant at index, on the object atop the stack.
func (m *method) initialise(index uint16, class vtype) {
	object, initialised := m.popValue(), class
	switch object.kind() {
	case uninitThis:
		if class != m.this && m.name(class) != m.class.Super {
			m.fail("Bad <init> method call: %s is not this class or its superclass", m.describe(class))
		}
		initialised, m.thisUninit = m.this, false
	case uninit:
		if created := m.classAt(m.instructions[m.indexOf(object.payload())].Index); created != class {
			m.fail("Call to wrong <init> method: %s is not %s", m.describe(class), m.describe(created))
		}
		m.checkProtected(index, class)
	default:
		m.badOperand(object, "an uninitialized object")
	}
	m.replace(func(t vtype) bool { return t == object }, initialised)
}
