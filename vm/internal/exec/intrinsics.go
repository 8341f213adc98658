package exec

import (
	"slices"
	"strings"

	"github.com/herago/herago/classfile"
	"github.com/herago/herago/jit/ssa"
	"github.com/herago/herago/vm/internal/heap"
)

// intrinsic describes a native to the compiler, if that can do the same in line.
// The natives stay the reference: the tests compare the engines on each of these.
func (rt *Runtime) intrinsic(r *Routine) (in ssa.Intrinsic) {
	switch r.Class.Name + "." + r.Name {
	case "java/lang/StrictMath.sqrt":
		in.Does = ssa.SquareRoot
	case "java/lang/Float.floatToRawIntBits", "java/lang/Float.intBitsToFloat",
		"java/lang/Double.doubleToRawLongBits", "java/lang/Double.longBitsToDouble":
		in.Does = ssa.RawBits
	case "java/lang/System.arraycopy":
		in.Does = ssa.ArrayCopy
	case "java/lang/Object.getClass":
		in.Does, in.Number = ssa.GetClass, int32(heap.MirrorSlots)
	case "java/lang/Object.hashCode", "java/lang/System.identityHashCode":
		in.Does, in.Number = ssa.IdentityHash, tagHashed
	case "java/lang/Thread.currentThread", "java/lang/Thread.currentCarrierThread":
		in.Does = ssa.CurrentThread
	case "java/lang/Class.isInstance":
		in.Does, in.Number = ssa.IsInstance, int32(rt.mirrorIndex)
	case "java/lang/Class.isArray":
		in.Does, in.Number = ssa.IsArray, int32(rt.mirrorIndex)
	case "java/lang/Class.isPrimitive":
		in.Does, in.Number = ssa.IsPrimitive, int32(rt.mirrorIndex)
	case "java/lang/ref/Reference.refersTo0":
		in.Does, in.Number = ssa.RefersTo, int32(rt.Heap.Fields.Referent)
	case "java/lang/StringUTF16.isBigEndian", "jdk/internal/misc/Unsafe.storeFence":
		in.Does = ssa.Answer
	case "jdk/internal/misc/Unsafe.loadFence", "jdk/internal/misc/Unsafe.fullFence":
		in.Does, in.Acquires = ssa.Answer, true
	default:
		if r.Class.Name == "jdk/internal/misc/Unsafe" {
			in = unsafeIntrinsic(r.Name, r.Descriptor)
		} else if i := slices.IndexFunc(Functions, func(f Function) bool { return f.implements(r.Method) }); i >= 0 {
			in.Does, in.Number = ssa.Function, int32(i)
		}
	}
	in.Price = r.Price
	return in
}

// unsafeIntrinsic recognises the accesses that take an object and an offset.
func unsafeIntrinsic(name, descriptor string) (in ssa.Intrinsic) {
	params, result := classfile.SplitMethod(descriptor)
	if !strings.HasPrefix(descriptor, "(Ljava/lang/Object;J") {
		return in
	}
	switch {
	case strings.HasPrefix(name, "get") && len(params) == 2:
		in = ssa.Intrinsic{Does: ssa.Get, Letter: result[0], Acquires: strings.HasSuffix(name, "Volatile")}
	case strings.HasPrefix(name, "put") && len(params) == 3:
		in = ssa.Intrinsic{Does: ssa.Put, Letter: params[2][0]}
	case strings.HasPrefix(name, "compareAndSet"):
		in = ssa.Intrinsic{Does: ssa.CompareAndSet, Letter: params[2][0], Acquires: true}
	case strings.HasPrefix(name, "compareAndExchange"):
		in = ssa.Intrinsic{Does: ssa.CompareAndExchange, Letter: params[2][0], Acquires: true}
	}
	return in
}
