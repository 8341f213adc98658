package classfile

import "fmt"

// An Instruction is one decoded bytecode.
type Instruction struct {
	Op   Opcode // never Wide, but the opcode that it widens
	Wide bool
	Len  int // in bytes, with any prefix and padding

	// Index is a pool index, or the local slot of a load, store, iinc or ret
	// (of iload_2 and its like too).
	Index uint16

	// Value is the constant of bipush, sipush and iconst_<n> to dconst_<n>, the
	// increment of iinc, the type code of newarray, the dimensions of
	// multianewarray or the count of invokeinterface.
	Value int32

	Target int    // the pc that a branch goes to, or a switch's default
	Cases  []Case // of a switch, in the file's order
}

// A Case is one arm of a switch.
type Case struct {
	Key    int32
	Target int
}

// ArrayDescriptor returns the array type, such as "[I", that newarray makes for a type code, or "".
func ArrayDescriptor(code int32) string {
	const first, all = 4, "[Z[C[F[D[B[S[I[J"
	if code < first || code >= first+int32(len(all))/2 {
		return ""
	}
	return all[2*(code-first):][:2]
}

// Decode reads the instruction at pc. It does not check what the operands
// refer to, branch targets included. Any error is an [*Error] of kind VerifyError.
func Decode(code []byte, pc int) (Instruction, error) {
	if pc < 0 || pc >= len(code) {
		return Instruction{}, badInstruction(pc, "outside the code")
	}
	r := reader{data: code, pos: pc + 1}
	in := Instruction{Op: Opcode(code[pc])}
	fault := ""
	switch op := in.Op; op {
	case IconstM1, Iconst0, Iconst1, Iconst2, Iconst3, Iconst4, Iconst5:
		in.Value = int32(op) - int32(Iconst0)
	case Lconst1, Fconst1, Dconst1:
		in.Value = 1
	case Fconst2:
		in.Value = 2
	case Bipush:
		in.Value = int32(int8(r.u1()))
	case Sipush:
		in.Value = int32(int16(r.u2()))
	case Newarray:
		in.Value = int32(r.u1())
	case Ldc, Iload, Lload, Fload, Dload, Aload, Istore, Lstore, Fstore, Dstore, Astore, Ret:
		in.Index = uint16(r.u1())
	case Iinc:
		in.Index, in.Value = uint16(r.u1()), int32(int8(r.u1()))
	case LdcW, Ldc2W, Getstatic, Putstatic, Getfield, Putfield, Invokevirtual, Invokespecial, Invokestatic,
		New, Anewarray, Checkcast, Instanceof:
		in.Index = r.u2()
	case Multianewarray:
		in.Index, in.Value = r.u2(), int32(r.u1())
	case Invokeinterface, Invokedynamic:
		in.Index, in.Value = r.u2(), int32(r.u1())
		if r.u1() != 0 || op == Invokedynamic && in.Value != 0 {
			fault = "reserved operand bytes must be zero"
		}
	case GotoW, JsrW:
		in.Target = pc + int(int32(r.u4()))
	case Tableswitch, Lookupswitch:
		fault = in.readSwitch(&r, pc)
	case Wide:
		fault = in.readWide(&r)
	default:
		switch {
		case Iload0 <= op && op <= Aload3:
			in.Index = uint16(op-Iload0) % 4
		case Istore0 <= op && op <= Astore3:
			in.Index = uint16(op-Istore0) % 4
		case op.IsBranch():
			in.Target = pc + int(int16(r.u2()))
		case op > JsrW:
			fault = "unknown " + op.String()
		}
	}
	if r.short {
		fault = "it runs past the end of the code"
	}
	if fault != "" {
		return Instruction{}, badInstruction(pc, fault)
	}
	in.Len = r.pos - pc
	return in, nil
}

func (in *Instruction) readWide(r *reader) (fault string) {
	in.Wide, in.Op, in.Index = true, Opcode(r.u1()), r.u2()
	switch op := in.Op; {
	case op == Iinc:
		in.Value = int32(int16(r.u2()))
	case Iload <= op && op <= Aload, Istore <= op && op <= Astore, op == Ret:
	default:
		return op.String() + " cannot be wide"
	}
	return ""
}

func (in *Instruction) readSwitch(r *reader, pc int) (fault string) {
	target := func() int { return pc + int(int32(r.u4())) }
	r.bytes(-r.pos & 3)
	in.Target = target()
	if in.Op == Lookupswitch {
		n := int32(r.u4())
		if n < 0 {
			return "lookupswitch has a negative number of cases"
		}
		in.Cases = items(r, int(n), 8, func() Case { return Case{int32(r.u4()), target()} })
		return ""
	}
	low, high := int32(r.u4()), int32(r.u4())
	if low > high {
		return "low must be less than or equal to high in tableswitch"
	}
	key := low - 1
	in.Cases = items(r, int(min(int64(high)-int64(low)+1, MaxSize)), 4, func() Case {
		key++
		return Case{key, target()}
	})
	return ""
}

func badInstruction(pc int, fault string) error {
	return &Error{VerifyError, fmt.Sprintf("Bad instruction at %d: %s", pc, fault)}
}
