package jit

import cf "github.com/herago/herago/classfile"

// arithmeticOps has the operations of the opcodes from iadd to dcmpg, in order.
var arithmeticOps = [...]Op{
	AddInt, AddLong, AddFloat, AddDouble, SubInt, SubLong, SubFloat, SubDouble,
	MulInt, MulLong, MulFloat, MulDouble, DivInt, DivLong, DivFloat, DivDouble,
	RemInt, RemLong, RemFloat, RemDouble, NegInt, NegLong, NegFloat, NegDouble,
	ShlInt, ShlLong, ShrInt, ShrLong, UshrInt, UshrLong, AndInt, AndLong, OrInt, OrLong, XorInt, XorLong,
	AddIntImm,
	IntToLong, IntToFloat, IntToDouble, LongToInt, LongToFloat, LongToDouble,
	FloatToInt, FloatToLong, FloatToDouble, DoubleToInt, DoubleToLong, DoubleToFloat,
	IntToByte, IntToChar, IntToShort,
	CmpLong, CmpFloat, CmpFloat, CmpDouble, CmpDouble,
}

// immediateOps has the form of an operation that takes its second operand in Y.
var immediateOps = [NumOps]Op{
	AddInt: AddIntImm, SubInt: AddIntImm, MulInt: MulIntImm, DivInt: DivIntImm, RemInt: RemIntImm,
	AndInt: AndIntImm, OrInt: OrIntImm, XorInt: XorIntImm, ShlInt: ShlIntImm, ShrInt: ShrIntImm, UshrInt: UshrIntImm,
	AddLong: AddLongImm, SubLong: AddLongImm, MulLong: MulLongImm, AndLong: AndLongImm,
	ShlLong: ShlLongImm, ShrLong: ShrLongImm, UshrLong: UshrLongImm,
}

func (t *translator) arithmetic() {
	b := t.at
	in := Instr{Op: arithmeticOps[b.Op-cf.Iadd]}
	if b.Op == cf.Iinc {
		local := t.locals[b.Index]
		t.evict(local)
		t.emit(Instr{Op: AddIntImm, A: local, B: local, Y: b.Value})
		return
	}
	if in.operandKind(2) == Void {
		in.B = t.popReg()
	} else if y, ok := immediate(in.Op, t.stack[len(t.stack)-1]); ok {
		t.pop()
		in = Instr{Op: immediateOps[in.Op], B: t.popReg(), Y: y}
	} else {
		v := t.popRegs(2)
		in.B, in.C = v[0].reg, v[1].reg
	}
	switch b.Op {
	case cf.Fcmpl, cf.Dcmpl:
		in.Y = -1
	case cf.Fcmpg, cf.Dcmpg:
		in.Y = 1
	}
	t.produce(in)
}

// immediate returns the Y of op's immediate form, if it has one that suits the second operand.
func immediate(op Op, second value) (y int32, ok bool) {
	if !second.constant || immediateOps[op] == 0 {
		return 0, false
	}
	n := int64(second.bits)
	if second.kind == Int {
		n = int64(int32(n))
	}
	switch op {
	case SubInt, SubLong:
		n = -n
	case ShlInt, ShrInt, UshrInt:
		n &= 31
	case ShlLong, ShrLong, UshrLong:
		n &= 63
	case DivInt, RemInt:
		return int32(n), n > 0
	}
	return int32(n), n == int64(int32(n))
}
