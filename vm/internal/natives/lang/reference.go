package lang

import "github.com/herago/herago/vm/internal/exec"

func registerReferences(table exec.NativeTable) {
	refersTo := func(t *thread, a []value) (value, error) {
		return exec.Bool(t.Heap.Ref(a[0].Ref().Addr(t.Heap.Fields.Referent)) == a[1].Ref()), nil
	}
	clearReferent := func(t *thread, a []value) (value, error) {
		t.Heap.SetRef(a[0].Ref().Addr(t.Heap.Fields.Referent), 0)
		return 0, nil
	}
	table.Add("java/lang/ref/Reference", exec.Methods{
		"refersTo0": refersTo, "clear0": clearReferent,
		"hasReferencePendingList":         func(t *thread, _ []value) (value, error) { return exec.Bool(t.HasPendingReferences()), nil },
		"getAndClearReferencePendingList": func(t *thread, _ []value) (value, error) { return value(t.TakePendingReferences()), nil },
		"waitForReferencePendingList": func(t *thread, _ []value) (value, error) {
			t.AwaitPendingReferences()
			return 0, nil
		},
	})
	table.Add("java/lang/ref/PhantomReference", exec.Methods{"refersTo0": refersTo, "clear0": clearReferent})
	table.Add("java/lang/ref/Finalizer", exec.Methods{"isFinalizationEnabled": exec.Constant(exec.Bool(true)), "reportComplete": exec.Nothing})
}
