package jit

// An Op is the operation of an Instr.
type Op uint8

// The operations.
const (
	// The prologue, and other points where a slice may end.
	Poll  Op = iota // method entry: call the machine if Budget < 0; a flagged thread migrates here
	Ask             // in place of Poll in an annotated method: always call the machine
	Enter           // probe the code cache, then follow edge X
	Yield           // let the machine switch threads, whatever the budget

	Const // A = Const64(); a Ref is null
	Move  // A = B

	// A = B op C.
	AddInt
	SubInt
	MulInt
	DivInt
	RemInt
	AndInt
	OrInt
	XorInt
	ShlInt
	ShrInt
	UshrInt
	AddLong
	SubLong
	MulLong
	DivLong
	RemLong
	AndLong
	OrLong
	XorLong
	ShlLong
	ShrLong
	UshrLong
	AddFloat
	SubFloat
	MulFloat
	DivFloat
	RemFloat
	AddDouble
	SubDouble
	MulDouble
	DivDouble
	RemDouble

	// A = B op Y. The divisor is above zero, and shift counts are in range.
	AddIntImm
	MulIntImm
	DivIntImm
	RemIntImm
	AndIntImm
	OrIntImm
	XorIntImm
	ShlIntImm
	ShrIntImm
	UshrIntImm
	AddLongImm
	MulLongImm
	AndLongImm
	ShlLongImm
	ShrLongImm
	UshrLongImm

	// A = op B.
	NegInt
	NegLong
	NegFloat
	NegDouble
	IntToLong
	IntToFloat
	IntToDouble
	LongToInt
	LongToFloat
	LongToDouble
	FloatToInt
	FloatToLong
	FloatToDouble
	DoubleToInt
	DoubleToLong
	DoubleToFloat
	IntToByte
	IntToChar
	IntToShort

	// A = -1, 0 or 1 as B is below, equal to or above C.
	CmpLong
	CmpFloat  // Y if either is NaN
	CmpDouble // Y if either is NaN

	// Follow edge X if the condition holds, else edge X+1.
	IfEq // B == C
	IfNe
	IfLt
	IfGe
	IfGt
	IfLe
	IfEqImm // B == Y
	IfNeImm
	IfLtImm
	IfGeImm
	IfGtImm
	IfLeImm
	IfSame
	IfNotSame
	IfNull
	IfNonNull

	Goto   // follow edge X
	Switch // on B, by Switches[X]
	Return // B, already narrowed to the method's type, unless Kind is Void
	Throw  // B

	// A = the field of B that site X names. If C is 1, probe the cache; if it is
	// 0, B was probed a moment ago and counts as a hit. Y is the interpreter's.
	// Booleans load as bytes.
	GetFieldByte
	GetFieldChar
	GetFieldShort
	GetField32
	GetField64
	GetFieldRef

	// The field of B = A, likewise. Booleans are already narrowed.
	PutField8
	PutField16
	PutField32
	PutField64
	PutFieldRef

	// A = the static field or the constant that site X names, and the reverse.
	// Each has a whole register's 8 bytes; a later instruction narrows a load.
	// Neither probes the cache. Y is the interpreter's.
	GetStatic
	PutStatic

	// A = B[C], with a probe.
	LoadByte
	LoadChar
	LoadShort
	Load32
	Load64
	LoadRef

	// B[C] = A, with a probe after all checks. Store8 keeps one bit for a boolean array.
	Store8
	Store16
	Store32
	Store64
	StoreRef

	ArrayLength   // A = B.length
	New           // A = an instance of the class of site X
	NewArray      // A = B elements of the type of site X
	NewMultiArray // A = an array as site X has it
	CheckCast     // B, against site X
	InstanceOf    // A = whether B is of the class of site X
	MonitorEnter  // B
	MonitorExit   // B
	Invoke        // A = the call of site X, unless Kind is Void

	NumOps
)
