package verify

import (
	"fmt"

	"github.com/herago/herago/classfile"
)

const objectName = "java/lang/Object"

// A vtype is a verification type: a kind in the low bits, and a payload above them.
//
// A long or a double takes two slots, of which the second is always top, in the
// locals and on the stack alike.
type vtype uint32

// The kinds. Those up to uninitThis have no payload, and so are types too.
const (
	top vtype = iota
	integer
	float
	long
	double
	null
	uninitThis
	uninit        // payload: the pc of its new
	reference     // payload: index into verifier.names
	returnAddress // payload: the pc of its subroutine

	kindBits = 4
)

func (t vtype) kind() vtype            { return t & (1<<kindBits - 1) }
func (t vtype) payload() int           { return int(t >> kindBits) }
func (t vtype) with(payload int) vtype { return t | vtype(payload)<<kindBits }
func (t vtype) isWide() bool           { return t == long || t == double }

// isPointer reports whether t is null or refers to an object, initialised or not.
func (t vtype) isPointer() bool { return null <= t.kind() && t.kind() <= reference }

// appendType appends the one or two slots of t.
func appendType(slots []vtype, t vtype) []vtype {
	if t.isWide() {
		return append(slots, t, top)
	}
	return append(slots, t)
}

// reference returns the type of a class, given by its internal name or array descriptor.
func (v *verifier) reference(name string) vtype {
	v.spend(len(name))
	t, ok := v.references[name]
	if !ok {
		t = reference.with(len(v.names))
		v.names, v.references[name] = append(v.names, name), t
	}
	return t
}

func (v *verifier) name(t vtype) string { return v.names[t.payload()] }

func (v *verifier) isArray(t vtype) bool { return t.kind() == reference && v.name(t)[0] == '[' }

// typeOf returns the type of the values of a field descriptor.
func (v *verifier) typeOf(descriptor string) vtype {
	if len(descriptor) > 1 {
		return v.reference(classfile.ClassOf(descriptor))
	}
	return primitive(descriptor[0])
}

func primitive(letter byte) vtype {
	switch letter {
	case 'F':
		return float
	case 'J':
		return long
	case 'D':
		return double
	}
	return integer
}

func (v *verifier) describe(t vtype) string {
	switch t.kind() {
	case reference:
		return "'" + v.name(t) + "'"
	case uninit:
		return fmt.Sprintf("uninitialized %d", t.payload())
	case returnAddress:
		return "returnAddress"
	}
	return [...]string{"top", "integer", "float", "long", "double", "null", "uninitializedThis"}[t]
}
