package jit

import (
	"math"

	cf "github.com/herago/herago/classfile"
	"github.com/herago/herago/cores"
)

// A bytecode is a decoded instruction at its place.
type bytecode struct {
	cf.Instruction
	pc int
}

// decode appends a method's bytecodes to body.
func decode(body []bytecode, code *cf.Code) ([]bytecode, error) {
	for pc := 0; pc < len(code.Bytes); {
		in, err := cf.Decode(code.Bytes, pc)
		if err != nil {
			return nil, err
		}
		body = append(body, bytecode{in, pc})
		pc += in.Len
	}
	return body, nil
}

// earliestTarget returns the lowest pc that b may branch to, or one past all code.
func (b *bytecode) earliestTarget() int {
	if !b.Op.IsBranch() && !b.Op.IsSwitch() {
		return math.MaxInt
	}
	target := b.Target
	for _, c := range b.Cases {
		target = min(target, c.Target)
	}
	return target
}

// opClasses gives each opcode's class in the cost tables.
var opClasses = func() (classes [256]cores.Op) {
	// Each class holds from its opcode up to the next one listed.
	starts := map[cf.Opcode]cores.Op{
		cf.Nop: cores.Stack, cf.AconstNull: cores.Const, cf.Iload: cores.Local, cf.Iaload: cores.ArrayLoad,
		cf.Istore: cores.Local, cf.Iastore: cores.ArrayStore, cf.Pop: cores.Stack,
		cf.Iadd: cores.IntALU, cf.Ladd: cores.LongALU, cf.Fadd: cores.FloatAdd, cf.Dadd: cores.DoubleAdd,
		cf.Isub: cores.IntALU, cf.Lsub: cores.LongALU, cf.Fsub: cores.FloatAdd, cf.Dsub: cores.DoubleAdd,
		cf.Imul: cores.IntMul, cf.Lmul: cores.LongMul, cf.Fmul: cores.FloatMul, cf.Dmul: cores.DoubleMul,
		cf.Idiv: cores.IntDiv, cf.Ldiv: cores.LongDiv, cf.Fdiv: cores.FloatDiv, cf.Ddiv: cores.DoubleDiv,
		cf.Irem: cores.IntDiv, cf.Lrem: cores.LongDiv, cf.Frem: cores.FloatDiv, cf.Drem: cores.DoubleDiv,
		cf.Ineg: cores.IntALU, cf.Lneg: cores.LongALU, cf.Fneg: cores.FloatAdd, cf.Dneg: cores.DoubleAdd,
		cf.Ishl: cores.IntShift, cf.Lshl: cores.LongShift, cf.Ishr: cores.IntShift, cf.Lshr: cores.LongShift,
		cf.Iushr: cores.IntShift, cf.Lushr: cores.LongShift,
		cf.Iand: cores.IntALU, cf.Land: cores.LongALU, cf.Ior: cores.IntALU, cf.Lor: cores.LongALU,
		cf.Ixor: cores.IntALU, cf.Lxor: cores.LongALU, cf.Iinc: cores.IntALU,
		cf.I2l: cores.LongALU, cf.I2f: cores.Convert, cf.L2i: cores.IntALU, cf.L2f: cores.Convert, cf.I2b: cores.IntALU,
		cf.Lcmp: cores.LongALU, cf.Fcmpl: cores.FloatAdd, cf.Dcmpl: cores.DoubleAdd,
		cf.Ifeq: cores.Branch, cf.Goto: cores.Jump, cf.Tableswitch: cores.Switch, cf.Ireturn: cores.Return,
		cf.Getstatic: cores.StaticLoad, cf.Putstatic: cores.StaticStore,
		cf.Getfield: cores.FieldLoad, cf.Putfield: cores.FieldStore,
		cf.Invokevirtual: cores.VirtualCall, cf.Invokespecial: cores.Call,
		cf.Invokeinterface: cores.InterfaceCall, cf.Invokedynamic: cores.Call,
		cf.New: cores.New, cf.Newarray: cores.NewArray, cf.Arraylength: cores.ArrayLength, cf.Athrow: cores.Throw,
		cf.Checkcast: cores.TypeCheck, cf.Monitorenter: cores.Lock, cf.Multianewarray: cores.NewArray,
		cf.Ifnull: cores.Branch, cf.GotoW: cores.Jump,
	}
	var class cores.Op
	for op := range classes {
		if next, ok := starts[cf.Opcode(op)]; ok {
			class = next
		}
		classes[op] = class
	}
	return classes
}()
