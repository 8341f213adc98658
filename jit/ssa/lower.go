package ssa

import "github.com/herago/herago/jit"

// arithmetic has the operation of each of jit's, from AddInt to UshrLongImm.
var arithmetic = [...]Op{
	Add, Sub, Mul, Div, Rem, And, Or, Xor, Shl, Shr, Ushr,
	Add, Sub, Mul, Div, Rem, And, Or, Xor, Shl, Shr, Ushr,
	Add, Sub, Mul, Div, Rem,
	Add, Sub, Mul, Div, Rem,
	Add, Mul, Div, Rem, And, Or, Xor, Shl, Shr, Ushr,
	Add, Mul, And, Shl, Shr, Ushr,
}

// lower translates the current instruction.
func (b *builder) lower(in *jit.Instr) {
	regs := b.frame.regs
	var result ID
	switch op := in.Op; {
	case op <= jit.Yield:
		b.prologue(in)
	case op == jit.Const:
		result = b.newConst(in.Kind, int64(in.Const64()))
	case op == jit.Move:
		result = regs[in.B]
	case op <= jit.RemDouble:
		result = b.arithmetic(in)
	case op <= jit.UshrLongImm:
		result = b.binary(arithmetic[op-jit.AddInt], regs[in.B], b.newConst(in.Def(), int64(in.Y)))
	case op <= jit.NegDouble:
		result = b.unary(Neg, in.Def(), regs[in.B])
	case op <= jit.DoubleToFloat:
		result = b.unary(Convert, in.Def(), regs[in.B])
	case op <= jit.IntToShort:
		result = b.narrow(regs[in.B], [...]Width{Int8, Uint16, Int16}[op-jit.IntToByte])
	case op <= jit.CmpDouble:
		result = b.compare(regs[in.B], regs[in.C], in.Y)
	case op <= jit.Throw:
		b.control(in)
	case op >= jit.LoadByte && op <= jit.StoreRef:
		result = b.element(in)
	case op == jit.ArrayLength:
		if b.guard(b.notNull(regs[in.B]), Throws) {
			result = b.length(regs[in.B])
		}
	case op == jit.MonitorEnter || op == jit.MonitorExit:
		b.monitor(in)
	default:
		result = b.symbolic(in)
	}
	if in.Def() != jit.Void {
		regs[in.A] = result
	}
}

func (b *builder) prologue(in *jit.Instr) {
	switch in.Op {
	case jit.Poll, jit.Ask:
		b.pause(Value{Op: Poll, State: b.state()})
	case jit.Yield:
		b.pause(Value{Op: Runtime, State: b.state()})
	case jit.Enter:
		if b.Graph.Probe.Software {
			b.emit(Value{Op: ProbeCode, Aux: int64(b.frame.ID)})
		}
		b.follow(in.X, b.frame.regs)
	}
}

func (b *builder) arithmetic(in *jit.Instr) ID {
	x, y := b.frame.regs[in.B], b.frame.regs[in.C]
	if in.Op.Throws() && !b.guard(condition{Ne, y, b.newConst(in.Def(), 0)}, Throws) {
		return 0
	}
	return b.binary(arithmetic[in.Op-jit.AddInt], x, y)
}

// symbolic translates an instruction that has a site.
func (b *builder) symbolic(in *jit.Instr) ID {
	site, resolved := b.Env.Site(b.frame.Method, b.frame.instr)
	if !resolved && (in.Op == jit.CheckCast || in.Op == jit.InstanceOf) {
		// Null resolves nothing, and may be all that ever comes.
		b.guard(b.not(b.notNull(b.frame.regs[in.B])), Unexpected)
		return b.intConst(0)
	} else if !resolved {
		b.trap(Unexpected)
		return 0
	}
	if site.Owner != 0 && !b.guard(condition{Eq, b.pure(Value{Op: Thread, Kind: jit.Int}), b.intConst(int64(site.Owner))}, Unexpected) {
		return 0
	}
	switch op := in.Op; {
	case op <= jit.PutFieldRef:
		return b.field(in, &site)
	case op <= jit.PutStatic:
		return b.static(in, &site)
	case op <= jit.NewMultiArray:
		return b.allocate(in, &site)
	case op <= jit.InstanceOf:
		return b.typeTest(in, &site)
	}
	return b.invoke(in, &site)
}
