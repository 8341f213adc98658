package exec

import (
	"math"
	"unsafe"

	"github.com/herago/herago/jit"
	"github.com/herago/herago/vm/internal/heap"
)

// registers are a frame's, read without bounds checks: the translator numbers them.
type registers struct{ first unsafe.Pointer }

func (r registers) at(i jit.Reg) *Value { return (*Value)(unsafe.Add(r.first, uintptr(i)*8)) }

// nth returns an element of a routine's sites or edges, likewise.
func nth[T any](first *T, i int32) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(first), uintptr(i)*unsafe.Sizeof(*first)))
}

// memory is the heap, read without a method's overhead.
type memory struct{ base unsafe.Pointer }

func at[T heap.Scalar](m memory, a heap.Addr) *T { return (*T)(unsafe.Add(m.base, a)) }

func (m memory) classOf(object heap.Ref) uint32 { return *at[uint32](m, object.Addr(heap.ClassOffset)) }

func (m memory) inBounds(array heap.Ref, index uint32) bool {
	return array != 0 && index < *at[uint32](m, array.Addr(heap.LengthOffset))
}

// run is the interpreter's loop. It does what is common and needs no call, and
// returns at any other instruction, having done none of it. It never returns
// from the frame above floor.
func (t *Thread) run(floor int) {
	meter, mem := &t.Meter, memory{t.Heap.Base}
	front := meter.Front
	f := t.top()
	t.price(f.routine, meter.Kind)
	in, r, edges := f.at, registers{unsafe.Pointer(unsafe.SliceData(f.regs))}, f.routine.firstEdge
	var e *edge
	for {
		switch in.Op {
		case jit.Poll:
			if meter.Budget < 0 {
				goto stop
			}
		case jit.Enter:
			e = edges
			if e.count > e.limit || front.Software && !front.HoldsCode(f.routine.number) {
				goto stop
			}
			goto follow
		case jit.Const:
			*r.at(in.A) = Value(in.Const64())
		case jit.Move:
			*r.at(in.A) = *r.at(in.B)
		case jit.AddInt:
			*r.at(in.A) = Int(r.at(in.B).Int() + r.at(in.C).Int())
		case jit.SubInt:
			*r.at(in.A) = Int(r.at(in.B).Int() - r.at(in.C).Int())
		case jit.MulInt:
			*r.at(in.A) = Int(r.at(in.B).Int() * r.at(in.C).Int())
		case jit.DivInt:
			if r.at(in.C).Int() == 0 {
				goto stop
			}
			*r.at(in.A) = Int(r.at(in.B).Int() / r.at(in.C).Int())
		case jit.RemInt:
			if r.at(in.C).Int() == 0 {
				goto stop
			}
			*r.at(in.A) = Int(r.at(in.B).Int() % r.at(in.C).Int())
		case jit.AndInt:
			*r.at(in.A) = Int(r.at(in.B).Int() & r.at(in.C).Int())
		case jit.OrInt:
			*r.at(in.A) = Int(r.at(in.B).Int() | r.at(in.C).Int())
		case jit.XorInt:
			*r.at(in.A) = Int(r.at(in.B).Int() ^ r.at(in.C).Int())
		case jit.ShlInt:
			*r.at(in.A) = Int(r.at(in.B).Int() << (*r.at(in.C) & 31))
		case jit.ShrInt:
			*r.at(in.A) = Int(r.at(in.B).Int() >> (*r.at(in.C) & 31))
		case jit.UshrInt:
			*r.at(in.A) = Value(uint32(*r.at(in.B)) >> (*r.at(in.C) & 31))
		case jit.AddLong:
			*r.at(in.A) = Value(r.at(in.B).Long() + r.at(in.C).Long())
		case jit.SubLong:
			*r.at(in.A) = Value(r.at(in.B).Long() - r.at(in.C).Long())
		case jit.MulLong:
			*r.at(in.A) = Value(r.at(in.B).Long() * r.at(in.C).Long())
		case jit.DivLong:
			if r.at(in.C).Long() == 0 {
				goto stop
			}
			*r.at(in.A) = Value(r.at(in.B).Long() / r.at(in.C).Long())
		case jit.RemLong:
			if r.at(in.C).Long() == 0 {
				goto stop
			}
			*r.at(in.A) = Value(r.at(in.B).Long() % r.at(in.C).Long())
		case jit.AndLong:
			*r.at(in.A) = Value(r.at(in.B).Long() & r.at(in.C).Long())
		case jit.OrLong:
			*r.at(in.A) = Value(r.at(in.B).Long() | r.at(in.C).Long())
		case jit.XorLong:
			*r.at(in.A) = Value(r.at(in.B).Long() ^ r.at(in.C).Long())
		case jit.ShlLong:
			*r.at(in.A) = Value(r.at(in.B).Long() << (*r.at(in.C) & 63))
		case jit.ShrLong:
			*r.at(in.A) = Value(r.at(in.B).Long() >> (*r.at(in.C) & 63))
		case jit.UshrLong:
			*r.at(in.A) = *r.at(in.B) >> (*r.at(in.C) & 63)
		case jit.AddFloat:
			*r.at(in.A) = Float(r.at(in.B).Float() + r.at(in.C).Float())
		case jit.SubFloat:
			*r.at(in.A) = Float(r.at(in.B).Float() - r.at(in.C).Float())
		case jit.MulFloat:
			*r.at(in.A) = Float(r.at(in.B).Float() * r.at(in.C).Float())
		case jit.DivFloat:
			*r.at(in.A) = Float(r.at(in.B).Float() / r.at(in.C).Float())
		case jit.AddDouble:
			*r.at(in.A) = Double(r.at(in.B).Double() + r.at(in.C).Double())
		case jit.SubDouble:
			*r.at(in.A) = Double(r.at(in.B).Double() - r.at(in.C).Double())
		case jit.MulDouble:
			*r.at(in.A) = Double(r.at(in.B).Double() * r.at(in.C).Double())
		case jit.DivDouble:
			*r.at(in.A) = Double(r.at(in.B).Double() / r.at(in.C).Double())
		case jit.AddIntImm:
			*r.at(in.A) = Int(r.at(in.B).Int() + in.Y)
		case jit.MulIntImm:
			*r.at(in.A) = Int(r.at(in.B).Int() * in.Y)
		case jit.DivIntImm:
			*r.at(in.A) = Int(r.at(in.B).Int() / in.Y)
		case jit.RemIntImm:
			*r.at(in.A) = Int(r.at(in.B).Int() % in.Y)
		case jit.AndIntImm:
			*r.at(in.A) = Int(r.at(in.B).Int() & in.Y)
		case jit.OrIntImm:
			*r.at(in.A) = Int(r.at(in.B).Int() | in.Y)
		case jit.XorIntImm:
			*r.at(in.A) = Int(r.at(in.B).Int() ^ in.Y)
		case jit.ShlIntImm:
			*r.at(in.A) = Int(r.at(in.B).Int() << (in.Y & 31))
		case jit.ShrIntImm:
			*r.at(in.A) = Int(r.at(in.B).Int() >> (in.Y & 31))
		case jit.UshrIntImm:
			*r.at(in.A) = Value(uint32(*r.at(in.B)) >> (in.Y & 31))
		case jit.AddLongImm:
			*r.at(in.A) = Value(r.at(in.B).Long() + int64(in.Y))
		case jit.MulLongImm:
			*r.at(in.A) = Value(r.at(in.B).Long() * int64(in.Y))
		case jit.AndLongImm:
			*r.at(in.A) = Value(r.at(in.B).Long() & int64(in.Y))
		case jit.ShlLongImm:
			*r.at(in.A) = Value(r.at(in.B).Long() << (in.Y & 63))
		case jit.ShrLongImm:
			*r.at(in.A) = Value(r.at(in.B).Long() >> (in.Y & 63))
		case jit.UshrLongImm:
			*r.at(in.A) = *r.at(in.B) >> (in.Y & 63)
		case jit.NegInt:
			*r.at(in.A) = Int(-r.at(in.B).Int())
		case jit.NegLong:
			*r.at(in.A) = -*r.at(in.B)
		case jit.NegFloat:
			*r.at(in.A) = *r.at(in.B) ^ 1<<31
		case jit.NegDouble:
			*r.at(in.A) = *r.at(in.B) ^ 1<<63
		case jit.IntToLong:
			*r.at(in.A) = Value(r.at(in.B).Int())
		case jit.IntToFloat:
			*r.at(in.A) = Float(float32(r.at(in.B).Int()))
		case jit.IntToDouble:
			*r.at(in.A) = Double(float64(r.at(in.B).Int()))
		case jit.LongToInt:
			*r.at(in.A) = Int(r.at(in.B).Int())
		case jit.LongToFloat:
			*r.at(in.A) = Float(float32(r.at(in.B).Long()))
		case jit.LongToDouble:
			*r.at(in.A) = Double(float64(r.at(in.B).Long()))
		case jit.FloatToInt:
			*r.at(in.A) = Int(toInt(float64(r.at(in.B).Float())))
		case jit.FloatToLong:
			*r.at(in.A) = Value(toLong(float64(r.at(in.B).Float())))
		case jit.FloatToDouble:
			*r.at(in.A) = Double(float64(r.at(in.B).Float()))
		case jit.DoubleToInt:
			*r.at(in.A) = Int(toInt(r.at(in.B).Double()))
		case jit.DoubleToLong:
			*r.at(in.A) = Value(toLong(r.at(in.B).Double()))
		case jit.DoubleToFloat:
			*r.at(in.A) = Float(float32(r.at(in.B).Double()))
		case jit.IntToByte:
			*r.at(in.A) = Int(int32(int8(*r.at(in.B))))
		case jit.IntToChar:
			*r.at(in.A) = Int(int32(uint16(*r.at(in.B))))
		case jit.IntToShort:
			*r.at(in.A) = Int(int32(int16(*r.at(in.B))))
		case jit.CmpLong:
			*r.at(in.A) = compare(r.at(in.B).Long(), r.at(in.C).Long(), in.Y)
		case jit.CmpFloat:
			*r.at(in.A) = compare(r.at(in.B).Float(), r.at(in.C).Float(), in.Y)
		case jit.CmpDouble:
			*r.at(in.A) = compare(r.at(in.B).Double(), r.at(in.C).Double(), in.Y)
		case jit.IfEq, jit.IfSame:
			if r.at(in.B).Int() == r.at(in.C).Int() {
				goto taken
			}
			goto notTaken
		case jit.IfNe, jit.IfNotSame:
			if r.at(in.B).Int() != r.at(in.C).Int() {
				goto taken
			}
			goto notTaken
		case jit.IfLt:
			if r.at(in.B).Int() < r.at(in.C).Int() {
				goto taken
			}
			goto notTaken
		case jit.IfGe:
			if r.at(in.B).Int() >= r.at(in.C).Int() {
				goto taken
			}
			goto notTaken
		case jit.IfGt:
			if r.at(in.B).Int() > r.at(in.C).Int() {
				goto taken
			}
			goto notTaken
		case jit.IfLe:
			if r.at(in.B).Int() <= r.at(in.C).Int() {
				goto taken
			}
			goto notTaken
		case jit.IfEqImm, jit.IfNull:
			if r.at(in.B).Int() == in.Y {
				goto taken
			}
			goto notTaken
		case jit.IfNeImm, jit.IfNonNull:
			if r.at(in.B).Int() != in.Y {
				goto taken
			}
			goto notTaken
		case jit.IfLtImm:
			if r.at(in.B).Int() < in.Y {
				goto taken
			}
			goto notTaken
		case jit.IfGeImm:
			if r.at(in.B).Int() >= in.Y {
				goto taken
			}
			goto notTaken
		case jit.IfGtImm:
			if r.at(in.B).Int() > in.Y {
				goto taken
			}
			goto notTaken
		case jit.IfLeImm:
			if r.at(in.B).Int() <= in.Y {
				goto taken
			}
			goto notTaken
		case jit.Goto:
			goto taken
		case jit.Switch:
			e = nth(edges, switchEdge(&f.routine.IR.Switches[in.X], r.at(in.B).Int()))
			goto follow
		case jit.GetFieldByte:
			object := r.at(in.B).Ref()
			if object == 0 || in.Y == 0 || in.C != 0 && !front.Holds(front.ObjectKey(uint32(object))) {
				goto fieldMiss
			}
			*r.at(in.A) = Int(int32(*at[int8](mem, object.Addr(uint32(in.Y)))))
		case jit.GetFieldChar:
			object := r.at(in.B).Ref()
			if object == 0 || in.Y == 0 || in.C != 0 && !front.Holds(front.ObjectKey(uint32(object))) {
				goto fieldMiss
			}
			*r.at(in.A) = Value(*at[uint16](mem, object.Addr(uint32(in.Y))))
		case jit.GetFieldShort:
			object := r.at(in.B).Ref()
			if object == 0 || in.Y == 0 || in.C != 0 && !front.Holds(front.ObjectKey(uint32(object))) {
				goto fieldMiss
			}
			*r.at(in.A) = Int(int32(*at[int16](mem, object.Addr(uint32(in.Y)))))
		case jit.GetField32, jit.GetFieldRef:
			object := r.at(in.B).Ref()
			if object == 0 || in.Y == 0 || in.C != 0 && !front.Holds(front.ObjectKey(uint32(object))) {
				goto fieldMiss
			}
			*r.at(in.A) = Value(*at[uint32](mem, object.Addr(uint32(in.Y))))
		case jit.GetField64:
			object := r.at(in.B).Ref()
			if object == 0 || in.Y == 0 || in.C != 0 && !front.Holds(front.ObjectKey(uint32(object))) {
				goto fieldMiss
			}
			*r.at(in.A) = *at[Value](mem, object.Addr(uint32(in.Y)))
		case jit.PutField8:
			object := r.at(in.B).Ref()
			if object == 0 || in.Y == 0 || in.C != 0 && !front.Holds(front.ObjectKey(uint32(object))) {
				goto fieldMiss
			}
			*at[uint8](mem, object.Addr(uint32(in.Y))) = uint8(*r.at(in.A))
		case jit.PutField16:
			object := r.at(in.B).Ref()
			if object == 0 || in.Y == 0 || in.C != 0 && !front.Holds(front.ObjectKey(uint32(object))) {
				goto fieldMiss
			}
			*at[uint16](mem, object.Addr(uint32(in.Y))) = uint16(*r.at(in.A))
		case jit.PutField32:
			object := r.at(in.B).Ref()
			if object == 0 || in.Y == 0 || in.C != 0 && !front.Holds(front.ObjectKey(uint32(object))) {
				goto fieldMiss
			}
			*at[uint32](mem, object.Addr(uint32(in.Y))) = uint32(*r.at(in.A))
		case jit.PutField64:
			object := r.at(in.B).Ref()
			if object == 0 || in.Y == 0 || in.C != 0 && !front.Holds(front.ObjectKey(uint32(object))) {
				goto fieldMiss
			}
			*at[Value](mem, object.Addr(uint32(in.Y))) = *r.at(in.A)
		case jit.PutFieldRef:
			object := r.at(in.B).Ref()
			if object == 0 || in.Y == 0 || in.C != 0 && !front.Holds(front.ObjectKey(uint32(object))) {
				goto fieldMiss
			}
			t.Heap.SetRef(object.Addr(uint32(in.Y)), r.at(in.A).Ref())
		case jit.GetStatic:
			if in.Y == 0 {
				goto stop
			}
			*r.at(in.A) = *at[Value](mem, heap.Addr(in.Y))
		case jit.PutStatic:
			if in.Y == 0 {
				goto stop
			}
			if in.Kind == jit.Ref {
				t.Heap.SetRef(heap.Addr(in.Y), r.at(in.A).Ref())
			} else {
				*at[Value](mem, heap.Addr(in.Y)) = *r.at(in.A)
			}
		case jit.LoadByte:
			array, i := r.at(in.B).Ref(), uint32(*r.at(in.C))
			if !mem.inBounds(array, i) || !front.Holds(front.ElementKey(uint32(array), i, 0)) {
				goto elementMiss
			}
			*r.at(in.A) = Int(int32(*at[int8](mem, array.Element(int32(i), 0))))
		case jit.LoadChar:
			array, i := r.at(in.B).Ref(), uint32(*r.at(in.C))
			if !mem.inBounds(array, i) || !front.Holds(front.ElementKey(uint32(array), i, 1)) {
				goto elementMiss
			}
			*r.at(in.A) = Value(*at[uint16](mem, array.Element(int32(i), 1)))
		case jit.LoadShort:
			array, i := r.at(in.B).Ref(), uint32(*r.at(in.C))
			if !mem.inBounds(array, i) || !front.Holds(front.ElementKey(uint32(array), i, 1)) {
				goto elementMiss
			}
			*r.at(in.A) = Int(int32(*at[int16](mem, array.Element(int32(i), 1))))
		case jit.Load32, jit.LoadRef:
			array, i := r.at(in.B).Ref(), uint32(*r.at(in.C))
			if !mem.inBounds(array, i) || !front.Holds(front.ElementKey(uint32(array), i, 2)) {
				goto elementMiss
			}
			*r.at(in.A) = Value(*at[uint32](mem, array.Element(int32(i), 2)))
		case jit.Load64:
			array, i := r.at(in.B).Ref(), uint32(*r.at(in.C))
			if !mem.inBounds(array, i) || !front.Holds(front.ElementKey(uint32(array), i, 3)) {
				goto elementMiss
			}
			*r.at(in.A) = *at[Value](mem, array.Element(int32(i), 3))
		case jit.Store8:
			array, i := r.at(in.B).Ref(), uint32(*r.at(in.C))
			if !mem.inBounds(array, i) || !front.Holds(front.ElementKey(uint32(array), i, 0)) ||
				uint8(*r.at(in.A)) > 1 && mem.classOf(array) != t.ByteArray.ID {
				goto elementMiss
			}
			*at[uint8](mem, array.Element(int32(i), 0)) = uint8(*r.at(in.A))
		case jit.Store16:
			array, i := r.at(in.B).Ref(), uint32(*r.at(in.C))
			if !mem.inBounds(array, i) || !front.Holds(front.ElementKey(uint32(array), i, 1)) {
				goto elementMiss
			}
			*at[uint16](mem, array.Element(int32(i), 1)) = uint16(*r.at(in.A))
		case jit.Store32:
			array, i := r.at(in.B).Ref(), uint32(*r.at(in.C))
			if !mem.inBounds(array, i) || !front.Holds(front.ElementKey(uint32(array), i, 2)) {
				goto elementMiss
			}
			*at[uint32](mem, array.Element(int32(i), 2)) = uint32(*r.at(in.A))
		case jit.Store64:
			array, i := r.at(in.B).Ref(), uint32(*r.at(in.C))
			if !mem.inBounds(array, i) || !front.Holds(front.ElementKey(uint32(array), i, 3)) {
				goto elementMiss
			}
			*at[Value](mem, array.Element(int32(i), 3)) = *r.at(in.A)
		case jit.StoreRef:
			array, i := r.at(in.B).Ref(), uint32(*r.at(in.C))
			if !mem.inBounds(array, i) || !front.Holds(front.ElementKey(uint32(array), i, 2)) {
				goto elementMiss
			}
			value := r.at(in.A).Ref()
			if class := mem.classOf(array); value != 0 && class != t.ObjectArray.ID && t.lastStore != [2]uint32{class, mem.classOf(value)} {
				goto stop
			}
			t.Heap.SetRef(array.Element(int32(i), 2), value)
		case jit.ArrayLength:
			array := r.at(in.B).Ref()
			if array == 0 {
				goto stop
			}
			*r.at(in.A) = Value(*at[uint32](mem, array.Addr(heap.LengthOffset)))
		case jit.New:
			s := nth(f.routine.firstSite, in.X)
			if s.size == 0 {
				goto stop
			}
			object := t.Heap.Bump(s.class.ID, s.size)
			if object == 0 {
				goto stop
			}
			*r.at(in.A) = Value(object)
		case jit.CheckCast:
			if object := r.at(in.B).Ref(); object != 0 {
				if seen := nth(f.routine.firstSite, in.X).recall(mem.classOf(object)); seen == nil || !seen.passes {
					goto stop
				}
			} else {
				nth(f.routine.firstSite, in.X).sawNull = true
			}
		case jit.InstanceOf:
			passes := false
			if object := r.at(in.B).Ref(); object != 0 {
				seen := nth(f.routine.firstSite, in.X).recall(mem.classOf(object))
				if seen == nil {
					goto stop
				}
				passes = seen.passes
			} else {
				nth(f.routine.firstSite, in.X).sawNull = true
			}
			*r.at(in.A) = Bool(passes)
		case jit.MonitorEnter:
			object := r.at(in.B).Ref()
			word := at[uint32](mem, object.Addr(heap.LockOffset))
			if object == 0 || *word != 0 || front.Software && front.Dirty != 0 {
				goto stop
			}
			*word = t.lockID()
		case jit.MonitorExit:
			word := at[uint32](mem, r.at(in.B).Ref().Addr(heap.LockOffset))
			if *word != t.lockID() || front.Software && front.Dirty != 0 {
				goto stop
			}
			*word = 0
		case jit.Invoke:
			s := nth(f.routine.firstSite, in.X)
			callee := s.plain
			if s.hasReceiver {
				receiver := r.at(s.firstArgs[0]).Ref()
				if receiver == 0 {
					goto stop
				}
				if callee == nil {
					if seen := s.recall(mem.classOf(receiver)); seen != nil {
						callee = seen.target
					} else if s.severalTargets && s.megamorphic && (s.class == nil || s.class == s.callee.Class) {
						if recent, key := t.selected.slot(mem.classOf(receiver), s.callee); recent.key == key {
							callee = recent.target
						}
					}
				}
			}
			if callee == nil || callee.pricedFor != f.routine.pricedFor || s.numArgs > uint8(len(s.firstArgs)) {
				goto stop
			}
			free, left, depth := f.regs[len(f.regs):], f.left-callee.frameSize, len(t.frames)
			if cap(free) <= int(callee.numRegs) || left < 0 || depth == cap(t.frames) {
				goto stop
			}
			caller := r
			r = registers{unsafe.Pointer(unsafe.SliceData(free))}
			for i, arg := range s.firstArgs[:s.numArgs] {
				*r.at(jit.Reg(i)) = *caller.at(arg)
			}
			f.at, f.calling = in, true
			t.frames = t.frames[:depth+1]
			chunk := f.chunk
			f = &t.frames[depth]
			f.routine, f.regs, f.left, f.chunk, f.onLeave = callee, free[:callee.numRegs], left, chunk, 0
			in, edges = callee.start, callee.firstEdge
			continue
		case jit.Return:
			depth := len(t.frames) - 1
			if depth == floor || f.onLeave != 0 || t.frames[depth-1].routine.pricedFor != f.routine.pricedFor {
				goto stop
			}
			result := *r.at(in.B)
			t.frames = t.frames[:depth]
			f = &t.frames[depth-1]
			in, r, edges = f.at, registers{unsafe.Pointer(unsafe.SliceData(f.regs))}, f.routine.firstEdge
			if in.Kind != jit.Void {
				*r.at(in.A) = result
			}
		default:
			goto stop
		}
		in = next(in)
		continue

	fieldMiss:
		if object := uint32(*r.at(in.B)); object == 0 || in.Y == 0 || !front.FillQuietly(front.ObjectKey(object), object) {
			goto stop
		}
		continue
	elementMiss:
		if array, i := uint32(*r.at(in.B)), uint32(*r.at(in.C)); in.Op == jit.StoreRef || !mem.inBounds(heap.Ref(array), i) ||
			!front.FillQuietly(front.ElementKey(array, i, elementLogs[in.Op]), array) {
			goto stop
		}
		continue

	notTaken:
		e = nth(edges, in.X+1)
		goto follow
	taken:
		e = nth(edges, in.X)
	follow:
		meter.Pay(&e.charge)
		if e.count != math.MaxUint32 {
			e.count++
		}
		in = e.target
		if e.polls && (meter.Budget < meter.Floor || e.count > e.limit) {
			t.atEdge = e
			goto stop
		}
	}
stop:
	f.at, f.calling = in, false
}

var elementLogs = [256]uint8{
	jit.LoadChar: 1, jit.LoadShort: 1, jit.Store16: 1, jit.Load32: 2, jit.LoadRef: 2, jit.Store32: 2, jit.Load64: 3, jit.Store64: 3,
}

func switchEdge(table *jit.SwitchTable, key int32) int32 {
	if table.Dense {
		if i := uint32(key - table.Keys[0]); i < uint32(len(table.Edges)) {
			return table.Edges[i]
		}
		return table.Default
	}
	for low, high := 0, len(table.Keys); low < high; {
		switch mid := (low + high) / 2; {
		case table.Keys[mid] == key:
			return table.Edges[mid]
		case table.Keys[mid] < key:
			low = mid + 1
		default:
			high = mid
		}
	}
	return table.Default
}
