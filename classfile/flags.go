package classfile

// Flags are the access flags of a class, a member or a parameter.
type Flags uint16

// The access flags. Some bits mean different things on classes, fields and methods.
const (
	AccPublic       Flags = 0x0001
	AccPrivate      Flags = 0x0002
	AccProtected    Flags = 0x0004
	AccStatic       Flags = 0x0008
	AccFinal        Flags = 0x0010
	AccSuper        Flags = 0x0020 // class
	AccSynchronized Flags = 0x0020 // method
	AccVolatile     Flags = 0x0040 // field
	AccBridge       Flags = 0x0040 // method
	AccTransient    Flags = 0x0080 // field
	AccVarargs      Flags = 0x0080 // method
	AccNative       Flags = 0x0100
	AccInterface    Flags = 0x0200
	AccAbstract     Flags = 0x0400
	AccStrict       Flags = 0x0800
	AccSynthetic    Flags = 0x1000
	AccAnnotation   Flags = 0x2000
	AccEnum         Flags = 0x4000
	AccModule       Flags = 0x8000 // class
	AccMandated     Flags = 0x8000 // parameter
)

// Has reports whether any of the flags in mask is set.
func (f Flags) Has(mask Flags) bool { return f&mask != 0 }
