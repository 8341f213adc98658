package exec

import (
	"math"

	"github.com/herago/herago/jit"
	"github.com/herago/herago/vm/internal/throw"
)

// interpret runs until the frame at index floor returns or throws.
func (t *Thread) interpret(floor int) (Value, error) {
	for {
		t.run(floor)
		var err error
		switch f := t.top(); {
		case t.mustPoll:
			t.mustPoll = false
			t.poll()
		case f.at.Op == jit.Return:
			result := t.leave(f)
			if len(t.frames) == floor {
				return result, nil
			}
			t.top().finishCall(result)
		case f.at.Op == jit.Invoke:
			err = t.invoke(f)
		case f.at.Op == jit.Enter:
			if t.Front.FillCode(f.routine.ID) {
				t.Drain()
			}
			t.follow(f, f.at.X)
		default:
			if err = t.step(f.routine, f.at, f.regs); err == nil {
				f = t.top()
				f.at = next(f.at)
			}
		}
		if err != nil {
			t.Raise(err)
			if !t.unwind(floor) {
				return 0, throw.ErrPending
			}
		}
	}
}

// leave returns from the top frame.
func (t *Thread) leave(f *frame) Value {
	var result Value
	if f.at.Kind != jit.Void {
		result = f.regs[f.at.B]
	}
	if f.onLeave == 0 || f.at.Kind != jit.Ref {
		t.pop()
		return result
	}
	defer t.Release(t.Mark())
	held := t.Hold(result.Ref())
	t.pop()
	return Value(*held)
}

func (f *frame) finishCall(result Value) {
	if f.at.Kind != jit.Void {
		f.regs[f.at.A] = result
	}
	f.at = next(f.at)
}

// follow takes an edge from the top frame.
func (t *Thread) follow(f *frame, index int32) {
	t.price(f.routine, t.Kind)
	e := &f.routine.edges[t.Kind][index]
	t.Pay(&e.charge)
	e.count = max(e.count, e.count+1)
	f.at, f.calling = e.target, false
	if e.polls {
		t.poll()
	}
}

// step does all of one instruction, of the top frame, that neither jumps nor
// calls. After anything that may collect, it reads regs afresh.
func (t *Thread) step(r *Routine, in *jit.Instr, regs []Value) (err error) {
	switch op := in.Op; {
	case op == jit.Poll || op == jit.Ask:
		t.arrive(r)
	case op == jit.Yield:
		t.poll()
	case op == jit.RemFloat:
		regs[in.A] = Float(float32(math.Mod(float64(regs[in.B].Float()), float64(regs[in.C].Float()))))
	case op == jit.RemDouble:
		regs[in.A] = Double(math.Mod(regs[in.B].Double(), regs[in.C].Double()))
	case op == jit.DivInt || op == jit.RemInt || op == jit.DivLong || op == jit.RemLong:
		return throw.Arithmetic.With("/ by zero")
	case op == jit.Throw:
		return t.Throw(regs[in.B].Ref())
	case op >= jit.GetFieldByte && op <= jit.PutFieldRef:
		return t.accessField(r, in, regs)
	case op == jit.GetStatic || op == jit.PutStatic:
		return t.accessStatic(r, in, regs)
	case op >= jit.LoadByte && op <= jit.StoreRef:
		return t.accessElement(in, regs)
	case op == jit.ArrayLength:
		return throw.NullPointer
	case op >= jit.New && op <= jit.NewMultiArray:
		return t.allocate(r, in, regs)
	case op == jit.CheckCast || op == jit.InstanceOf:
		return t.testType(r, in, regs)
	case op == jit.MonitorEnter:
		return t.Lock(regs[in.B].Ref())
	case op == jit.MonitorExit:
		return t.Unlock(regs[in.B].Ref())
	default:
		panic("no slow path for " + op.String())
	}
	return nil
}

// arrive gives the machine its say at the entry of the top frame's method.
func (t *Thread) arrive(r *Routine) {
	if r.inRegion && t.vmDepth == 0 {
		t.Machine.BeginRegion()
		t.top().onLeave |= endRegion
	}
	var migrated bool
	if r.watched {
		migrated = t.Ask(r.describe())
	}
	if !migrated && t.Budget < 0 {
		migrated = t.PollCall(r.describe())
	}
	if t.resumed(); migrated {
		t.top().onLeave |= comeHome
	}
}
